"""What the settings say about features by name: their costs, and a subset to judge."""

import numpy as np

from immanqt.analysis.feature_lists import read_feature_list
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.arrays import Floats
from immanqt.core.classes import parse_number
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, listed

_HEADINGS = ("cost", "costs", "coste", "costo", "price", "precio")
_COSTS = 1e-100, 1e100  # sums and ratios of these stay finite


def costs_of(
    settings: ReductSettings, data: Dataset, names: tuple[str, ...]
) -> tuple[Floats, list[Message]]:
    """The cost of each named feature. One typed in overrides the file's."""
    given, notices = (
        read_feature_list(settings.costs, data, _HEADINGS) if settings.costs else ({}, [])
    )
    for item in settings.cost:
        name, _, text = item.rpartition("=")
        if not name.strip():
            raise InputError("Write a cost as NAME=X, not “{text}”.", text=item)
        given[_known(name, data)] = text
    costs = {name: _cost(name, text) for name, text in given.items()}
    if costs and (free := [name for name in names if name not in costs]):
        notices.append(
            Message(
                "Features with no cost given, which cost 1: {count:,} ({names}).",
                count=len(free),
                names=listed(free),
            )
        )
    return np.array([costs.get(name, 1.0) for name in names]), notices


def subset_of(settings: ReductSettings, data: Dataset, names: tuple[str, ...]) -> list[int]:
    """The places among `names` of the features to judge, without repeats."""
    places = {name: place for place, name in enumerate(names)}
    picked = dict.fromkeys(_known(name, data) for name in settings.feature)
    if others := [name for name in picked if name not in places]:
        raise InputError("Not a feature, or set aside: {names}.", names=listed(others))
    return [places[name] for name in picked]


def _known(name: str, data: Dataset) -> str:
    return data.names[data.column(name if name in data.positions else name.strip())]


def _cost(name: str, text: str) -> float:
    try:
        cost = parse_number(text)
    except InputError:
        cost = 0.0
    if cost <= 0:
        raise InputError(
            "The cost of {name} must be a positive number, not “{text}”.",
            name=name,
            text=text.strip(),
        )
    if not _COSTS[0] <= cost <= _COSTS[1]:
        raise InputError(
            "The cost of {name} must be between {least:g} and {most:g}.",
            name=name,
            least=_COSTS[0],
            most=_COSTS[1],
        )
    return cost
