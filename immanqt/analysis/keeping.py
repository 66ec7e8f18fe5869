"""A new dataset of some of a result's features."""

from collections.abc import Sequence
from dataclasses import replace

from immanqt.analysis import prepare
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
from immanqt.core.messages import _


def kept(result: Result, selected: Sequence[str]) -> Dataset:
    """All its features, unless some are selected. The top of a ranking is one that folds repeat."""
    if not selected or set(selected) == set(result.features):
        return result.reduced()
    if isinstance(result, Ranking) and set(selected) == set(result.first(len(selected))):
        settings = replace(result.settings, best=len(selected), worst=None)
        return replace(result, settings=settings).reduced()
    (data,) = prepare.run([result.reduced()], PrepareSettings(keep=tuple(selected)))
    return replace(data, name=f"{result.datasets[0].name} ({_('picked')} {len(selected)})")
