"""A model's predictions for the rows of one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.messages import Message, listed, warning
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts
from immanqt.files.frames import to_frame

if TYPE_CHECKING:
    from pandas import DataFrame


@stored(
    "model.predicted",
    "name part ids classes numbers labels guesses leverages distances inside gaps notices",
)
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Predicted:
    """`part` is training, test, repeated (a test row that repeats one of training) or new.

    What was observed is in `numbers` or `labels`. `guesses` are numbers, or rows × `classes` of
    probabilities.
    """

    name: str
    part: str
    ids: tuple[str, ...]
    classes: tuple[str, ...]
    numbers: Floats
    labels: tuple[str, ...]
    guesses: Floats
    leverages: Floats
    distances: Floats | None
    inside: Mask
    gaps: Ints
    notices: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def codes(self) -> Ints:
        """Each row's observed class, or −1 if it has none that the model knows."""
        places = {name: code for code, name in enumerate(self.classes)}
        return np.array([places.get(label, -1) for label in self.labels], np.intp)

    @property
    def observed(self) -> Mask:
        return self.codes >= 0 if self.classes else ~np.isnan(self.numbers)

    def take(self, rows: Mask, part: str) -> "Predicted":
        return replace(
            self,
            part=part,
            ids=tuple(compress(self.ids, rows)),
            numbers=self.numbers[rows],
            labels=tuple(compress(self.labels, rows)),
            guesses=self.guesses[rows],
            leverages=self.leverages[rows],
            distances=None if self.distances is None else self.distances[rows],
            inside=self.inside[rows],
            gaps=self.gaps[rows],
        )

    def shown(self, guesses: Floats) -> Array:
        """The numbers, or the likeliest classes."""
        return texts(self.classes)[guesses.argmax(axis=1)] if self.classes else guesses

    @cached_property
    def table(self) -> Table:
        columns: dict[str, Array] = {
            "id": texts(self.ids),
            "observed": texts(self.labels) if self.classes else self.numbers,
            "predicted": self.shown(self.guesses),
        }
        if self.classes:
            columns |= {f"p_{name}": self.guesses[:, at] for at, name in enumerate(self.classes)}
        else:
            columns["residual"] = self.numbers - self.guesses
        columns["leverage"] = self.leverages
        if self.distances is not None:
            columns["distance"] = self.distances
        return Table({**columns, "in_domain": self.inside, "missing": self.gaps})

    def to_frame(self) -> "DataFrame":
        """What `immanqt predict` prints, as a pandas DataFrame."""
        return to_frame(self.table)

    def remarks(self) -> Sequence[Message]:
        found = [Message("Rows predicted in {name}: {count:,}.", name=self.name, count=len(self))]
        if outside := list(compress(self.ids, ~self.inside)):
            found.append(
                warning(
                    "Outside the applicability domain, and so unreliable ({count:,}): {names}.",
                    count=len(outside),
                    names=listed(outside),
                )
            )
        if holed := int(np.count_nonzero(self.gaps)):
            found.append(
                Message("Rows with a gap in a feature of the model: {count:,}.", count=holed)
            )
        return [*found, *self.notices]
