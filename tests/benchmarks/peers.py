"""Us against the fastest peer, on the same table in the same run."""

from functools import cache, partial

import immanqt
from immanqt.analysis.inputs import gather
from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.codes import encode_table
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.roughsets.equivalence import Equivalence
from immanqt.core.roughsets.reducts import greedy
from immanqt.core.task import SILENT

from . import agreement, processes, rivals
from .races import Race, report
from .rivals import package, praznik, weka
from .timing import best

STATED = ("genes", "descriptors", "tall")
COMPLETE = (*STATED, "correlated", "latent", "latent genes", "weak", "van 't Veer")


def rank(criterion):
    return lambda *data: immanqt.rank(*data, measures=criterion).table


def select(method, k=50):
    return lambda *data: immanqt.select(*data, method=method, k=k, bins=10).features


def discretize(scheme):
    return partial(immanqt.discretize, bins=scheme)


def greedy_reduct(data):
    given = gather([data], DataSettings(), supervised=True)
    codes = encode_table(data, given.features, parse_scheme("raw"), None, SILENT)
    return greedy(Equivalence(given.classes, SILENT, codes))


def against_praznik(job, ours, key, check):
    theirs = cache(praznik(key))
    for table in COMPLETE:
        yield Race(job, table, ours, "praznik", theirs, 2, check)
        yield Race(f"{job}, from an array", table, ours, "praznik", theirs, 2, None, raw=True)


def counting():
    for key in ("SE", "IG"):
        yield from against_praznik(f"{key}, 10 bins", rank(f"{key}@10"), key, agreement.scores)
    ig, theirs = rank("IG@10"), praznik("IG")
    yield Race(
        "IG, 10 bins", "gaps", ig, "praznik, gaps filled", lambda t: theirs(t.filled()), 2, None
    )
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
        yield from against_praznik(f"{job}, 50", select(job.lower()), job.lower(), agreement.picks)
    fcbf, relieff = select("fcbf"), rank("RELIEFF")
    for table, part in (("small", ()), ("correlated", (500,))):
        yield Race("FCBF", table, fcbf, "Orange", package("fcbf"), None, agreement.picks, part)
    yield Race("ReliefF", "genes", relieff, "Weka", weka("ReliefF"), 10)
    yield Race("ReliefF", "descriptors", relieff, "Weka", weka("ReliefF"), 10, part=(200,))
    for table in ("small, gaps", "small, nominal", "small, mixed"):
        yield Race("ReliefF", table, relieff, "Weka", weka("ReliefF"), None)
    for table in ("genes", "descriptors", "correlated"):
        yield Race("ReliefF", table, relieff, "fast-select", package("relieff"), 1)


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
    races = (*counting(), *cutting(), *selecting(), *reducing(), *entropies())
    report((*races, *processes.races(folder)), wanted, quick)
