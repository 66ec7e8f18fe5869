import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from immanqt.charts import text
from immanqt.charts.axis import spanning
from immanqt.charts.bars import Bars
from immanqt.charts.chart import DARK, LIGHT, Line
from immanqt.charts.curves import Curves, Series
from immanqt.charts.heatmap import Heatmap
from immanqt.charts.histogram import Histogram
from immanqt.charts.render import _figure, render, save
from immanqt.charts.scatter import Scatter
from immanqt.charts.sheet import Sheet
from immanqt.charts.view import View
from immanqt.core.messages import InputError
from immanqt.core.table import texts

LONG = "TS[1]_K_F_AB_Ci(-0.5;-0.5)_2_MP2_H_n_C_LGP[2-8]_a_MAS"
ODD = ["$\\frac{$", "_hidden", "a\x00\n\t\ud800\U0010ffff同😀", LONG * 9]
NAMES = texts(f"{LONG}{row}" for row in range(500))
KEYS = np.arange(500) + 1000
SCORES = np.linspace(1, -0.2, 500)
LEVELS = np.arange(500) // 200
NAN = np.full(3, np.nan)
LABELS = {"title": LONG * 2, "x_label": "IG@10 (bits)", "y_label": "Rows"}

CHARTS = {
    "bars": Bars(NAMES, SCORES, KEYS, LEVELS, (Line(0.5, "Cut-off"),), **LABELS),
    "curve": Curves((Series("", KEYS, SCORES, NAMES, KEYS, LEVELS),), **LABELS),
    "scatter": Scatter(SCORES, SCORES**2, NAMES, KEYS, LEVELS, **LABELS),
    "heatmap": Heatmap(NAMES[:12], KEYS[:12], np.eye(12), **LABELS),
    "histogram": Histogram(np.array([[3, 1], [0, 5]]), "ab", [0, 1, 3], cuts=[1], **LABELS),
    "categories": Histogram(np.ones((1, 9)), [""], categories=NAMES[:9], **LABELS),
    "22 curves": Curves([Series(NAMES[i], [1, 9], [i, 0]) for i in range(22)], **LABELS),
    "band": Curves(
        [Series("a", [0, 1, 90], [1, 2, 3], spread=[1, np.nan, 1])], (), Line(5, "k"), log_x=True
    ),
}
AWKWARD = {
    "no bars": Bars([], [], []),
    "no series": Curves((), log_x=True),
    "no points": Curves((Series("a", [], [], [], [], []),), x_ticks=[]),
    "no dots": Scatter([], []),
    "no cells": Heatmap([], [], np.empty((0, 0))),
    "no bins": Histogram(np.empty((1, 0)), [""]),
    "nan bars": Bars("abc", NAN, [0, 1, 2], lines=[Line(np.nan, "x")]),
    "nan curve": Curves((Series("a", NAN, NAN, spread=NAN),)),
    "nan dots": Scatter(NAN, [np.inf, 1, -np.inf]),
    "nan cells": Heatmap("ab", [0, 1], np.full((2, 2), np.nan)),
    "nan edges": Histogram(np.zeros((1, 2)), [""], NAN),
    "constant": Histogram(np.array([[5, 0]]), [""], [1e160] * 3),
    "open ends": Histogram(np.ones((1, 3)), [""], [-np.inf, 0, 1, np.inf], cuts=[0, 1]),
    "extremes": Histogram(np.ones((1, 3)), [""], [-1.7e308, 1e-10, 1e160, 1.7e308]),
    "many bins": Histogram(np.ones((3, 1000)), "abc", np.linspace(0, 1e-10, 1001)),
    "many classes": Histogram(np.ones((90, 2)), NAMES[:90], [0, 1, 2]),
    "odd bars": Bars(ODD, [1, 2, 3, 4], [0, 1, 2, 3], title=ODD[0], x_label=ODD[2]),
    "odd legend": Curves([Series(name, [0], [0]) for name in ODD], x_ticks=ODD),
}


def draw(chart, **options):
    return render(chart, 480, 400, 1, LIGHT, **options)


def written(chart):
    """Each text on a chart, with its extent in pixels on a sheet of 480 × 400."""
    with _figure(5, 400 / 96, 96, LIGHT) as figure:
        chart.draw(Sheet(figure, LIGHT))
        return [(t.get_text(), t.get_window_extent(), t.get_rotation()) for t in figure.texts]


def words(chart):
    return [entry[0] for entry in written(chart)]


def has_colour(pixels, colour):
    return (pixels[..., :3] == list(bytes.fromhex(colour[1:]))).all(axis=-1).any()


def test_importing_loads_neither_matplotlib_nor_qt():
    modules = ("bars", "curves", "heatmap", "histogram", "render", "scatter")
    code = "".join(f"import immanqt.charts.{name};" for name in modules)
    code += "import sys; print({'matplotlib', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", CHARTS)
def test_text_is_neither_clipped_nor_overlapping(name):
    entries = written(CHARTS[name])
    for index, (label, box, angle) in enumerate(entries):
        assert 0 <= box.x0 < box.x1 <= 480 and 0 <= box.y0 < box.y1 <= 400, label
        if angle % 90 == 0:
            assert not [e[0] for e in entries[:index] if box.padded(-1).overlaps(e[1])], label


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_draws_without_a_warning(name):
    picture = render(AWKWARD[name], 300, 200, 1.5, DARK, selected=1)
    assert picture.pixels.shape == (300, 450, 4)
    assert has_colour(picture.pixels, DARK.background)
    assert len(np.unique(picture.pixels)) > 4


@pytest.mark.parametrize("name", CHARTS)
def test_a_tiny_sheet_and_the_deepest_zoom_still_draw(name):
    view = View((0.5, 0.50001), (0.5, 0.50001))
    assert render(CHARTS[name], 30, 20, 1, LIGHT, view=view).pixels.shape == (20, 30, 4)


@pytest.mark.parametrize("name", ["bars", "curve", "scatter", "heatmap"])
def test_a_mark_is_found_where_it_is_drawn_and_can_be_highlighted(name):
    picture = draw(CHARTS[name])
    hit = picture.hit(*picture.position(1003))
    assert (hit.key, hit.name.split("\n")[0]) == (1003, NAMES[3])
    assert picture.hit(479, 1) is None
    assert not np.array_equal(draw(CHARTS[name], selected=1003).pixels, picture.pixels)


def test_a_dot_is_painted_at_its_position_on_a_dense_screen():
    chart = Scatter([0, 1, 5], [0, 3, 4], keys=[0, 1, 2], levels=[0, 1, 0])
    picture = render(chart, 480, 400, 2, LIGHT)
    x, y = picture.position(1)
    red, _green, blue, _alpha = picture.pixels[round(2 * y), round(2 * x)]
    assert red > 200 > 100 > blue


def test_bars_scroll_to_the_selected_key_and_say_where_they_are():
    top, scrolled = draw(CHARTS["bars"]), draw(CHARTS["bars"], selected=1499)
    assert f"1–{len(top.rows)} of 500" in words(CHARTS["bars"])
    assert top.position(1499) is None and scrolled.rows.stop == 500
    assert has_colour(top.pixels, LIGHT.levels[0])
    assert scrolled.scroll(scrolled.view, 10) == scrolled.view


def test_equal_names_get_a_bar_each():
    picture = draw(Bars(["a", "a"], [1, 2], [7, 8]))
    assert picture.position(7)[1] + 10 < picture.position(8)[1]


def test_user_text_stays_as_typed():
    shown = words(Curves([Series(name, [0], [0]) for name in ("$a$", "_b")]))
    assert {"$a$", "_b"} <= set(shown)


def test_long_names_lose_their_middle():
    short = text.fitted(LONG, 100)
    assert short.startswith("TS[1]") and short.endswith("_MAS") and "…" in short
    assert 90 < text.width(short) <= 100


def test_all_22_series_are_in_the_legend():
    assert sum(label.startswith("TS[1]_K") for label in words(CHARTS["22 curves"])) == 1 + 22


def test_a_bin_tells_its_range_and_counts():
    hit = draw(CHARTS["histogram"]).hit(400, 200)
    assert (hit.name, hit.key) == ("1 to 3\na: 1\nb: 5", None)


def test_bins_too_unequal_to_see_are_drawn_alike_and_labelled():
    shown = words(Histogram(np.ones((1, 2)), [""], [0, 1e-10, 1e160]))
    assert {"1e−10", "1e160", "Bin widths are not to scale"} <= set(shown)


def test_zoom_keeps_the_point_under_the_pointer_and_pan_follows_it():
    picture = draw(CHARTS["scatter"])
    at = picture.position(1100)
    zoomed = draw(CHARTS["scatter"], view=picture.zoom(picture.view, 3, at))
    assert zoomed.position(1100) == pytest.approx(at, abs=8)
    assert zoomed.position(1499) is None
    panned = draw(CHARTS["scatter"], view=zoomed.pan(zoomed.view, 30, 20))
    assert panned.position(1100) == pytest.approx(np.add(at, (30, 20)), abs=8)
    assert zoomed.zoom(zoomed.view, 0.01) == View()


@given(st.lists(st.floats(), max_size=4), st.booleans(), st.sampled_from([(0, 1), (0.5, 0.50001)]))
def test_ticks_lie_on_the_axis_and_differ(values, log, span):
    ticks = spanning(values, log=log).part(span).ticks(6)
    assert len({label for _share, label in ticks}) == len(ticks) <= 10
    assert all(-0.01 <= share <= 1.01 for share, _label in ticks)


@pytest.mark.parametrize("name", ["heatmap", "band", "odd bars"])
@pytest.mark.parametrize(("format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_vector_formats(name, format, start):
    stream = io.BytesIO()
    save((CHARTS | AWKWARD)[name], stream, format)
    assert stream.getvalue().startswith(start)


def test_a_png_is_light_and_has_the_size_asked_for():
    stream = io.BytesIO()
    save(CHARTS["bars"], stream, "png", width_cm=12.7, height_cm=10.16, dpi=100)
    with Image.open(stream) as image:
        assert image.size == (500, 400)
        assert image.getpixel((0, 0)) == (255, 255, 255, 255)


@pytest.mark.parametrize("options", [("jpg",), ("png", 0), ("png", 900, 900), ("pdf", 9, np.nan)])
def test_an_impossible_export_is_refused(options):
    with pytest.raises(InputError):
        save(CHARTS["bars"], io.BytesIO(), *options)


def test_threads_get_the_same_pixels():
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(draw, [CHARTS["histogram"]] * 4)
    assert all(np.array_equal(first.pixels, other.pixels) for other in others)
