"""Layout, awkward data, picking and export."""

import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from immanqt.charts import text
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Line
from immanqt.charts.curves import Curves, Series
from immanqt.charts.heatmap import Heatmap
from immanqt.charts.histogram import Histogram
from immanqt.charts.render import render, save
from immanqt.charts.scatter import Scatter
from immanqt.charts.theme import DARK, LIGHT
from immanqt.charts.view import View
from immanqt.core.messages import InputError
from immanqt.core.table import texts
from tests.charts.reading import Shown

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
    "huge bars": Bars("ab", [1.7e308, -1.7e308], [0, 1], lines=[Line(1e308)]),
    "huge dots": Scatter([-1.7e308, 1.7e308], [1e308, 0], keys=[1, 2]),
    "minute dots": Scatter([1e-300, 3e-300], [0, 5e-324], keys=[1, 2]),
    "25,000 dots": Scatter(np.arange(25_000), np.arange(25_000) % 7),
    "many bins": Histogram(np.ones((3, 1000)), "abc", np.linspace(0, 1e-10, 1001)),
    "many classes": Histogram(np.ones((90, 2)), NAMES[:90], [0, 1, 2], note=LONG * 2),
    "wordy": Curves([Series(name, [0], [0]) for name in "abc"], x_label=LONG, y_label=LONG * 2),
    "odd bars": Bars(ODD, [1, 2, 3, 4], [0, 1, 2, 3], title=ODD[0], x_label=ODD[2]),
    "odd legend": Curves([Series(name, [0], [0]) for name in ODD], x_ticks=ODD),
}


def draw(chart, **options):
    return render(chart, 480, 400, 1, LIGHT, **options)


def has_colour(pixels, colour):
    return (pixels[..., :3] == list(bytes.fromhex(colour[1:]))).all(axis=-1).any()


@pytest.mark.parametrize("size", [(330, 250), (480, 400)], ids=str)
@pytest.mark.parametrize("name", [*CHARTS, "extremes", "many classes", "wordy", "odd legend"])
def test_text_is_neither_clipped_nor_overlapping_and_legends_cover_nothing(name, size):
    shown = Shown((CHARTS | AWKWARD)[name], size)
    for index, (label, box, angle) in enumerate(shown.texts):
        assert 0 <= box.x0 < box.x1 <= size[0] and 0 <= box.y0 < box.y1 <= size[1], label
        others = [text[:2] for text in shown.texts[:index] if not angle == text[2] != 0]
        assert not [words for words, other in others if box.padded(-1).overlaps(other)], label
    assert not any(box.overlaps(shown.ax.bbox) for box in shown.legend_boxes)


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


def test_bars_scroll_to_the_selected_key():
    top, scrolled = draw(CHARTS["bars"]), draw(CHARTS["bars"], selected=1499)
    assert top.position(1499) is None and scrolled.rows.stop == 500
    assert has_colour(top.pixels, LIGHT.levels[0])
    assert scrolled.scroll(scrolled.view, 10) == scrolled.view


def test_equal_names_get_a_bar_each():
    picture = draw(Bars(["a", "a"], [1, 2], [7, 8]))
    assert picture.position(7)[1] + 10 < picture.position(8)[1]


def test_long_names_lose_their_middle():
    short = text.shortened(LONG, 100)
    assert short.startswith("TS[1]") and short.endswith("_MAS") and "…" in short
    assert 90 < text.width(short) <= 100


def test_a_bar_is_picked_by_its_name_too():
    picture = draw(CHARTS["bars"])
    assert picture.hit(20, picture.position(1005)[1]).key == 1005


def test_a_cell_tells_its_row_column_and_value():
    picture = draw(Heatmap("ab", [7, 8], np.array([[1, 0.25], [-0.5, 1]])))
    hit = picture.hit(*picture.position(8))
    assert (hit.name, hit.key) == ("b\na\n−0.5", 8)


def test_a_bin_tells_its_range_and_counts():
    hit = draw(CHARTS["histogram"]).hit(400, 200)
    assert (hit.name, hit.key) == ("1 to 3\na: 1\nb: 5", None)


def test_zoom_keeps_the_point_under_the_pointer_and_pan_follows_it():
    picture = draw(CHARTS["scatter"])
    at = picture.position(1100)
    zoomed = draw(CHARTS["scatter"], view=picture.zoom(picture.view, 3, at))
    assert zoomed.position(1100) == pytest.approx(at, abs=8)
    assert zoomed.position(1499) is None
    panned = draw(CHARTS["scatter"], view=zoomed.pan(zoomed.view, 30, 20))
    assert panned.position(1100) == pytest.approx(np.add(at, (30, 20)), abs=8)
    assert zoomed.zoom(zoomed.view, 0.01) == View()


@settings(max_examples=30)
@given(st.lists(st.floats(), max_size=4), st.booleans(), st.sampled_from([(0, 1), (0.5, 0.50001)]))
def test_ticks_differ_whatever_the_values(values, log, span):
    shown = Shown(Curves([Series("", values, values)], log_x=log), view=View(span, span))
    for ticks in (shown.x_ticks, shown.y_ticks):
        assert 0 < len(set(ticks.values())) == len(ticks)


@pytest.mark.parametrize("name", ["heatmap", "band", "odd bars"])
@pytest.mark.parametrize(("format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_vector_formats(name, format, start):
    stream = io.BytesIO()
    save((CHARTS | AWKWARD)[name], stream, format)
    assert stream.getvalue().startswith(start) and b"/Type3" not in stream.getvalue()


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
