"""The definitions, written literally and slowly, for the fast code to be tested against."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np

from immanqt.analysis.sources import as_datasets
from immanqt.core.block import block_of


def dataset(*columns, y=None):
    return as_datasets(np.array(columns, float).T, y)[0]


def block(*columns):
    data = dataset(*columns)
    return block_of(data, data.features)


def present(values):
    return [float(v) for v in values if v == v]


def width_states(values, bins):
    """Bins in exact decimal arithmetic; None for a gap."""
    exact = [Fraction(repr(float(v))) if v == v else None for v in values]
    known = [v for v in exact if v is not None]
    low, span = min(known), (max(known) - min(known)) or 1
    return [None if v is None else min(int((v - low) * bins / span), bins - 1) for v in exact]


def frequency_states(values, bins):
    ordered = sorted(present(values))
    places = [i + 1 for i, (a, b) in enumerate(pairwise(ordered)) if a < b]
    if len(places) >= bins:
        goals = [Fraction(k * len(ordered), bins) for k in range(1, bins)]
        places = {min(places, key=lambda place, goal=goal: abs(place - goal)) for goal in goals}
    return [sum(v >= ordered[place] for place in places) if v == v else None for v in values]


def entropy(items):
    return shares_entropy(Counter(items).values())


def shares_entropy(counts):
    total = sum(counts)
    return -sum(c / total * math.log2(c / total) for c in counts if c)


def gain(x, y):
    return entropy(x) + entropy(y) - entropy(zip(x, y, strict=True))


def unsupervised(states, bins):
    known = [s for s in states if s is not None]
    p = {state: count / len(known) for state, count in Counter(known).items()}
    se = entropy(known)
    standard = se / math.log2(bins) if bins > 1 else 0
    return {
        "SE": se,
        "sSE": standard,
        "rSE": 1 - standard,
        "nSE": len(known) * se,
        "gSE": sum(a * b for a, b in combinations(p.values(), 2)),
        "iSE": sum(a * a for a in p.values()),
        "gSEadj": sum(a * p.get(state + 1, 0) for state, a in p.items()),
        "nSEgap": math.log2(bins) - se,
    }


def jeffreys(one, other):
    states = set(one) | set(other)
    p, q = (np.array([group.count(s) + 0.5 for s in states]) for group in (one, other))
    p, q = p / p.sum(), q / q.sum()
    return np.sum((p - q) * np.log2(p / q))


def supervised(states, classes, bins):
    pairs = [(s, c) for s, c in zip(states, classes, strict=True) if s is not None]
    x, y = zip(*pairs, strict=True)
    groups = [[s for s, c in pairs if c == name] for name in set(y)]
    within = np.mean([entropy(group) for group in groups])
    mixture = [sum(group.count(s) / len(group) for group in groups) for s in set(x)]
    ig = gain(x, y)

    def over(top, bottom):
        return top / bottom if bottom > 1e-12 else 0

    scores = {
        "dSE": entropy(x) - within,
        "sdSE": over(entropy(x) - within, math.log2(bins)),
        "MIDSE": shares_entropy(mixture) - within,
        "JI": np.mean([jeffreys(*pair) for pair in combinations(groups, 2)] or [0]),
        "IG": ig,
        "GR": over(ig, entropy(x)),
        "SU": over(2 * ig, entropy(x) + entropy(y)),
        "CAIR": over(ig, entropy(pairs)),
    }
    return {key: value * len(pairs) / len(states) for key, value in scores.items()}


def distance_entropy(values):
    z = np.array(present(values))
    z = (z - z.min()) / (np.ptp(z) or 1)
    d = np.abs(z[:, None] - z).ravel()
    d = d[(d > 0) & (d < 1)]
    return -np.sum(d * np.log2(d) + (1 - d) * np.log2(1 - d))


def svd_entropy(matrix):
    size = min(matrix.shape)
    if size <= 1:
        return 0
    return shares_entropy(np.linalg.svd(matrix, compute_uv=False) ** 2) / math.log2(size)


def random_table(seed, rows=40, features=9, gaps=0.1, classes=3):
    """Rows × features of normal, rounded and count columns with gaps, and a class for each row."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rows) % classes)
    x = rng.normal(size=(rows, features)) + y[:, None] * rng.random(features)
    x[:, 1::3] = x[:, 1::3].round(1)
    x[:, 2::3] = np.abs(x[:, 2::3]).round()
    x[rng.random(x.shape) < gaps] = np.nan
    return x, y
