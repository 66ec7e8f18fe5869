"""What surrounds a ranking, against a yardstick or a peer in the same process."""

from functools import partial

import numpy as np
from scipy import stats
from sklearn.feature_selection import f_classif, mutual_info_classif
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

import immanqt
from immanqt.files.writing import write_dataset

from . import rivals
from .races import Race, report
from .timing import best

TABLES = ("latent genes", "descriptors", "weak", "tall")
BROUGHT = ("fingerprints", "genotypes", "counts")
SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100)


def rank(**settings):
    return lambda data: immanqt.rank(data, **settings).table


def ours(work):
    """One of our own jobs as the yardstick."""
    return lambda table: (best(work, table.load)[0], None)


def mutual_information(table):
    return best(lambda _: mutual_info_classif(table.x, table.y))


def permutation_test(table):
    """scipy's 9,999 shuffles for each feature. We give those that stand out at least as many."""

    def products(y, axis):
        """They order the shuffles as Pearson's r does."""
        return np.einsum("...fr,rf->...f", y, table.x)

    y = np.broadcast_to(table.y - table.y.mean(), table.x.T.shape)
    test = partial(stats.permutation_test, permutation_type="pairings", batch=100, axis=-1)
    return best(lambda _: test((y,), products))


def pipeline(table):
    """Validate's folds, sizes, learners and baselines, with scikit-learn's parts."""

    def work(_):
        rng, repeats = np.random.default_rng(0), 5 if len(table.y) <= 1000 else 1
        for train, test in RepeatedStratifiedKFold(n_repeats=repeats).split(table.x, table.y):
            order = np.argsort(-f_classif(table.x[train], table.y[train])[0])
            train, test = rng.permutation(train)[:2000], rng.permutation(test)[:1000]
            scaler = StandardScaler().fit(table.x[train])
            known, new = scaler.transform(table.x[train]), scaler.transform(table.x[test])
            random = rng.permutation(order)
            runs = [(GaussianNB, order[:size]) for size in SIZES]
            runs += [(KNeighborsClassifier, o[:size]) for o in (order, random) for size in SIZES]
            for learner, columns in [*runs, (KNeighborsClassifier, order)]:
                learner().fit(known[:, columns], table.y[train]).predict(new[:, columns])

    return best(work)


def correlation_filter(table):
    """The usual recipe: the whole matrix of correlations, and then down its rows."""

    def work(_):
        sizes, kept = np.abs(np.corrcoef(table.x.T)), np.ones(table.x.shape[1], bool)
        for at in range(len(kept)):
            kept[at + 1 :] &= ~kept[at] | (sizes[at, at + 1 :] <= 0.9)

    return best(work)


def races(folder):
    race = partial(Race, check=None)
    for table in (*TABLES, *BROUGHT):
        yield race("Default ranking", table, rank(), "argsort", rivals.argsort, 1 / 3)
    for table, part in zip(TABLES, (500, 100, 200, 3), strict=True):
        peer = "mutual_info_classif", mutual_information
        yield race("Default ranking", table, rank(), *peer, 100, part=(part,))
    for key in ("IG", "CHI2", "ANOVA", "IG@mdl", "RELIEFF"):
        peer = "one ranking", ours(rank(measures=key))
        for table in TABLES:
            yield race(f"Chance line, {key}", table, rank(measures=key, chance=True), *peer, 1 / 15)
    for table, part in zip(TABLES[:3], (1000, 50, 200), strict=True):
        work, peer = rank(measures="CORR", p_values=True), ("scipy", permutation_test)
        yield race("Permutation p-values, CORR", table, work, *peer, 2, part=(part,))
    for table in (*TABLES, "postcodes"):
        yield race("Validate", table, immanqt.validate, "argsort", rivals.argsort, 1 / 40)
    for table in TABLES:
        work = partial(immanqt.validate, by="ANOVA")
        yield race("Validate by ANOVA", table, work, "scikit-learn", pipeline, 2)
    work = partial(immanqt.select, method="uncorrelated", by="IG")
    for table in ("latent genes", "descriptors", "weak", "fingerprints"):
        yield race("Correlation filter", table, work, "numpy's corrcoef", correlation_filter, 2)
    csv, xlsx = (partial(write_dataset, path=folder / f"out.{e}") for e in ("csv", "xlsx"))
    for table in ("descriptors", "postcodes"):
        yield race("Writing xlsx", table, xlsx, "writing CSV", ours(csv), 1 / 2.5)


def run(wanted, quick, folder):
    report(races(folder), wanted, quick)
