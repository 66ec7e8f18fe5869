import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError


def table(seed=0, rows=40):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 4)), columns=list("abcd"))
    return frame.assign(**{"class": ["x", "y"] * (rows // 2)})


def cleaned(frame, **settings):
    (data,) = immanqt.prepare(frame, **settings)
    return data


def features(data):
    return data.names_of(data.features)


def said(data):
    return " ".join(map(str, data.notices))


def test_constants_and_near_constants_go():
    frame = table().assign(flat=7.0, rare=[1] + [0] * 39, some=[1] * 8 + [0] * 32)
    assert features(cleaned(frame, drop_constant=True)) == [*"abcd", "some"]
    assert features(cleaned(frame, drop_constant=True, constant_share=100))[4:] == ["rare", "some"]


def test_copies_go_unless_they_disagree_on_the_target():
    frame = table()
    frame.loc[3, "a"] = np.nan
    frame = pd.concat([frame, frame.iloc[[0]], frame.iloc[[1]].assign(**{"class": "x"})])
    data = cleaned(frame.assign(again=frame.a).reset_index(drop=True), drop_duplicates=True)
    assert (features(data), data.rows) == (list("abcd"), 41)
    assert "disagree on the target" in said(data)


def test_low_counts_go():
    counts = np.random.default_rng(0).poisson(np.geomspace(1, 30, 25), (40, 25))
    frame = pd.DataFrame(counts).add_prefix("g")
    data = cleaned(frame.assign(**{"class": ["x"] * 30 + ["y"] * 10}), min_count=10)
    assert features(data) == list(frame.columns[(frame >= 10).sum() >= 10])


def test_floor_and_ceiling():
    frame = table()
    found = cleaned(frame, floor=-1, ceiling=0.5)
    assert np.array_equal(found.values[:4].T, frame[list("abcd")].clip(-1, 0.5))


def test_the_test_set_is_standardised_as_the_training_rows_are():
    train, test = immanqt.prepare(table(), split=0.25)
    new_train, new_test = immanqt.prepare(table(), split=0.25, standardize=True)
    old = pd.Series(train.values[0])
    assert np.allclose(new_train.values[0], (old - old.mean()) / old.std(ddof=0))
    assert np.allclose(new_test.values[0], (test.values[0] - old.mean()) / old.std(ddof=0))


def doses(seed):
    frame = table(seed, 80).drop(columns="class")
    return frame.assign(**{"IC50 (nM)": 10 ** (2 + 1.5 * frame.a)})


def test_a_potency_is_offered_and_makes_the_model():
    raw = cleaned(doses(0), as_target="IC50 (nM)")
    before = immanqt.model(raw, scramble=0)
    assert "orders of magnitude" in " ".join(map(str, before.notices))
    data = cleaned(raw, potency="nM")
    assert np.allclose(data.values[data.column("pIC50")], 7 - 1.5 * doses(0).a)
    after = immanqt.model(data, scramble=0)
    assert before.score < 0.5 < 0.99 < after.score
    assert np.allclose(after.predict(doses(1)).to_frame().observed, 7 - 1.5 * doses(1).a)


def test_a_logarithm_renames_the_target_that_it_changes():
    raw = cleaned(doses(0), as_target="IC50 (nM)")
    assert "log10(IC50 (nM))" in cleaned(raw, log="IC50 (nM)").names
    assert "IC50 (nM)" in cleaned(raw, log="IC50 (nM)", rename_target=False).names


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"floor": 2, "ceiling": 1}, "floor must be under"),
        ({"log": "*", "log_offset": float("inf")}, "log.offset"),
        ({"min_count": 1000}, "every feature"),
        ({"potency": "nM"}, "numeric target"),
    ],
)
def test_bad_steps_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        cleaned(table(), **settings)
