import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

import immanqt
from immanqt import InputError
from immanqt.analysis.describing import SETTING_NAMES, UNSAID
from immanqt.analysis.job import JOBS
from immanqt.analysis.overlap import list_in, marked_in, overlap_p, side_by_side
from immanqt.core.settings import fields_of

CLASSES = np.arange(60) % 2
FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 50))).add_prefix("g")
FRAME.iloc[:, :5] += 3 * CLASSES[:, None]


@pytest.mark.parametrize("seed", range(20))
def test_p_is_the_hypergeometric_tail(seed):
    rng = np.random.default_rng(seed)
    total = int(rng.integers(2, 20_000))
    one, other = map(int, rng.integers(1, min(total, 300), 2))
    shared = int(rng.integers(0, min(one, other) + 1))
    expected = hypergeom.sf(shared - 1, total, one, other)
    assert overlap_p(shared, one, other, total) == pytest.approx(expected, rel=1e-6, abs=1e-300)


@pytest.mark.parametrize("separator", ["\n", ", ", " ", ";"])
def test_a_list_is_marked_and_its_overlap_told(separator):
    result = immanqt.rank(FRAME, CLASSES)
    found = marked_in(result, separator.join(["g0", "G1", "g2", "g40", "g41", "absent"]))
    assert set(result.to_frame().feature[found.rows]) == {"g0", "g1", "g2", "g40", "g41"}
    overlap, absent = map(str, found.remarks)
    assert "in the top 5: 3" in overlap and f"p = {hypergeom.sf(2, 50, 5, 5):.2g}" in overlap
    assert "absent" in absent


def test_a_file_s_column_of_names_is_found(tmp_path):
    result, path = immanqt.rank(FRAME, CLASSES), tmp_path / "list.csv"
    path.write_text("weight,gene\n0.5,g3\n0.2,g9\n")
    assert list_in(path, result).split() == ["g3", "g9"]
    path.write_text("gene\nnone\n")
    with pytest.raises(InputError, match="names none"):
        list_in(path, result)


def test_runs_side_by_side():
    runs = [(by, immanqt.rank(FRAME, CLASSES, measures=by)) for by in ("EV", "ANOVA")]
    ranks, overlaps = side_by_side(runs, 5)
    assert (
        list(ranks.columns["feature"][np.argsort(ranks.columns["EV"])]) == runs[0][1].features[:5]
    )
    assert list(overlaps.columns["shared"]) == [5]
    assert overlaps.columns["p"][0] == pytest.approx(hypergeom.sf(4, 50, 5, 5))


@pytest.mark.parametrize("kind", [job.settings for job in JOBS.values()])
def test_every_setting_has_a_name_for_people(kind):
    assert not {field.name for field in fields_of(kind)} - {*SETTING_NAMES, *UNSAID}
