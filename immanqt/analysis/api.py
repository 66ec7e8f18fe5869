"""The functions that `import immanqt` offers. Their options are the jobs' settings."""

import os
from pathlib import Path
from typing import Any

from immanqt.analysis import prepare as _prepare
from immanqt.analysis.examples import DEFAULT_EXAMPLE, example_path
from immanqt.analysis.jobs.compare import run as _compare
from immanqt.analysis.jobs.compare.result import Comparison
from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.analysis.jobs.discretize import run as _discretize
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.rank import run as _rank
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.reduct import run as _reduct
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.jobs.select import run as _subsets
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.jobs.validate import run as _validate
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.prepare import PrepareSettings
from immanqt.analysis.sources import as_datasets
from immanqt.core.dataset import Dataset
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read


def load(path: str | os.PathLike[str], **options: Any) -> Dataset:
    """Read a table. The options are those of `ReadOptions`: `target`, `ignore`, `sheet`..."""
    return read(Path(path), ReadOptions(**options))


def example(name: str = DEFAULT_EXAMPLE, **options: Any) -> Dataset:
    """Read one of the example datasets."""
    return load(example_path(name), **options)


def prepare(data: Any, y: Any = None, **settings: Any) -> list[Dataset]:
    """Join, edit, fill or split; see `PrepareSettings`. Gives one dataset unless it splits."""
    return _prepare.run(as_datasets(data, y), PrepareSettings(**settings))


def rank(data: Any, y: Any = None, **settings: Any) -> Ranking:
    """Rank features. The settings are those of `RankSettings`: `measures`, `bins`, `by`...

    `data` is a dataset, a list of datasets, a DataFrame or a rows × features array, and `y` the
    class or activity of each row.
    """
    return _rank.run(as_datasets(data, y), RankSettings(**settings))


def compare(data: Any, **settings: Any) -> Comparison:
    """Compare a list of datasets, or the families of one; see `CompareSettings`."""
    return _compare.run(as_datasets(data), CompareSettings(**settings))


def reduct(data: Any, y: Any = None, **settings: Any) -> Reduct:
    """Find a rough-set reduct, or judge a chosen subset; see `ReductSettings`."""
    return _reduct.run(as_datasets(data, y), ReductSettings(**settings))


def discretize(data: Any, y: Any = None, **settings: Any) -> Discretization:
    """Cut numeric features into intervals; see `DiscretizeSettings`."""
    return _discretize.run(as_datasets(data, y), DiscretizeSettings(**settings))


def select(data: Any, y: Any = None, **settings: Any) -> Selection:
    """Choose features without redundancy; see `SelectSettings`."""
    return _subsets.run(as_datasets(data, y), SelectSettings(**settings))


def validate(data: Any, y: Any = None, *, test: Any = None, **settings: Any) -> Validation:
    """Cross-validate a ranking or a subset method; see `ValidateSettings`.

    `test` is an external test set: a dataset, or a pair (X, y).
    """
    tests = (
        [] if test is None else as_datasets(*test) if isinstance(test, tuple) else as_datasets(test)
    )
    return _validate.run(
        as_datasets(data, y) + tests, ValidateSettings(**{"last_is_test": bool(tests), **settings})
    )
