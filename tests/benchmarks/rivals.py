"""The peers. Each takes a table and gives its seconds and its answer."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests import oracle

from .timing import Skipped, best, execute

DRIVERS = Path(__file__).parent / "drivers"


def _setting(name):
    if not Path(path := os.environ.get(name, "")).is_file():
        raise Skipped(f"{name} names no file")
    return path


def rscript():
    return [_setting("IMMANQT_BENCH_RSCRIPT")]


def python():
    return [_setting("IMMANQT_BENCH_PYTHON")]


def java(home):
    jars = Path(_setting("IMMANQT_BENCH_WEKA")).parent / "*"
    offline = "-Dweka.packageManager.offline=true"
    opened = "--add-opens=java.base/java.lang=ALL-UNNAMED"
    return ["java", offline, opened, f"-DWEKA_HOME={home}", f"-Duser.home={home}", "-cp", jars]


def _ask(command, job, table):
    """A driver reads doubles, a column at a time, and prints its seconds and then its answer."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table"
        np.vstack([table.x.T, table.y]).astype("<f8").tofile(file)
        output = execute([*command(folder), job, file, *table.x.shape, table.nominal])
    seconds, *answer = map(float, output.split())
    return seconds, np.array(answer)


def praznik(job):
    return lambda table: _ask(lambda _: [*rscript(), DRIVERS / "praznik.R"], job, table)


def in_praznik_bins(table):
    """praznik widens a feature's range by a thousandth at each end, unless an end is 0."""
    low, high = table.x.min(axis=0), table.x.max(axis=0)
    margin = np.where((low != 0) & (high != 0), 1e-3, 0)
    low = low - (high - low) * margin
    high = high + (high - low) * margin
    share = (table.x - low) / np.where(high > low, high - low, 1)
    return replace(table, x=np.minimum(np.floor(share * 10), 9))


def weka(job):
    return lambda table: _ask(lambda home: [*java(home), DRIVERS / "Weka.java"], job, table)


def package(job):
    return lambda table: _ask(lambda _: [*python(), DRIVERS / "packages.py"], job, table)


def argsort(table):
    return best(lambda x: np.argsort(x, axis=1), lambda: np.ascontiguousarray(table.x.T))


def direct_edse(table):
    """Each pair of rows once."""
    first, second = np.triu_indices(len(table.x), 1)

    def entropy(values):
        z = (values - values.min()) / np.ptp(values)
        d = np.abs(z[first] - z[second])
        d = d[(d > 0) & (d < 1)]
        return -2 * (d @ np.log2(d) + (1 - d) @ np.log2(1 - d))

    return best(lambda _: np.array([entropy(column) for column in table.x.T]))


def one_svd_each(table):
    """The first feature's score, and the time of its SVD for every feature."""
    z = (table.x - table.x.mean(axis=0)) / table.x.std(axis=0)
    z = z if z.shape[0] > z.shape[1] else z.T  # LAPACK is quicker on the upright matrix
    rest = z[:, 1:] if len(z) == len(table.x) else z[1:]
    seconds, without = best(lambda _: oracle.svd_entropy(rest))
    return seconds * table.x.shape[1], np.array([oracle.svd_entropy(z) - without])
