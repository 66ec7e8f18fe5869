"""The classes that supervised work tells apart."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.binning.codes import fit_cuts
from immanqt.core.binning.cuts import Cuts
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.block import Block
from immanqt.core.dataset import Dataset
from immanqt.core.ids import folded
from immanqt.core.messages import Flag, InputError, Message, listed, warning
from immanqt.core.stored import stored
from immanqt.core.table import number_text

MOST_DISCRETE_VALUES = 10
_MOST_CODES = 50
MOST_CLASSES = 1000
SMALL_CLASS = 5
DEFAULT_CLASSES = "q3"
_NEGATIVE = re.compile(
    r"inactiv.*|(non?|not|sin)(\b|_).*|non[a-z]{4,}|neg.*|false|control.*|ctrl?|normal|healthy|sano"
    r"|benign.*|decoys?|wt|wild.?type|untreated|placebo|vehicle|absent|low|baj[ao]|n|.*-"
    r"|mock|sham|ctl|hc|nc"
)


@stored("classes", "codes names numbers continuous")
@dataclass(frozen=True, eq=False)
class Classes:
    """Each row's class, or −1 for none. `numbers` is the uncut target, where it is numeric."""

    codes: Ints
    names: tuple[str, ...]
    numbers: Floats | None = None
    continuous: bool = False  # whether the numbers are what counts, and the classes a stand-in

    @property
    def count(self) -> int:
        return len(self.names)

    @cached_property
    def labelled(self) -> Mask:
        return self.codes >= 0

    @cached_property
    def complete(self) -> bool:
        return bool(self.labelled.all())

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.codes + 1, minlength=self.count + 1)[1:]

    @property
    def later(self) -> int:
        """Of two classes, the later in the alphabet or in value."""
        return 1 if self.numbers is not None else self.names.index(max(self.names))

    @property
    def positive(self) -> int:
        """Of two classes, the case and not the control."""
        if self.numbers is not None:
            return self.later
        return self.names.index((names := sorted(self.names))[usual_positive(names)])

    def memberships(self) -> Floats:
        """Rows × classes: 1 where the row is of the class."""
        return np.equal.outer(self.codes, np.arange(self.count)).astype(float)

    def take(self, rows: Ints | Mask) -> "Classes":
        numbers = None if self.numbers is None else self.numbers[rows]
        return replace(self, codes=self.codes[rows], numbers=numbers)

    def occupied(self) -> "Classes":
        """Without the classes that have no row."""
        kept = self.sizes > 0
        if kept.all():
            return self
        codes = np.append(kept.cumsum() - 1, -1)[self.codes]
        return replace(self, codes=codes, names=tuple(self.names[k] for k in np.flatnonzero(kept)))

    def sizes_text(self) -> str:
        pairs = zip(self.names, self.sizes, strict=True)
        return listed((f"{name} ({size})" for name, size in pairs), 12)

    def notices(self) -> list[Message]:
        notices = [Message("Classes: {sizes}.", sizes=self.sizes_text())]
        if unlabelled := int(np.sum(~self.labelled)):
            notices.append(
                Message(
                    "Unlabelled rows, left out of supervised work: {count:,}.", count=unlabelled
                )
            )
        if small := [self.names[k] for k in np.flatnonzero(self.sizes < SMALL_CLASS)]:
            notices.append(
                warning(
                    "Classes with fewer than {least} rows make scores unreliable: {names}.",
                    least=SMALL_CLASS,
                    names=listed(small),
                )
            )
        return notices


def usual_positive(names: Sequence[str]) -> int:
    """Of two names in order, the later, unless only that one is named like a control."""
    plain = list(map(folded, names))
    first, second = (
        bool(_NEGATIVE.fullmatch(name) or re.fullmatch(rf"(non?|un|in)\W?{re.escape(other)}", name))
        for name, other in (plain, plain[::-1])
    )
    return int(first or not second)


def classes_of(data: Dataset, rule: str = "", training: Mask | None = None) -> Classes:
    """The target's classes. `rule` cuts a numeric target: a scheme, or thresholds like `>=5;7`.

    A scheme is fitted to the `training` rows alone, if they are given.
    """
    if data.target is None:
        raise InputError(
            "{dataset} has no target. Choose the column that holds the class or the activity "
            "({option}).",
            option=Flag("target"),
            dataset=data.name,
        )
    name = data.names[data.target]
    if data.target in data.categories:
        if rule.strip() not in ("", "raw"):
            raise InputError("The target {name} is not numeric, so it cannot be cut.", name=name)
        classes = Classes(data.codes(data.target), data.categories[data.target]).occupied()
    else:
        classes = _numeric_classes(data, data.target, rule.strip(), training).occupied()
    if not classes.count:
        raise InputError("The target {name} has no values.", name=name)
    if classes.count == 1:
        raise InputError(
            "The target {name} has only one class ({value}); at least two are needed.",
            name=name,
            value=classes.names[0],
        )
    if classes.count > MOST_CLASSES:
        raise InputError(
            "The target {name} has {count:,} classes; the limit is {limit:,}.",
            name=name,
            count=classes.count,
            limit=MOST_CLASSES,
        )
    return classes


def labelled_part(data: Dataset, classes: Classes) -> tuple[Dataset, Classes]:
    """Only the rows that have a class."""
    if classes.complete:
        return data, classes
    return data.take_rows(classes.labelled), classes.take(classes.labelled)


def is_continuous(data: Dataset, rule: str = "") -> bool:
    """Whether the target is a number with too many values to be a class.

    Unless a `rule` is to cut them, whole numbers that count up from 0 or 1 are codes of classes,
    provided that they do not thin out as counts and ages do.
    """
    if data.target is None or data.target in data.categories:
        return False
    values = data.values[data.target]
    distinct, sizes = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(distinct) <= MOST_DISCRETE_VALUES:
        return False
    whole = distinct[0] in (0, 1) and (distinct == distinct.round()).all()
    coded = whole and distinct[-1] <= min(_MOST_CODES, 1.2 * len(distinct)) and sizes.mean() >= 3
    named = data.names[data.target].lower() in ("class", "clase", "label", "labels")
    from_file = any(origin.path for origin in data.origins())  # a program's y is always "class"
    even = sizes[[0, 1, -2, -1]].min() >= max(2, sizes.mean() / 4)
    return bool(rule) or not (coded and (even or (named and from_file)))


def parse_number(text: str) -> float:
    """A finite number, written with either decimal mark."""
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError("“{text}” is not a number.", text=text.strip())
    return number


def parse_cuts(text: str, closed: str) -> Cuts:
    """Cuts separated by semicolons, so that a comma can be a decimal mark."""
    return Cuts(tuple(sorted({parse_number(p) for p in text.split(";") if p.strip()})), closed)


def _distinct(values: Floats) -> Floats:
    ordered = np.sort(values[~np.isnan(values)])
    return np.append(ordered[:1], ordered[1:][ordered[1:] > ordered[:-1]])


def _numeric_classes(data: Dataset, target: int, rule: str, training: Mask | None) -> Classes:
    values = data.values[target]
    distinct = _distinct(values)
    if rule == "raw" or (not rule and not is_continuous(data)) or not distinct.size:
        codes = Cuts(tuple(distinct.tolist())).apply(values)
        return Classes(codes, tuple(map(number_text, distinct)), values)
    cuts = class_cuts(values if training is None else values[training], rule)
    return Classes(cuts.apply(values), tuple(cuts.labels()), values, continuous=not rule)


def class_cuts(values: Floats, rule: str) -> Cuts:
    """Where a rule cuts a numeric target."""
    if sign := re.match(r">=|≥|>", rule):
        return parse_cuts(rule.replace(sign[0], ""), "right" if sign[0] == ">" else "left")
    scheme = parse_scheme(rule or DEFAULT_CLASSES)
    if (scheme.bins(len(values)) or 0) > MOST_CLASSES:
        raise InputError("A target is cut into {limit:,} classes at most.", limit=MOST_CLASSES)
    return fit_cuts(Block.of(values[None, ~np.isnan(values)]), scheme)
