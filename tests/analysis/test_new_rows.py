"""What was done to a training set is done to a test set, and to any new rows."""

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from tests import oracle


def raw(seed, rows=40):
    """`signal` is about 1,000 in one class and 100,000 in the other."""
    rng, y = np.random.default_rng(seed), np.arange(rows) % 2
    values = 10 ** rng.normal(3 + 2 * np.c_[y, 0 * y, 0 * y], 0.2)
    frame = pd.DataFrame(values, columns=["signal", "a", "b"])
    return frame.assign(**{"class": np.array(["low", "high"])[y]})


def score(train, test):
    return immanqt.validate(train, test=test, repeats=1).to_frame()["test"][0]


def test_a_raw_test_file_gets_the_logarithm():
    (logged,) = immanqt.prepare(raw(0), log="*")
    assert score(logged, raw(1)) == 1


def test_a_raw_test_file_gets_the_cuts():
    assert score(immanqt.discretize(raw(0), bins="caim").reduced(), raw(1)) == 1


def prepared(data, **settings):
    return immanqt.prepare(data, **settings)[0]


def frame(data):
    return pd.DataFrame(data.to_table().columns)


def test_a_test_set_that_had_the_same_steps_does_not_get_them_twice():
    train = immanqt.discretize(prepared(raw(0), log="*"), bins="caim").reduced()
    logged = prepared(raw(1), log="*")
    applied = immanqt.rank(train).apply(raw(1))
    for test in (logged, immanqt.discretize(logged, bins="q5").reduced(), applied):
        assert score(train, test) == 1


def test_a_step_that_only_the_test_set_needed_stays():
    logged_at_source = frame(prepared(raw(0), log="*"))
    assert score(prepared(logged_at_source, missing="mean"), prepared(raw(1), log="*")) == 1


def test_steps_before_and_after_a_split_are_each_done_once():
    train, test = immanqt.prepare(prepared(raw(0), log="signal"), split=0.5)
    found = immanqt.rank(prepared(train, log=["signal", "a"])).apply(test)
    expected = frame(test).assign(a=lambda t: np.log10(t.a), signal=lambda t: np.log10(t.signal))
    pd.testing.assert_frame_equal(frame(found), expected[list(found.names)])


def test_new_rows_get_the_training_set_s_fillings_and_categories():
    train = pd.DataFrame({"x": [1, 2, 3, 10], "kind": list("abbb"), "class": list("uuvv")})
    new = pd.DataFrame({"name": list("pqr"), "kind": ["c", None, "c"], "x": [np.nan, 7, 7]})
    found = immanqt.rank(train, missing="mean", measures="IG").apply(new)
    assert frame(found).to_dict("list") == {
        "name": list("pqr"),
        "x": [4, 7, 7],
        "kind": list("cbc"),
    }
    assert found.categories[found.column("kind")] == ("a", "b", "c")


@pytest.mark.parametrize(
    ("job", "settings"),
    [
        (immanqt.rank, {"best": 3}),
        (immanqt.select, {"k": 3}),
        (immanqt.reduct, {"bins": 10}),
        (immanqt.discretize, {"bins": "mdl", "codes": True}),
        (immanqt.validate, {"repeats": 1}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_any_result_applied_to_its_own_raw_rows_gives_its_reduced_dataset(job, settings, seed):
    x, y = oracle.random_table(seed, rows=60)
    x += 5 * y[:, None]
    filled = prepared(np.abs(x), log="X[12]", log_offset=1, missing="median")
    top = immanqt.rank(filled, y, measures="SE", best=5).reduced()
    result = job(top, **settings)
    pd.testing.assert_frame_equal(frame(result.apply(np.abs(x), y)), frame(result.reduced()))
    assert result.apply(np.abs(x)).target is None


def test_only_the_chosen_features_are_needed():
    result = immanqt.rank(prepared(raw(0), log="*"), best=1)
    assert result.apply(pd.DataFrame({"signal": [10.0, 100]})).values.tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (raw(1).drop(columns="signal"), "lacks signal"),
        (raw(1).assign(signal=-1.5), "data: The logarithm needs positive"),
        (raw(1).assign(signal=list("uv") * 20), "numeric in only one"),
    ],
)
def test_rows_that_cannot_be_prepared_are_refused(new, cause):
    with pytest.raises(InputError, match=cause):
        immanqt.rank(prepared(raw(0), log="*"), best=1).apply(new)


def test_the_steps_of_joined_tables_carry_over_only_where_they_agree():
    one, other = prepared(raw(0), log="*"), prepared(raw(2), log="*")
    assert score(prepared([one, other]), raw(1)) == 1
    with pytest.raises(InputError, match="prepared in different ways"):
        score(prepared([one, frame(other)]), raw(1))


def test_parts_of_one_table_are_not_doubled_in_a_fold():
    parts = immanqt.prepare(immanqt.rank(raw(0), best=2).reduced(), split_by_class=True)
    result = immanqt.validate(parts, groups="datasets", repeats=1)
    assert result.to_frame()["balanced_accuracy"][0] == 1


def test_the_test_set_s_other_target_is_not_taken_for_the_chosen_one():
    train = prepared(raw(0).assign(other=list("xxyy") * 10), as_target="other")
    with pytest.raises(InputError, match="has no column other"):
        score(train, raw(1))


def potencies(seed, name="IC50"):
    return raw(seed).drop(columns="class").assign(**{name: lambda t: t.signal / 7})


def q2(train, test):
    return immanqt.validate(train, test=test, repeats=1).to_frame()["q2_test"][0]


def test_a_logged_target_carries_over_under_any_name():
    train, new = prepared(potencies(0), log=["*", "IC50"]), potencies(1)
    assert q2(train, potencies(1, "ic50")) > 0.99
    assert q2(train, (new.drop(columns="IC50"), new.IC50.to_numpy())) > 0.99


def test_the_test_set_s_own_steps_never_touch_what_turns_out_to_be_the_target():
    train = prepared(prepared(potencies(0, "y"), as_target="y"), log="*")
    new = potencies(1, "y")
    assert q2(train, prepared(new, log="*")) == q2(train, new)
    filled = prepared(new.assign(y=new.y.where(new.index > 0)), missing="mean")
    applied = immanqt.rank(train).apply(filled)
    assert np.isnan(applied.values[applied.target, 0])
    assert "a step of its own" in str(applied.notices[0])


def test_a_bad_value_in_a_feature_that_was_not_chosen_does_no_harm():
    train, new = prepared(raw(0), log="*"), raw(1).assign(b=0.0)
    assert immanqt.rank(train, best=1).apply(new).names == ("signal", "class")
    assert score(immanqt.rank(train, best=1).reduced(), new) == 1


def test_a_path_is_read_as_the_training_file_was_and_an_array_must_be_as_wide(tmp_path):
    (tmp_path / "t.csv").write_text("x,class\n1,u\n3,v\n-999,v\n")
    (tmp_path / "new.csv").write_text("x,z\n-999,1\n5,2\n")
    result = immanqt.rank(immanqt.load(tmp_path / "t.csv", na="-999"), missing="mean")
    assert result.apply(tmp_path / "new.csv").values.tolist() == [[2, 5]]
    with pytest.raises(InputError, match="cannot be matched"):
        immanqt.rank(np.eye(4), best=1).apply(np.eye(3))
