"""Replicates, pairs, batches and sequencing depth never pass for a finding."""

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.files.writing import write_dataset
from tests.scenarios import sequenced


def findings(result):
    return int((result.to_frame().q <= 0.05).sum())


def said(*lists):
    return " ".join(str(message) for messages in lists for message in messages)


def replicated(seed, wobble=0.2, features=60):
    """Noise, three rows for each of twenty patients."""
    rng, patient = np.random.default_rng(seed), np.arange(20).repeat(3)
    x = rng.normal(size=(20, features))[patient] + wobble * rng.normal(size=(60, features))
    about = pd.DataFrame({"patient": patient, "class": np.where(patient < 10, "a", "b")})
    return pd.concat([pd.DataFrame(x).add_prefix("f"), about], axis=1)


def repeated(seed):
    return replicated(seed, wobble=0).drop(columns="patient")


@pytest.mark.parametrize("table", [replicated, repeated])
def test_replicated_noise_gives_chance_and_no_finding(table):
    rankings = [immanqt.rank(table(seed)) for seed in range(10)]
    assert sum(findings(ranking) > 0 for ranking in rankings) <= 1
    assert "patient" not in rankings[0].features
    results = [immanqt.validate(table(seed), repeats=2) for seed in range(10)]
    assert np.mean([result.estimate for result in results]) == pytest.approx(0.5, abs=0.1)
    assert sum(result.beats_chance for result in results) <= 1
    assert immanqt.validate(table(0), subject="none", repeats=1).estimate > 0.75


@pytest.mark.parametrize("by", ["IG", "ANOVA"])
def test_shuffles_move_whole_subjects(by):
    result = immanqt.rank(replicated(1).iloc[1:], measures=by, chance=True, p_values=True)
    assert findings(result) == 0 and "No feature beats" in said(result.headline())


def test_repeated_rows_are_still_known_once_few_features_are_left():
    one = immanqt.rank(repeated(0).round(), best=1).reduced()
    assert "Subjects: 20 in 60 rows" in said(immanqt.rank(one).notices)


def test_equal_rows_of_a_narrow_table_are_not_copies():
    x = np.random.default_rng(0).integers(2, size=(300, 6))
    assert "Subjects" not in said(immanqt.rank(x, x[:, 0]).notices)


def test_repeated_rows_do_not_make_features_seem_to_repeat_the_target():
    table = repeated(0).drop(columns="class").assign(activity=lambda t: t.f0 + t.f1)
    assert "repeated by" not in said(immanqt.rank(table).datasets[0].notices)


@pytest.mark.parametrize(
    ("name", "cells", "is_subject"),
    [
        ("Paciente", np.arange(60) // 3, True),
        ("donor_id", [f"D{row // 20}" for row in range(60)], True),
        ("SMILES", [f"C{'C' * (row // 2)}O" for row in range(60)], True),
        ("Compound", [f"c{row // 4}" for row in range(60)], True),
        ("No.", np.arange(60) % 30, False),
        ("patient", np.arange(60) % 2, False),
        ("subject", np.arange(60) // 3 / 7, False),
    ],
)
def test_a_subject_is_known_by_its_name_and_its_repeats(name, cells, is_subject):
    table = replicated(0).drop(columns="patient").assign(**{name: cells})
    assert (f"same {name} are" in said(immanqt.rank(table).datasets[0].notices)) == is_subject


def test_donors_beside_acceptors_are_a_descriptor():
    table = replicated(0).rename(columns={"patient": "Donor", "f0": "Acceptor"})
    assert "Donor" in immanqt.rank(table).features


@pytest.mark.parametrize("extension", ["arff", "xlsx"])
def test_a_saved_dataset_keeps_its_subject_and_batch(tmp_path, extension):
    table = replicated(0).rename(columns={"patient": "who"}).assign(day=[1, 2] * 30)
    (data,) = immanqt.prepare(table, as_subject="who", as_batch="day")
    write_dataset(data, path := tmp_path / f"t.{extension}")
    assert immanqt.load(path).roles.tolist() == data.roles.tolist()


def test_a_split_keeps_subjects_whole():
    train, test = immanqt.prepare(replicated(0), split=0.3)
    patients = [set(part.cells(part.column("patient"))) for part in (train, test)]
    assert patients[0].isdisjoint(patients[1]) and test.rows == 18


def test_near_copies_in_a_wide_table_are_pointed_out_and_can_be_grouped():
    table = replicated(0, features=400).drop(columns="patient")
    assert "20 groups of near copies" in said(immanqt.rank(table).datasets[0].notices)
    assert findings(immanqt.rank(table, subject="similar")) == 0 < findings(immanqt.rank(table))


def test_pairs_are_compared_within_each_patient():
    rng, patient, y = np.random.default_rng(0), np.arange(24) // 2, np.arange(24) % 2
    x = 5 * rng.normal(size=(12, 200))[patient] + rng.normal(size=(24, 200))
    x[:, :5] += 3 * y[:, None]
    result = immanqt.rank(x, y, subject=patient)
    assert set(result.features[:5]) == {f"X{at}" for at in range(1, 6)}
    assert findings(result) >= 4 and findings(immanqt.rank(x, y)) == 0


def test_a_molecule_measured_twice_is_no_pair():
    x = np.random.default_rng(0).normal(size=(40, 30)).repeat(2, axis=0)
    y = x[:, 0] + np.random.default_rng(1).normal(size=80)
    result = immanqt.rank(x, y, subject=np.arange(80) // 2)
    assert result.features[0] == "X1" and findings(result) == 1


def batched(seed):
    """Most of one class is in one batch, and every feature differs between the batches."""
    rng, batch = np.random.default_rng(seed), np.arange(80) // 40
    y = (np.arange(80) % 40 < np.where(batch, 32, 8)).astype(int)
    x = rng.normal(size=(80, 100)) + 3 * batch[:, None]
    return pd.DataFrame(x).add_prefix("f").assign(batch=batch, label=y)


def test_a_batch_effect_is_no_finding_and_hides_none():
    table = batched(0)
    assert findings(immanqt.rank(table)) == 0 < findings(immanqt.rank(table, batch="none"))
    assert "No feature beats" in said(immanqt.rank(table, measures="IG", chance=True).headline())
    estimates = [immanqt.validate(batched(seed), repeats=1).estimate for seed in range(8)]
    assert np.mean(estimates) == pytest.approx(0.5, abs=0.06)
    top = immanqt.rank(table.assign(f7=table.f7 - 1.8 * table.label)).to_frame().loc[0]
    assert (top.feature, top.higher_in) == ("f7", "0")
    assert top.difference == pytest.approx(-1.8, abs=0.5)


def test_a_batch_that_coincides_with_the_class_is_a_warning():
    notices = immanqt.rank(batched(0).assign(label=lambda t: t.batch)).notices
    assert "nothing can tell" in said(notice for notice in notices if notice.is_warning)


@pytest.mark.parametrize("seed", range(3))
def test_read_counts_give_the_changed_genes(seed):
    table, true = sequenced(seed)
    result = immanqt.rank(table)
    assert len(true & set(result.features[:100])) >= 85
    assert "sequencing counts" in said(result.notices)


def test_depth_alone_gives_nothing():
    tables = [sequenced(seed, changed=0)[0] for seed in range(6)]
    assert sum(findings(immanqt.rank(table)) > 0 for table in tables) <= 1
    assert sum(immanqt.validate(table, repeats=1).beats_chance for table in tables) <= 1
    assert findings(immanqt.rank(tables[0], normalize="none")) > 100


def test_descriptors_are_not_normalised_unasked_nor_anything_twice():
    table, _ = sequenced(0, genes=400, changed=20)
    descriptors = table.rename(columns=lambda name: name.replace("gene", "D"))
    assert "sequencing" not in said(immanqt.rank(descriptors).notices)
    kept = immanqt.rank(table, best=300).reduced()
    assert np.array_equal(immanqt.rank(kept, normalize="counts").parts[0].data.values, kept.values)


def test_size_factors_are_medians_of_ratios_to_the_training_rows():
    table, _ = sequenced(0, genes=400, changed=20)
    train, new = table.iloc[::2], table.iloc[1::2, :400]
    counts = train.iloc[:, :400]
    reference = np.exp(np.log(counts.loc[:, counts.min() > 0]).mean())
    sizes = (new[reference.index] / reference).replace(0, np.nan).median(axis=1)
    found = immanqt.rank(train, best=3).apply(new)
    expected = np.log2(new[list(found.names)].div(sizes, axis=0) + 1)
    assert pytest.approx(expected.to_numpy()) == found.values.T
    with pytest.raises(InputError, match="Normalising needs all"):
        immanqt.rank(train, best=3).apply(new[list(found.names)])


def test_totals_and_quantiles():
    x = np.array([[1.0, 3, 4], [6, 2, 16]])
    assert immanqt.prepare(x, normalize="total")[0].values.T.tolist() == [
        [2, 6, 8],
        [4, pytest.approx(4 / 3), pytest.approx(32 / 3)],
    ]
    quantiles = immanqt.prepare(x, normalize="quantile")[0].values.T
    assert quantiles.tolist() == [[1.5, 4.5, 10], [4.5, 1.5, 10]]
