"""One job on one table, for us and for a peer."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from . import agreement, rivals, tables
from .timing import best, failure, header, number, peak, row, verdict


@dataclass(frozen=True)
class Race:
    job: str
    table: str
    ours: Callable  # of a dataset, or of an array and its classes
    peer: str
    theirs: Callable  # of a table
    goal: float | None  # for the peer's time over ours
    check: Callable | None = agreement.scores
    part: tuple = ()  # the features, and perhaps the rows, that a slow peer gets
    raw: bool = False  # whether we start from an array of rows

    def __call__(self, quick):
        """Our seconds, the peer's, our peak bytes and remarks."""
        table = tables.table(self.table, quick)
        part = table.first(*self.part) if self.part else table
        theirs, answer = self.theirs(part)
        work, setup = self.ours, table.load
        if self.raw:
            array, labels = np.ascontiguousarray(table.x), table.labels
            work, setup = (lambda x: self.ours(x, labels)), lambda: array
        ours, result = best(work, setup)
        remarks = []
        if self.check:
            result = work(part.load()) if self.part else result
            remarks.append(self.check(part, result, answer))
        if self.peer == "praznik" and remarks and not remarks[0].startswith(("agree", "the same")):
            alike = rivals.in_praznik_bins(table)
            remarks.append(f"in its bins: {self.check(alike, self.ours(alike.load()), answer)}")
        if self.part:
            remarks.append("peer scaled from {:,} × {:,}".format(*part.x.shape))
        memory = peak(work, setup()) if ours < 5 else None
        return ours, theirs * table.x.size / part.x.size, memory, "; ".join(remarks)


def report(races, wanted, quick):
    """A row for each race, and then each job's worst and best."""
    ratios = defaultdict(list)
    header(
        *("Job", "Table", "Peer", "Ours (s)", "Peer (s)", "Ratio", "Goal", "Met"),
        *("Our peak (MB)", "Answers"),
    )
    for race in races:
        names = race.job, race.table, race.peer
        if not wanted(" ".join(names)):
            continue
        try:
            ours, theirs, memory, remarks = race(quick)
        except Exception as error:  # one broken row must not cost the others
            row(*names, *[""] * 6, failure(error))
            continue
        ratio = theirs / ours
        ratios[race.job, race.peer].append((ratio, race.table))
        goal = (f"{race.goal:.4g}×", verdict(ratio >= race.goal)) if race.goal else ("", "")
        megabytes = f"{memory / 1e6:,.0f}" if memory else ""
        row(*names, number(ours), number(theirs), f"{number(ratio)}×", *goal, megabytes, remarks)
    header("Job", "Peer", "Worst", "Best")
    for names, found in ratios.items():
        row(*names, *(f"{number(ratio)}× ({table})" for ratio, table in (min(found), max(found))))
