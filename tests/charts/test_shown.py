"""What each kind of chart shows."""

import gettext
from dataclasses import dataclass

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from immanqt.charts.bars import Bars
from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line
from immanqt.charts.curves import Curves, Series
from immanqt.charts.heatmap import Heatmap
from immanqt.charts.histogram import Histogram
from immanqt.charts.scatter import Scatter
from immanqt.charts.theme import DARK, LIGHT
from immanqt.charts.view import View
from immanqt.core import messages
from tests.charts.reading import Shown

MANY = Bars([f"x{row}" for row in range(500)], 500.0 - np.arange(500), np.arange(500))


def test_bars_show_their_values_signs_levels_and_lines():
    lines = [Line(0.9, "Cut-off"), Line(-0.1, "Chance")]
    shown = Shown(Bars("abca", [0.5, -0.3, 0.2, 0.1], range(4), [0, 1, 2, -1], lines), theme=DARK)
    assert shown.bars() == [("a", 0.5), ("b", -0.3), ("c", 0.2), ("a", 0.1)]
    assert shown.bar_levels()[:3] == ["High", "Medium", "Low"]
    assert tuple(map(shown.colour, ("High", "Medium", "Low"))) == DARK.levels
    assert (shown.vertical("Cut-off"), shown.vertical("Chance")) == (0.9, -0.1)


def test_scrolled_bars_keep_their_names_and_scale_and_say_where_they_are():
    top, lower = Shown(MANY), Shown(MANY, view=View(first=100))
    count = len(top.bars())
    assert lower.bars() == [(f"x{row}", 500 - row) for row in range(100, 100 + count)]
    assert lower.ax.get_xlim() == top.ax.get_xlim()
    assert f"1–{count} of 500" in top.words and f"101–{100 + count} of 500" in lower.words


def test_the_selected_bar_is_the_one_highlighted():
    shown = Shown(MANY, selected=300)
    [band] = [patch for patch in shown.ax.patches if patch not in shown.ax.containers[0]]
    assert shown.y_ticks[band.get_center()[1]] == "x300"


@pytest.mark.parametrize("count", [1, 8, 50])
def test_the_fitting_height_holds_up_to_fifty_bars(count):
    rows = np.arange(count)
    chart = Bars(rows.astype(str), rows, rows, rows % 3, [Line(1, "a")], title="t", x_label="x")
    assert len(Shown(chart, (600, chart.fitting_height / 2.54 * 96)).bars()) == count


def test_curves_show_their_points_bands_and_lines():
    series = [Series("a", [1, 9], [3, 4], spread=[1, 0.5]), Series("b", [1, 5, 90], [2, 0, 1])]
    shown = Shown(Curves(series, [Line(7, "Top"), Line(-1, "Foot")], Line(200, "k"), log_x=True))
    assert shown.curve("a").tolist() == [[1, 9], [3, 4]]
    assert shown.curve("b").tolist() == [[1, 5, 90], [2, 0, 1]]
    assert shown.band("a").tolist() == [[2, 3.5], [4, 4.5]]
    assert (shown.horizontal("Top"), shown.horizontal("Foot"), shown.vertical("k")) == (7, -1, 200)
    assert shown.ax.get_xscale() == "log"
    assert list(shown.x_ticks.values()) == ["1", "2", "5", "10", "20", "50", "100", "200"]


def test_22_series_can_be_told_apart():
    shown = Shown(Curves([Series(f"s{i}", [1, 9], [i, 0]) for i in range(22)]))
    assert [shown.curve(f"s{i}")[1, 0] for i in range(22)] == list(range(22))


def test_a_legend_counts_what_it_has_no_room_for():
    labels = Shown(Histogram(np.ones((90, 2)), range(90), [0, 1, 2]), (330, 250)).labels
    assert labels[-1] == f"and {91 - len(labels)} more"


@pytest.mark.parametrize("kind", [Scatter, lambda *fields: Curves([Series("", *fields)])])
def test_dots_have_their_level_s_colour_and_the_selected_one_is_named(kind):
    shown = Shown(kind([1, 2, 3, 4], [9, 7, 8, 5], "abcd", range(4), [0, 2, 0, 1]), selected=1)
    dots = {label: shown.dots(label) for label in shown.labels}
    assert dots == {"High": [(1, 9), (3, 8)], "Medium": [(4, 5)], "Low": [(2, 7)]}
    assert [(t.get_text(), t.xy) for t in shown.ax.texts] == [("b", pytest.approx((2, 7)))]
    assert list(shown.x_ticks.values()) == ["1", "2", "3", "4"]


@pytest.mark.parametrize("bins", [3, 1000])
def test_a_histogram_shows_each_class_s_counts_and_the_cuts(bins):
    counts, edges = np.arange(2 * bins).reshape(2, bins) % 7, np.linspace(10, 40, bins + 1)
    shown = Shown(Histogram(counts, "ab", edges, note="Higher in: b", cuts=[20, 25]))
    assert [shown.counts(name, edges) for name in "ab"] == counts.tolist()
    assert shown.cuts() == [20, 25] and "Higher in: b" in shown.words
    assert shown.ax.get_ylim()[0] == 0 and shown.ax.get_ylim()[1] > counts.max()


def test_categories_stand_over_their_names():
    shown = Shown(Histogram(np.array([[4, 0, 2]]), "a", categories=["u", "v", "u"]))
    assert shown.x_ticks == {0: "u", 1: "v", 2: "u"}
    assert shown.counts("a", np.arange(4) - 0.5) == [4, 0, 2]


def test_bins_too_unequal_to_see_are_drawn_alike_and_labelled():
    shown = Shown(Histogram(np.array([[1, 2]]), "a", [0, 1e-10, 1e160], cuts=[1e-10]))
    assert shown.x_ticks == {0: "0", 1: "1e−10", 2: "1e160"}
    assert (shown.counts("a", [0, 1, 2]), shown.cuts()) == ([1, 2], [1])
    assert "Bin widths are not to scale" in shown.words


def test_a_heat_map_shows_its_cells_on_a_fixed_scale():
    shown = Shown(Heatmap("ab", [0, 1], np.array([[0.5, -1], [np.nan, 0]])))
    values, colours = shown.cells()
    np.testing.assert_array_equal(values, [[0.5, -1], [np.nan, 0]])
    assert to_hex(colours[0, 1]) == LIGHT.diverging[0] and colours[1, 0, 3] == 0
    assert colours[1, 1, :3].min() > 0.95 and colours[0, 0, 0] > colours[0, 0, 2] > 0.4
    assert shown.x_ticks == shown.y_ticks == {1: "a", 2: "b"}
    assert {"−1", "0", "1"} <= set(shown.words)


def test_a_heat_map_numbers_long_names():
    shown = Shown(Heatmap(["a rather long name", "b"], [0, 1], np.eye(2)))
    assert shown.y_ticks == {1: "a rather long name  1", 2: "b  2"}
    assert shown.x_ticks == {1: "1", 2: "2"}


def test_names_and_labels_stay_as_typed():
    names = ["$a$", "_b", "_b", "$\\frac{$"]
    assert Shown(Curves([Series(name, [0], [0]) for name in names])).labels == names
    assert Shown(Histogram(np.ones((4, 1)), names, [0, 1])).labels == names
    shown = Shown(Bars([*names, "c\nd\x00\ud800"], range(5), range(5), title="$t$", x_label="$x"))
    assert [name for name, _value in shown.bars()] == [*names, "c d �"]
    assert {"$t$", "$x"} <= set(shown.words)


def test_ticks_follow_the_language_in_marking_thousands(monkeypatch):
    class Spanish(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace(":,", ":")

    chart = Scatter([0, 25_000], [0, 1])
    assert Shown(chart).x_ticks[20_000] == "20,000"
    monkeypatch.setattr(messages, "_catalogue", Spanish())
    assert Shown(chart).x_ticks[20_000] == "20000"


def test_a_new_kind_needs_only_to_plot():
    @dataclass(frozen=True, eq=False)
    class Boxes(Chart):
        def draw(self, ax, options=DEFAULTS):
            ax.boxplot([[0, 9000], [1, 2]], tick_labels=["$a\x00", "long" * 50])
            return Drawn(zooms="y")

    shown = Shown(Boxes(title="Boxes", y_label="y"), view=View((0, 0.1), (0, 0.5)))
    assert shown.x_ticks[1] == "$a " and "…" in shown.x_ticks[2]
    assert {"Boxes", "y", "4,000"} <= set(shown.words) and "8,000" not in shown.words


def test_a_chart_draws_on_any_axes():
    ax = Figure().add_subplot()
    Bars("ab", [2, -1], [0, 1]).draw(ax)
    assert [bar.get_width() for bar in ax.patches] == [2, -1]
