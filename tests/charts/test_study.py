import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.cluster.hierarchy import linkage
from sklearn.decomposition import PCA

import immanqt
from immanqt.__main__ import main
from immanqt.core.structure import average_linkage, principal_plane
from tests.charts.reading import Shown

CLASSES = np.array(["ill", "well"] * 20)
FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 60))).add_prefix("g")
FRAME.iloc[:, :6] += 4 * (CLASSES == "ill")[:, None]


def chart(name, rows=(), frame=FRAME, **settings):
    return immanqt.rank(frame, CLASSES, **settings).charts_of(list(rows))[name].make(0)


@pytest.mark.parametrize("shape", [(5, 40), (60, 12), (2, 3)])
def test_the_plane_is_scikit_learn_s(shape):
    z = np.random.default_rng(1).normal(size=shape)
    scores, shares = principal_plane(z)
    theirs = PCA(2).fit(z.T)
    assert np.allclose(np.abs(scores), np.abs(theirs.transform(z.T).T))
    assert np.allclose(shares, theirs.explained_variance_ratio_)


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_is_scipy_s(seed):
    points = np.random.default_rng(seed).normal(size=(25, 4))
    tree = average_linkage(points)
    assert sorted(tree.order) == list(range(25))
    assert np.allclose(tree.joins[:, 4], linkage(points, "average")[:, 2])


def test_the_expression_map_gathers_each_class():
    shown = chart("expression", best=6)
    assert sorted(shown.names) == [f"g{at}" for at in range(6)]
    assert np.count_nonzero(np.diff(shown.bands[0].codes)) == 1


def test_the_first_component_of_the_chosen_parts_the_classes():
    one, other = sorted((group.x for group in chart("pca", best=6).groups), key=min)
    assert one.max() < other.min()
    assert "60" in chart("pca-all", best=6).note


def test_the_volcano_names_the_top_at_their_places():
    table = immanqt.rank(FRAME, CLASSES).to_frame().set_index("feature")
    named = {name: (x, y) for x, y, name in chart("volcano").named}
    means = FRAME.g0.groupby(CLASSES).mean()
    assert abs(named["g0"][0]) == pytest.approx(means.ill - means.well)
    assert named["g0"][1] == pytest.approx(-np.log10(table.q["g0"]))


def test_boxes_are_of_the_selected_rows():
    shown, names = chart("box", [1, 3]), immanqt.rank(FRAME, CLASSES).features
    assert list(shown.names) == [names[1], names[3]]
    assert np.array_equal(shown.values, FRAME[shown.names].T)


def test_a_bit_is_drawn_as_shares():
    bit = np.where(CLASSES == "ill", np.arange(40) < 32, np.arange(40) < 4).astype(int)
    assert "80% of ill, 10% of well" in repr(chart("histogram", frame=pd.DataFrame({"bit": bit})))


@pytest.mark.parametrize("kind", ["expression", "pca", "volcano", "box"])
def test_each_figure_is_written_in_grey(kind, tmp_path):
    FRAME.assign(**{"class": CLASSES}).to_csv(source := tmp_path / "genes.csv", index=False)
    path = tmp_path / "figure.tiff"
    assert main(["rank", str(source), "--chart", str(path), "--chart-type", kind, "--grey"]) == 0
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGB"), int)
    assert np.ptp(pixels, axis=2).max() == 0 < np.ptp(pixels)


def in_one_column(figure):
    return Shown(figure, np.array([8.5, figure.height_at(8.5)]) / 2.54 * 96)


@pytest.mark.parametrize("count", [5, 30, 100])
def test_the_expression_map_fills_a_journal_s_column_and_names_every_gene(count):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 100))).add_prefix("HIST1H")
    frame.index = [f"TCGA-A1-A0SB-01A-{row}" for row in range(40)]
    figure = chart("expression", range(count), frame, batch=np.arange(40) // 2 % 9)
    shown = in_one_column(figure)
    assert list(shown.y_ticks.values()) == ["batch", "class", *figure.names]
    assert shown.ax.bbox.width > 0.65 * shown.ax.figure.figure.bbox.width


def test_box_plots_in_a_journal_s_column_keep_their_names_whole():
    names = ["ENSG00000141510", "SpMaxA_EA(dm)", "CATS2D_03_DL", "worst concave points"]
    shown = in_one_column(chart("box", frame=FRAME.iloc[:, :4].set_axis(names, axis=1)))
    assert sorted(shown.x_ticks.values()) == sorted(names)
