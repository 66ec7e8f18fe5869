"""A model finds what was planted, owns up to noise, and predicts raw rows."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

import immanqt
from immanqt import InputError
from immanqt.__main__ import main
from immanqt.analysis.export import ChartStyle, save_chart, save_table
from immanqt.analysis.jobs.model.settings import features_for, features_of
from immanqt.analysis.keeping import kept
from immanqt.workspace.report import report

SAVED = Path(__file__).parents[1] / "workspace"


def molecules(seed=0, rows=80):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 40)), columns=[f"d{at}" for at in range(40)])
    frame["MW"], frame["ring"] = np.exp(rng.normal(5, 1, rows)), rng.choice(["a", "b", "c"], rows)
    noise = 0.3 * rng.normal(size=rows)
    frame["pIC50"] = frame.d0 - 3 * np.log10(frame.MW) + 3 * (frame.ring == "b") + noise
    frame.insert(0, "name", [f"m{seed}-{at}" for at in range(rows)])
    return frame


def screened(seed=0):
    frame = molecules(seed)
    return frame.drop(columns="pIC50").assign(
        label=np.where(frame.d0 + frame.d1 > 0.5, "active", "inactive")
    )


def noise(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(40, 1000)), rng.normal(size=40)


def test_the_default_finds_the_planted_equation():
    (data,) = immanqt.prepare(molecules(rows=200), log="MW")
    found = immanqt.model(data).to_json()
    terms = found["coefficients"]
    rings = [terms.pop(f"ring = {name}", 0) for name in "abc"]
    assert np.subtract(rings, rings[0]) == pytest.approx([0, 3, 0], abs=0.2)
    assert terms == pytest.approx(dict.fromkeys(terms, 0) | {"d0": 1, "MW": -3}, abs=0.2)
    assert (found["learner"], found["beats_chance"]) == ("linear", True)
    assert (found["scrambled"]["runs"], found["scrambled"]["p"]) == (100, 1 / 101)
    assert found["cross_validation"]["q2"] > 0.9


@pytest.mark.parametrize("way", [{}, {"method": "linear"}, {"by": "CORR"}, {"method": "mrmr"}])
def test_five_of_a_thousand_random_descriptors_are_no_better_than_chance(way):
    result = immanqt.model(*noise(0), k=5, scramble=19, **way)
    assert result.figures.values["training"]["r2"] > 0.25 > result.score
    assert "no better than chance" in str(result.headline()[0])


def test_an_earlier_selection_is_repeated_in_folds_and_scrambles():
    kept = immanqt.rank(*noise(1), best=5).reduced()
    result = immanqt.model(kept, feature="X*", scramble=19)
    assert result.figures.values["training"]["q2_loo"] > 0.3
    assert result.score < 0.1
    assert not result.verdict.beats_chance
    assert result.verdict.mean < 0


def test_named_features_with_no_evidence_get_a_warning():
    x, y = noise(2)
    result = immanqt.model(x, y, feature=immanqt.rank(x, y, best=5).features, scramble=0)
    assert any("may be luck" in str(notice) for notice in result.notices if notice.is_warning)


def test_the_scrambles_p_is_calibrated():
    found = []
    for seed in range(40):
        x, y = noise(seed)
        found.append(immanqt.model(x[:, :30], y > 0, k=2, scramble=19).verdict.p)
    assert 0.4 < np.mean(found) < 0.65
    assert np.mean(np.array(found) <= 0.05) <= 0.125


def test_replicates_stay_in_one_fold():
    x, y = noise(3)
    x = x.repeat(3, axis=0) + 0.05 * np.random.default_rng(0).normal(size=(120, 1000))
    settings = {"k": 20, "learner": "neighbours", "scramble": 19}
    subjects = np.arange(40).repeat(3)
    assert immanqt.model(x, y.repeat(3) > 0, subject="none", **settings).score > 0.8
    assert not immanqt.model(x, y.repeat(3) > 0, subject=subjects, **settings).verdict.beats_chance


def test_one_wild_row_is_named_and_does_not_decide():
    frame = molecules()
    frame.loc[7, "d0"] = 60
    result = immanqt.model(frame, feature=["d0", "ring"], scramble=0)
    assert result.score < 0 < result.verdict.score
    assert "wild predictions (rows m0-7)" in " ".join(map(str, result.headline()))


@pytest.mark.parametrize("learner", ["logistic", "bayes", "neighbours"])
def test_a_classifier(learner, tmp_path):
    result = immanqt.model(screened(), test=screened(1), learner=learner, scramble=19)
    found, rows = result.to_json(), result.to_frame()
    assert (sorted(found["features"]), found["positive"]) == (["d0", "d1"], "active")
    test = rows[rows.set == "test"]
    assert (
        found["test"]["confusion"] == pd.crosstab(test.observed, test.predicted).to_numpy().tolist()
    )
    assert (
        found["test"]["sensitivity"]
        == (test.predicted[test.observed == "active"] == "active").mean()
    )
    low, high = found["test"]["intervals"]["auc"]
    assert 0.75 < low <= found["test"]["auc"] <= high
    wrong = sum(80 - np.trace(found[way]["confusion"]) for way in ("test", "cross_validation"))
    assert len(result.more_tables()["Misclassified"]) == wrong
    assert list(result.charts()) == ["roc", "confusion", "scrambled", "coefficients"]
    immanqt.save_model(result, tmp_path / "m")
    again = immanqt.predict(tmp_path / "m", screened(1).drop(columns="label")).to_frame()
    assert again.p_active.tolist() == test.p_active.tolist()


def test_cut_classes_are_observed_by_the_training_cuts():
    result = immanqt.model(molecules(), classes="q2", scramble=0)
    new = molecules(1)
    observed = result.predict(new).to_frame().observed
    assert (observed == result.predictor.classes[1]).tolist() == (
        new.pIC50 > molecules().pIC50.median()
    ).tolist()


@pytest.fixture
def saved(tmp_path):
    frame = molecules()
    frame.loc[3, "d0"] = np.nan
    frame.to_csv(tmp_path / "train.csv", index=False)
    (data,) = immanqt.prepare(immanqt.load(tmp_path / "train.csv"), log="MW", missing="median")
    result = immanqt.model(immanqt.rank(data, best=10).reduced(), k=3, scramble=0)
    immanqt.save_model(result, tmp_path / "m.immodel")
    (tmp_path / "train.csv").unlink()
    return result, tmp_path / "m.immodel"


def test_a_saved_model_predicts_raw_files(saved, tmp_path, capsys):
    (result, path), new = saved, molecules(1, 6)
    new.loc[0, "d0"], new.loc[1, "ring"], new.loc[2, "MW"] = np.nan, "z", 1e12
    expected = result.predict(new).to_frame()
    equation = result.to_json()
    terms = equation["coefficients"]
    first = terms["d0"] * np.median(np.delete(molecules().d0, 3)) + terms["MW"] * np.log10(
        new.MW[0]
    )
    first += equation["intercept"] + terms.get(f"ring = {new.ring[0]}", 0)
    assert expected.predicted[0] == pytest.approx(first)
    assert expected.in_domain[:4].tolist() == [False, False, False, True]
    for frame in (
        new.iloc[:, ::-1],
        new[["ring", "MW", "d0"]],
        new[["name", "d0", "MW", "ring"]][:1],
    ):
        frame.to_csv(tmp_path / "new.csv", index=False)
        assert (
            main(["predict", str(path), str(tmp_path / "new.csv"), "-o", str(tmp_path / "o.csv")])
            == 0
        )
        found = pd.read_csv(tmp_path / "o.csv")
        assert found.predicted.tolist() == pytest.approx(expected.predicted[: len(frame)].tolist())
    assert found.id.tolist() == ["m1-0"]
    assert main(["predict", str(path), str(tmp_path / "new.csv"), "-o", str(tmp_path / "new.csv")])
    assert "is an input file" in capsys.readouterr().err
    with pytest.raises(InputError, match="lacks MW"):
        immanqt.predict(path, new.drop(columns="MW"))


def test_a_saved_model_holds_no_rows_and_refuses_damage(saved, tmp_path):
    with zipfile.ZipFile(saved[1]) as archive:
        index = archive.read("project.json").decode()
    assert "m0-" not in index
    assert str(tmp_path) not in index
    newer = json.loads(index) | {"version": 2}
    with zipfile.ZipFile(tmp_path / "newer", "w") as archive:
        archive.writestr("project.json", json.dumps(newer))
    with pytest.raises(InputError, match="newer immanqt"):
        immanqt.load_model(tmp_path / "newer")
    with pytest.raises(InputError, match="not an immanqt model"):
        immanqt.load_model(SAVED / "version-2.immanqt")


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.immodel")), ids=lambda path: path.stem)
def test_every_version_of_a_saved_model_predicts_as_it_did(path):
    new = pd.DataFrame({"d0": [0.5, np.nan], "d1": [1, -1], "MW": [100, 300], "ring": [*"ab"]})
    found = immanqt.predict(path, new).guesses.ravel().tolist()
    assert found == pytest.approx(json.loads((SAVED / "models.json").read_text())[path.stem])


def test_one_workbook_and_the_report_have_it_all(tmp_path):
    frame = molecules()
    frame.loc[5, "pIC50"] = np.nan
    test = pd.concat([molecules(1, 20), frame[:2]])
    result = immanqt.model(frame, test=test, k=3, scramble=19)
    assert result.to_frame().set.value_counts().to_dict() == {
        "training": 79,
        "test": 20,
        "repeated": 2,
        "new": 1,
    }
    save_table(result, result.table, tmp_path / "m.xlsx")
    book = load_workbook(tmp_path / "m.xlsx")
    assert book.sheetnames == [
        "Equation",
        "Statistics",
        "Training",
        "Test set",
        "New rows",
        "About",
    ]
    assert not any("_" in cell.value for sheet in book.worksheets[:-1] for cell in sheet[1])
    assert dict(book["About"].values)["Equation"].startswith("pIC50 = ")
    page = report(result)
    assert all(text in page for text in ("ordinary least squares", "19 permutations", "3(k + 1)/n"))
    assert list(result.charts()) == [
        "predicted",
        "residuals",
        "williams",
        "scrambled",
        "coefficients",
    ]
    for name, offer in result.charts().items():
        save_chart(offer.make(0), tmp_path / f"{name}.png", ChartStyle(dpi=50))
    points = result.charts()["williams"].make(0).groups[1]
    assert result.table.columns["id"][points.keys].tolist() == list(points.names)


def test_features_follow_the_last_result():
    ranking = immanqt.rank(molecules())
    assert features_of(ranking)["by"] == ""
    top = features_for(ranking, ranking.features[:3])
    assert (top["by"], top["k"], top["feature"]) == ("EV", 3, ())
    assert features_for(ranking, ranking.features[1:3]) == {"feature": ranking.features[1:3]}
    subset = immanqt.select(molecules(), method="mrmr", k=4)
    validation = immanqt.validate(molecules(), repeats=1)
    for result in (subset, validation):
        assert (
            immanqt.model(molecules(), scramble=0, **features_of(result)).features
            == result.features
        )


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"feature": "d0, nope"}, "no column named nope"),
        ({"feature": "name"}, "not features"),
        ({"learner": "ridge"}, "predicts numbers"),
        ({"positive": "x"}, "active, inactive"),
    ],
)
def test_refusals(settings, said):
    with pytest.raises(InputError, match=said):
        immanqt.model(screened(), **settings)


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_units_change_nothing(scale):
    frame, settings = molecules(), {"feature": "d0; MW", "scramble": 0}
    found = immanqt.model(frame.assign(d0=frame.d0 * scale, pIC50=frame.pIC50 * scale), **settings)
    assert found.score == pytest.approx(immanqt.model(frame, **settings).score)
    json.dumps(found.to_json(), allow_nan=False)


@pytest.mark.parametrize(
    ("marks", "sizes"),
    [
        (["Test", "Training", "Training", "Training"], [60, 20]),
        (["tr", "val", "ext", ""], [20, 20, 20]),
        ([1, 0, 0, 0], [60, 20]),
    ],
)
def test_a_split_by_a_column(marks, sizes):
    parts = immanqt.prepare(molecules().assign(v=marks * 20), split_by="v")
    assert [part.rows for part in parts] == sizes
    assert [part.origin.part for part in parts[:2]] == ["train", "test"]
    assert parts[1].cell_texts(parts[1].column("v"))[0] in ("Test", "ext", "1")
    assert "v" not in parts[0].names_of(parts[0].features)


@pytest.mark.parametrize("method", ["kennard-stone", "sorted"])
def test_designed_splits_keep_subjects_whole(method):
    frame = molecules().assign(patient=np.arange(80) // 2)
    train, test = immanqt.prepare(frame, split_method=method)
    assert test.rows == 20
    assert set(train.cell_texts(train.column("patient"))).isdisjoint(
        test.cell_texts(test.column("patient"))
    )


def test_rows_without_ids_keep_their_numbers_in_the_file():
    frame = molecules().drop(columns="name")
    frame.loc[[1, 20], "pIC50"] = np.nan
    rows = immanqt.model(frame, scramble=0).to_frame()
    assert rows.id[rows.set == "new"].tolist() == ["2", "21"]
    assert rows.observed[rows.id == "3"].item() == frame.pIC50[2]


def test_a_named_feature_is_in_every_fold_whatever_an_earlier_selection_keeps_there():
    rng = np.random.default_rng(0)
    y = rng.normal(size=60)
    kept = immanqt.rank(y[:, None] + 0.2 * rng.normal(size=(60, 40)), y, best=3).reduced()
    train, test = immanqt.prepare(kept, split=0.25)
    result = immanqt.model(train, test=test, feature=kept.names[2], scramble=0)
    assert (result.features, result.score > 0.9) == ([kept.names[2]], True)


@pytest.mark.parametrize("seed", range(3))
def test_small_studies(seed):
    x, y = np.random.default_rng(seed).normal(size=(14, 200)), np.arange(14) % 2
    assert not immanqt.model(x, y).verdict.beats_chance
    assert immanqt.model(x[:, :3], x[:, 0] + 0.01 * x[:, 9]).to_json()["beats_chance"]
    x[:, :5] += 10 * y[:, None]
    assert immanqt.model(x, y).verdict.beats_chance


def test_bad_cells_and_other_targets_do_not_stop_a_prediction(saved, tmp_path):
    (tmp_path / "new.csv").write_text("d0;MW;ring;IC50\nerror;0;7;<4\n")
    found = immanqt.predict(saved[1], tmp_path / "new.csv")
    row = found.to_frame().iloc[0]
    assert (row.missing, row.in_domain, np.isnan(row.observed)) == (3, False, True)
    assert "ring = 7" in " ".join(map(str, found.remarks()))
    assert "× log10(MW)" in saved[0].figures.terms.text()


def test_the_equation_has_the_digits_that_it_needs():
    energy = np.random.default_rng(0).normal(-15432, 1, 50)
    result = immanqt.model(energy[:, None], 1.2534567 * (energy + 15430), scramble=0)
    *_, intercept, _plus, slope, _times, _name = result.figures.terms.text().split()
    assert float(intercept) + float(slope) * energy[0] == pytest.approx(
        result.parts[0].guesses[0], abs=0.01
    )


@pytest.mark.parametrize(
    "pair", ["BBB+ BBB-", "DILI noDILI", "affected unaffected", "AD CTL", "yes no"]
)
def test_the_positive_class(pair):
    positive, negative = pair.split()
    x = molecules()[["d0"]]
    found = immanqt.model(x, np.where(x.d0 > 0, positive, negative), scramble=0)
    assert found.to_json()["positive"] == positive


def test_features_picked_by_hand_stay_in_every_fold():
    x, y = np.random.default_rng(0).normal(size=(40, 300)), np.arange(40) % 2
    ranking = immanqt.rank(x, y, best=10)
    picked = kept(ranking, ranking.features[7:])
    result = immanqt.model(picked, k=3, scramble=10)
    assert sorted(result.features) == sorted(ranking.features[7:])
    assert list(result.frequencies) == [1, 1, 1]
    assert "picked by hand" in " ".join(map(str, result.notices))
