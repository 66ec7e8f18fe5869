"""Files as other people's tools wrote them."""

import csv
import shlex

import numpy as np
import pytest

from immanqt.core.messages import InputError
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read


def options_of(text, folder):
    words = iter(shlex.split(text))
    values = {"ignore": []}
    for word in words:
        name = word.removeprefix("--").replace("-", "_")
        if name == "ignore":
            values[name].append(next(words))
        else:
            values[name] = name == "features_in_rows" or next(words).format(
                data=folder, here=folder
            )
    return ReadOptions(**values)


def entropy(values, nominal):
    values = values[~np.isnan(values)]
    if not nominal and np.ptp(values):
        values = np.minimum(((values - values.min()) / np.ptp(values) * 10 + 1e-9).astype(int), 9)
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return -(shares * np.log2(shares)).sum()


def test_every_file_reads_as_expected(public_data, subtests):
    lines = (public_data / "expected/files.tsv").read_text().splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        with subtests.test(row["file"]):
            data = read(public_data / row["file"], options_of(row["options"], public_data))
            missing = data.summary.missing
            target = "" if data.target is None else data.names[data.target]
            assert (target, data.rows, len(data.features), missing[data.features].sum()) == (
                row["target"],
                *(int(row[key]) for key in ("rows", "features", "missing")),
            )
            scored = [c for c in data.features if 2 * missing[c] <= data.rows]
            assert len(scored) == int(row["scored"])
            mean = np.mean([entropy(data.values[c], data.nominal[c]) for c in scored])
            assert mean == pytest.approx(float(row["mean_SE@10"]), rel=1e-3)


def test_every_small_case_reads_as_expected(public_data, subtests):
    folder = public_data / "cases"
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        with subtests.test(f"{row['file']} {row['options']}"):
            try:
                data = read(folder / row["file"], options_of(row["options"], folder))
            except InputError as error:
                assert (row["says"] or "stray cell at") in str(error)
                assert not row["rows"] or "refused" in row["why"]
                continue
            target = "none" if data.target is None else data.names[data.target]
            found = {"rows": str(data.rows), "features": str(len(data.features)), "target": target}
            assert {key: row[key] or value for key, value in found.items()} == found
            said = " ".join(map(str, data.notices))
            assert row["says"] in said or row["says"] in ("DataWarrior", "mwTab")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dragonx_all_rows_failed.dragon", "no values"),
        ("mordred_error_strings.csv", "Line 5 is cut short"),
    ],
)
def test_broken_files_say_why(public_data, name, message):
    with pytest.raises(InputError, match=message):
        read(public_data / "wild" / name)


def test_uci_files_declare_their_targets(public_data):
    for path in [*public_data.glob("uci/*.arff"), *public_data.glob("uci/*.tab")]:
        data = read(path)
        assert data.target is not None, path.name
        assert path.suffix != ".tab" or data.nominal.all()
    assert "name" not in read(public_data / "uci/hayes-roth_learn.tab").names
