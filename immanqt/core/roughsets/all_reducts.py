"""Every reduct, the shortest first.

The least sets that meet the demands known so far are listed (Murakami and Uno's MMCS), up to a
length that grows. One that suffices on the table is a reduct, and one that fails brings new
demands. When none fails, no reduct of that length is missing.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from immanqt.core.roughsets.demands import as_bits, set_bits, unmet_demands
from immanqt.core.roughsets.relation import Relation
from immanqt.core.task import OutOfTime, Task

MOST_REDUCTS = 1000
_FAILURES = 8  # before the listing starts again with what they taught


def all_reducts(
    relation: Relation, core: list[int], seconds: float, task: Task
) -> tuple[list[list[int]], bool]:
    """The reducts that were found, and whether they are all that there are."""
    listing, complete, length = _Listing(relation, core, task.within(seconds)), False, 0
    with suppress(OutOfTime):
        while not complete and len(listing.found) <= MOST_REDUCTS:
            task.report(len(listing.found) / MOST_REDUCTS)
            complete, length = listing.ends_at(length), length + 1
    reducts = [sorted([*core, *set_bits(bits)]) for bits in listing.found]
    return sorted(reducts, key=lambda reduct: (len(reduct), reduct))[:MOST_REDUCTS], complete


class _Listing:
    """A set of features beyond the core, or of demands, is the bits of an integer."""

    def __init__(self, relation: Relation, core: list[int], task: Task) -> None:
        self.relation, self.base = relation, relation.start.refined(core)
        self.task = task
        self.found: set[int] = set()
        self.known = np.zeros((0, relation.width), bool)
        self.demands: list[int] = []
        self.meets = [0] * relation.width  # the demands that each feature meets
        self.longer = False

    def ends_at(self, length: int) -> bool:
        """Find every reduct of up to this length, and say whether there can be no longer one."""
        while True:
            self.longer, new = False, []
            everything = (1 << self.relation.width) - 1
            for bits in self._least_sets(0, everything, (1 << len(self.demands)) - 1, [], length):
                if bits in self.found:
                    continue
                if not self.relation.suffices(left := self.base.refined(list(set_bits(bits)))):
                    new.append(unmet_demands(self.relation, left)[0])
                else:
                    self.found.add(bits)
                if len(self.found) > MOST_REDUCTS:
                    return False
                if len(new) == _FAILURES:
                    break
            if not new:
                return not self.longer
            rows = {as_bits(row): row for row in np.vstack([self.known, *new])}
            self.demands = sorted(rows, key=int.bit_count)
            self.known = np.array([rows[bits] for bits in self.demands])
            self.meets = list(map(as_bits, self.known.T))

    def _least_sets(
        self, chosen: int, allowed: int, unmet: int, own: list[int], room: int
    ) -> Iterator[int]:
        """`own` has, for each chosen feature, the demands that it alone meets."""
        self.task.check()
        if not unmet:
            yield chosen
            return
        options = self.demands[(unmet & -unmet).bit_length() - 1] & allowed
        if not room:
            self.longer |= bool(options)
            return
        for feature in set_bits(options):
            allowed ^= 1 << feature
            missed = ~self.meets[feature]
            if all(kept := [demands & missed for demands in own]):
                kept.append(unmet & ~missed)
                yield from self._least_sets(
                    chosen | 1 << feature, allowed, unmet & missed, kept, room - 1
                )
