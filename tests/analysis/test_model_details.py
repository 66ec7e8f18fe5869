"""What a reader of a model is told, and what a saved model does not tell."""

import zipfile

import numpy as np
import pytest

import immanqt
from immanqt.analysis.describing import caption
from immanqt.core.validation.statistics import intervals


def test_a_linear_fit_takes_no_feature_that_one_row_alone_has():
    rng = np.random.default_rng(0)
    x = np.column_stack([rng.normal(size=(40, 5)), np.arange(40) == 7])
    y = x[:, 0] + 6 * x[:, 5] + 0.3 * rng.normal(size=40)
    result = immanqt.model(x, y, method="linear", k=2, scramble=0)
    assert "X1" in result.features and "X6" not in result.features
    assert "Method: Linear fit" in caption(result)


def test_an_interval_of_many_small_classes_reaches_past_its_estimate():
    observed = np.arange(4).repeat([3, 6, 6, 5])
    guessed = np.where(np.arange(20) == 4, 2, observed)
    low, high = intervals(observed, np.eye(4)[guessed], None)["balanced_accuracy"]
    assert low < 23 / 24 < high


def test_a_saved_model_does_not_name_the_folder_of_its_labels(tmp_path):
    (folder := tmp_path / "confidential").mkdir()
    (table := folder / "t.csv").write_text("id,x\n" + "".join(f"s{n},{n}.5\n" for n in range(12)))
    (labels := folder / "l.csv").write_text(
        "id,class\n" + "".join(f"s{n},{n // 6}\n" for n in range(12))
    )
    result = immanqt.model(immanqt.load(table, labels=str(labels)), scramble=0)
    immanqt.save_model(result, saved := tmp_path / "m.immodel")
    with zipfile.ZipFile(saved) as archive:
        assert not any(b"confidential" in archive.read(name) for name in archive.namelist())
    assert len(immanqt.predict(immanqt.load_model(saved), table)) == 12


@pytest.mark.parametrize(
    "names", [("Inactive", "Active"), ("control", "case"), ("normal", "tumour"), ("a", "b")]
)
def test_a_difference_is_the_positive_class_less_the_other(names):
    x, y = np.array([[1.0, 2, 3, 1, 2, 6, 7, 8, 7, 6]]).T, np.repeat(names, 5)
    for rows in (slice(None), slice(None, None, -1)):
        ranking = immanqt.rank(x[rows], y[rows])
        assert ranking.to_frame()["difference"][0] == pytest.approx(5)
        assert f"({names[1]} − {names[0]})" in ranking.charts()["volcano"].make(0).x_label
    assert immanqt.model(x, y, scramble=0).to_json()["positive"] == names[1]


def test_three_rows_a_class_are_called_too_few():
    x, y = np.array([[1.0, 2, 3, 7, 8, 9]]).T, list("aaabbb")
    assert "too few rows to tell" in str(immanqt.model(x, y).headline()[0])
    with pytest.raises(immanqt.InputError, match="at most 3 rows a class"):
        immanqt.validate(x, y)
