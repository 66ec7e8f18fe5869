"""The benchmark is run by hand, so this keeps its steps working. Nothing here is timed."""

from tests.benchmarks import scripted, tables
from tests.benchmarks.features import USES, write_files


def test_each_job_runs_with_its_exports(tmp_path):
    csv, files = write_files(tables.table("small", True), tmp_path / "small", ["csv"])
    done = []
    for name, step in scripted.api_steps(csv, files, [use for use in USES if use.charts]):
        step()
        done.append(name)
    assert {"rank: chart bins", "validate: reduced to csv"} <= set(done)
    assert (tmp_path / "small" / "out.html").stat().st_size
