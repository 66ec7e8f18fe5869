"""The peers from PyPI, run by their own Python. Prints the seconds, then the answer.

Arguments: job, file, rows, features. Each job gives the work, and what reads its result.
"""

import sys
from contextlib import redirect_stdout
from time import perf_counter

import numpy as np


def caim(x, y):
    """Answers with a feature and a cut, over and over."""
    from caimcaim import CAIMD

    def cuts(fitted):
        return np.ravel([(j, cut) for j, ends in fitted.split_scheme.items() for cut in ends[1:-1]])

    return lambda: CAIMD().fit(x, y), cuts


def relieff(x, y):
    from fast_select import ReliefF

    ranker = ReliefF(n_neighbors=10, discrete_limit=0, backend="cpu", n_jobs=2)
    ranker.fit(x[:40, :20].copy(), y[:40])  # compiles
    return lambda: ranker.fit(x, y), lambda fitted: fitted.feature_importances_


def reduct(x, y):
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic as greedy
    from skrough.disorder_measures import conflicts_count

    x = x.astype(np.int64)
    greedy(x[:100], y[:100], conflicts_count, 0.0)  # compiles
    return lambda: greedy(x, y, conflicts_count, 0.0, seed=0), lambda found: found[0].attrs


def fcbf(x, y):
    """Orange multiplies a dropped feature's SU by 1e-4, and so keeps it below the others."""
    from Orange.data import DiscreteVariable, Domain, Table
    from Orange.preprocess import Discretize, Remove, discretize, score

    classes = DiscreteVariable("class", [str(k) for k in range(y.max() + 1)])
    table = Table.from_numpy(Domain(Domain.from_numpy(x).attributes, classes), x, y)
    ten_bins = Discretize(discretize.EqualWidth(10), remove_const=False)
    compact = Remove(Remove.RemoveUnusedValues)  # an empty bin makes Orange's SU NaN

    def kept(scores):
        return np.argsort(-scores, kind="stable")[: np.sum(scores > 1e-4)]

    return lambda: score.FCBF()(compact(ten_bins(table))), kept


def main(job, file, rows, features, _nominal):
    cells = np.fromfile(file, "<f8").reshape(int(features) + 1, int(rows))
    times = []
    with redirect_stdout(sys.stderr):
        work, read = globals()[job](np.ascontiguousarray(cells[:-1].T), cells[-1].astype(int))
        while len(times) < 7 and sum(times) < 2:
            start = perf_counter()
            result = work()
            times.append(perf_counter() - start)
    print(min(times), *map(float, read(result)))


if __name__ == "__main__":
    main(*sys.argv[1:])
