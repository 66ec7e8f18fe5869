"""Us against the fastest peer, on the same table in the same run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

import immanqt
from immanqt.analysis.inputs import gather
from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.codes import encode_table
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.roughsets.equivalence import Equivalence
from immanqt.core.roughsets.reducts import greedy
from immanqt.core.task import SILENT

from . import agreement, processes, rivals, tables
from .rivals import package, praznik, weka
from .timing import best, failure, header, number, peak, row, verdict

STATED = ("genes", "descriptors", "tall")
COMPLETE = (*STATED, "correlated", "van 't Veer")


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
    order: str = ""  # "C" or "F" starts us from an array

    def __call__(self, quick):
        """Our seconds, the peer's, our peak bytes and remarks."""
        table = tables.table(self.table, quick)
        part = table.first(*self.part) if self.part else table
        theirs, answer = self.theirs(part)
        work, setup = self.ours, table.load
        if self.order:
            array, labels = np.asarray(table.x, order=self.order), table.labels
            work, setup = (lambda x: self.ours(x, labels)), lambda: array
        ours, result = best(work, setup)
        remarks = []
        if self.check:
            result = work(part.load()) if self.part else result
            remarks.append(self.check(part, result, answer))
        if self.peer == "praznik" and not remarks[0].startswith(("agree", "the same")):
            alike = rivals.in_praznik_bins(table)
            remarks.append(f"in its bins: {self.check(alike, self.ours(alike.load()), answer)}")
        if self.part:
            remarks.append("peer scaled from {:,} × {:,}".format(*part.x.shape))
        return ours, theirs * table.x.size / part.x.size, peak(work, setup()), "; ".join(remarks)


def rank(criterion):
    return lambda *data: immanqt.rank(*data, measures=criterion).table


def select(method, k=50):
    return lambda data: immanqt.select(data, method=method, k=k, bins=10).features


def discretize(scheme):
    return partial(immanqt.discretize, bins=scheme)


def greedy_reduct(data):
    given = gather([data], DataSettings(), supervised=True)
    codes = encode_table(data, given.features, parse_scheme("raw"), None, SILENT)
    return greedy(Equivalence(given.classes, SILENT, codes))


def counting():
    for key in ("SE", "IG"):
        for table in COMPLETE:
            yield Race(f"{key}, 10 bins", table, rank(f"{key}@10"), "praznik", praznik(key), 2)
    ig, theirs = rank("IG@10"), praznik("IG")
    yield Race(
        "IG, 10 bins", "gaps", ig, "praznik, gaps filled", lambda t: theirs(t.filled()), 2, None
    )
    for table in STATED:
        for order in "CF":
            job = f"IG from an array, {order} order"
            yield Race(job, table, ig, "praznik", theirs, None, order=order)
    for table in STATED:
        yield Race("IG, 10 bins", table, ig, "Weka", weka("IG"), None)


def cutting():
    mdl, caim = rank("IG@mdl-weka"), discretize("caim")
    for table in ("genes", "descriptors", "correlated", "van 't Veer"):
        yield Race("IG with MDL", table, mdl, "Weka", weka("MDL"), 3)
    yield Race("IG with MDL", "tall", mdl, "Weka", weka("MDL"), 8, part=(10,))
    for table, part in zip(STATED, [(200,), (12,), (2, 2000)], strict=True):
        yield Race("CAIM", table, caim, "caimcaim", package("caim"), 500, agreement.cuts, part)
    for scheme in ("caim", "mdl"):
        ours = discretize(scheme)
        yield Race(f"{scheme.upper()} cuts", STATED[1], ours, "argsort", rivals.argsort, 0.25, None)


def selecting():
    for job in ("mRMR", "JMI", "CMIM"):
        ours, theirs = select(job.lower()), praznik(job.lower())
        for table in COMPLETE:
            yield Race(f"{job}, 50", table, ours, "praznik", theirs, 2, agreement.picks)
    fcbf, relieff = select("fcbf"), rank("RELIEFF")
    for table, part in (("small", ()), ("correlated", (500,))):
        yield Race("FCBF", table, fcbf, "Orange", package("fcbf"), None, agreement.picks, part)
    yield Race("ReliefF", "genes", relieff, "Weka", weka("ReliefF"), 10)
    yield Race("ReliefF", "descriptors", relieff, "Weka", weka("ReliefF"), 10, part=(200,))
    for table in ("small, gaps", "small, nominal", "small, mixed"):
        yield Race("ReliefF", table, relieff, "Weka", weka("ReliefF"), None)
    for table in ("genes", "descriptors", "correlated"):
        yield Race("ReliefF", table, relieff, "fast-select", package("relieff"), None)


def reducing():
    theirs = package("reduct")
    for table in ("nominal", "mushroom"):
        yield Race(
            "Greedy reduct", table, greedy_reduct, "scikit-rough", theirs, 2, agreement.reducts
        )
    ours = partial(immanqt.reduct, method="h2", bins="raw", shuffles=0)
    yield Race("RSReduct", "mushroom", ours, "a limit of 0.1 s", lambda _: (0.1, None), 1, None)


def entropies():
    for table in STATED:
        yield Race("SVDE", table, rank("SVDE"), "one SVD, scaled", rivals.one_svd_each, 1000)
    edse = rank("EDSE")
    yield Race("EDSE", "descriptors", edse, "direct sum", rivals.direct_edse, 10, part=(30,))

    def tenth(table):
        seconds, _ = best(edse, table.first(table.x.shape[1], len(table.x) // 10).load)
        return 10 * seconds, None

    yield Race("EDSE, linear in rows", "tall", edse, "10 × ours on a tenth", tenth, 0.5, None)


def run(wanted, quick, folder):
    header(
        *("Job", "Table", "Peer", "Ours (s)", "Peer (s)", "Ratio", "Goal", "Met"),
        *("Our peak (MB)", "Answers"),
    )
    races = (*counting(), *cutting(), *selecting(), *reducing(), *entropies())
    for race in (*races, *processes.races(folder)):
        names = race.job, race.table, race.peer
        if not wanted(" ".join(names)):
            continue
        try:
            ours, theirs, memory, remarks = race(quick)
        except Exception as error:  # one broken row must not cost the others
            row(*names, *[""] * 6, failure(error))
            continue
        ratio = theirs / ours
        goal = (f"{race.goal:.4g}×", verdict(ratio >= race.goal)) if race.goal else ("", "")
        megabytes = f"{memory / 1e6:,.0f}" if memory else ""
        row(*names, number(ours), number(theirs), f"{number(ratio)}×", *goal, megabytes, remarks)
