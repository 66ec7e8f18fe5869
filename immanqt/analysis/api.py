"""The functions that `import immanqt` offers. Their options are the jobs' settings."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from immanqt.analysis import prepare as _prepare
from immanqt.analysis.examples import DEFAULT_EXAMPLE, example_path
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.jobs.compare.result import Comparison
from immanqt.analysis.jobs.discretize.contest import SchemeContest
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.model.result import Modelling
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.reduct.contest import MethodContest
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.new_files import as_new_rows
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.result import Result
from immanqt.analysis.sources import as_datasets, with_groups
from immanqt.core.dataset import Dataset
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read

R = TypeVar("R", bound=Result)


def load(path: str | os.PathLike[str], **options: Any) -> Dataset:
    """Read a table. The options are those of `ReadOptions`: `target`, `ignore`, `sheet`..."""
    return read(Path(path), ReadOptions(**options))


def example(name: str = DEFAULT_EXAMPLE, **options: Any) -> Dataset:
    """Read one of the example datasets."""
    return load(example_path(name), **options)


def prepare(data: Any, y: Any = None, **settings: Any) -> list[Dataset]:
    """Join, edit, fill or split; see `PrepareSettings`. Gives one dataset unless it splits."""
    datasets = with_groups(as_datasets(data, y), settings)
    return _prepare.run(datasets, PrepareSettings(**settings))


def rank(data: Any, y: Any = None, **settings: Any) -> Ranking:
    """Rank features. The settings are those of `RankSettings`: `measures`, `bins`, `by`...

    `data` is a dataset, a list of datasets, a DataFrame or a rows × features array, and `y` the
    class or activity of each row. Here and in the other functions, `subject` and `batch` are a
    column's name, "none", or a value for each row.
    """
    return _run(Ranking, as_datasets(data, y), settings)


def compare(data: Any, **settings: Any) -> Comparison:
    """Compare a list of datasets, or the families of one; see `CompareSettings`."""
    return _run(Comparison, as_datasets(data), settings)


def reduct(data: Any, y: Any = None, **settings: Any) -> Reduct | MethodContest:
    """Find a rough-set reduct, judge a subset, or compare the methods; see `ReductSettings`."""
    if settings.get("compare"):
        return _run(MethodContest, as_datasets(data, y), settings)
    return _run(Reduct, as_datasets(data, y), settings)


def discretize(data: Any, y: Any = None, **settings: Any) -> Discretization | SchemeContest:
    """Cut numeric features into intervals, or compare schemes; see `DiscretizeSettings`."""
    if settings.get("compare"):
        return _run(SchemeContest, as_datasets(data, y), settings)
    return _run(Discretization, as_datasets(data, y), settings)


def select(data: Any, y: Any = None, **settings: Any) -> Selection:
    """Choose features without redundancy; see `SelectSettings`."""
    return _run(Selection, as_datasets(data, y), settings)


def validate(data: Any, y: Any = None, *, test: Any = None, **settings: Any) -> Validation:
    """Cross-validate a ranking or a subset method; see `ValidateSettings`.

    `test` is an external test set: a dataset, or a pair (X, y).
    """
    return _run_with_test(Validation, as_datasets(data, y), test, settings)


def model(data: Any, y: Any = None, *, test: Any = None, **settings: Any) -> Modelling:
    """Build and judge an equation or a classifier; see `ModelSettings`. `test` is as above."""
    return _run_with_test(Modelling, as_datasets(data, y), test, settings)


def _run_with_test(
    kind: type[R], datasets: list[Dataset], test: Any, settings: dict[str, Any]
) -> R:
    pair = test if isinstance(test, tuple) else (test, None)
    tests = [] if test is None else [as_new_rows(pair[0], pair[1], datasets[0])]
    return _run(kind, datasets, {"last_is_test": bool(tests), **settings}, tests)


def _run(
    kind: type[R], datasets: list[Dataset], settings: dict[str, Any], tests: Sequence[Dataset] = ()
) -> R:
    job = JOBS[kind.job]
    datasets = [*with_groups(datasets, settings), *tests]
    result = job.run(datasets, job.settings(**settings))
    assert isinstance(result, kind)
    return result
