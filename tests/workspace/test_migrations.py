"""Projects that earlier releases saved. Never rewrite one of these files."""

import json
from pathlib import Path

import pandas as pd
import pytest

from immanqt.analysis.carrying import carried
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.sources import as_dataset
from immanqt.core.stored import SCHEMAS
from immanqt.workspace.archive import VERSION
from immanqt.workspace.project import load_project, save_project

HERE = Path(__file__).parent
PROJECTS = sorted(HERE.glob("*.immanqt"))


def frame(data):
    return pd.DataFrame(data.to_table().columns)


def test_the_keys_are_those_of_this_version():
    """If this fails, the format has changed: see docs/projects.md."""
    keys = {schema.kind: " ".join(sorted(schema.keys.values())) for schema in SCHEMAS.values()}
    assert keys == json.loads((HERE / f"version-{VERSION}.json").read_text())
    assert HERE / f"version-{VERSION}.immanqt" in PROJECTS


@pytest.mark.parametrize("path", PROJECTS, ids=lambda path: path.stem)
def test_a_project_repeats_its_stored_results_even_after_another_save(path, tmp_path):
    save_project(load_project(path), again := tmp_path / "again.immanqt")
    for job, stored in load_project(again).results.items():
        found = JOBS[job].run(stored.datasets, stored.settings).to_frame()
        pd.testing.assert_frame_equal(found, stored.to_frame())


@pytest.fixture(scope="module")
def steps():
    """Logarithm and filling, saved cuts, a ranking, and rankings of two files together."""
    return load_project(HERE / "version-1-steps.immanqt")


def test_version_1_gets_its_fitted_steps(steps):
    one, *_, logged, cut, best, _pooled, _apart = steps.datasets
    raw = frame(one)
    for made in (logged, cut, best):
        pd.testing.assert_frame_equal(frame(carried(as_dataset(raw, None), made)), frame(made))


def test_version_1_s_defaults_are_written_down(steps):
    rank, select, validate = (steps.results[job].settings for job in ("rank", "select", "validate"))
    assert (rank.measures, rank.classes, steps.common.classes) == ("IG,GR,SU", "q3", "q3")
    assert (select.by, select.groups, validate.by) == ("IG", "datasets", "IG")
    assert [data.origin.step.groups for data in steps.datasets[-2:]] == ["datasets", "target"]


def test_version_1_s_warnings_are_still_warnings(steps):
    (doubt,) = [notice for notice in steps.named("doubt").notices if notice.is_warning]
    assert doubt.options == ["target"]
    assert str(doubt).endswith("Choose one with --target.")
