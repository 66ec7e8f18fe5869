"""Simulated tables whose right answer is known."""

import numpy as np
import pandas as pd

FEATURES, PLANTED = 300, 10
# Rows, the share of them in the second class, and how far the planted features shift there.
_DESIGNS = {
    "tiny": (8, 1 / 2, 4),
    "small": (40, 1 / 2, 1.1),
    "normal": (80, 1 / 2, 0.8),
    "weak": (500, 1 / 2, 0.3),
    "rare-class": (200, 1 / 10, 0.8),
    "three-classes": (80, 1 / 3, 0.9),
    "log-normal": (80, 1 / 2, 0.8),
    "outliers": (80, 1 / 2, 0.8),
    "binary": (80, 1 / 2, 0.92),
    "rare-bits": (600, 1 / 30, 0),
    "counts": (80, 1 / 2, 1.6),
    "spread": (80, 1 / 2, 0),
    "band": (80, 1 / 2, 0),
    "continuous": (80, 1 / 2, 0),
    "skewed-continuous": (80, 1 / 2, 0),
}
KINDS = list(_DESIGNS)


def planted(kind, seed):
    """Rows × features, the target, and the places of the features that matter."""
    rng = np.random.default_rng(seed)
    rows, share, shift = _DESIGNS[kind]
    y = (np.arange(rows) < rows * share).astype(int)
    true = rng.choice(FEATURES, PLANTED, replace=False)
    matters = np.isin(np.arange(FEATURES), true)
    hit = np.outer(y, matters).astype(bool)
    x = rng.normal(size=hit.shape) + shift * hit
    if kind == "three-classes":
        y[rows - rows // 3 :] = 2
    if kind.endswith("continuous"):
        y = x[:, true].sum(axis=1) + rng.normal(size=rows)
    if kind == "skewed-continuous":
        x, y = np.exp(x), np.exp(y / 2)
    return _reshaped(kind, x, hit, matters, rng).astype(float), y, true


def _reshaped(kind, x, hit, matters, rng):
    match kind:
        case "log-normal":
            return np.exp(1.5 * x)
        case "outliers":
            x[rng.integers(len(x), size=FEATURES), np.arange(FEATURES)] = 30
        case "binary":
            return np.where(matters | (rng.random(FEATURES) < 0.5), x > 0.45, x)
        case "rare-bits":
            usual = np.where(matters, 0.06, np.exp(rng.uniform(-6.2, -1.2, FEATURES)))
            return rng.random(x.shape) < np.where(hit, 0.3, usual)
        case "counts":
            return rng.poisson(np.exp(rng.uniform(-2, 2, FEATURES) + x / 2))
        case "spread":
            return np.where(hit, 2.2 * x, x)
        case "band":
            sides = rng.choice([-1.2, 1.2], x.shape)
            return np.where(hit, sides + 0.6 * x, np.where(matters, 0.8 * x, x))
    return x


def sequenced(seed, patients=16, replicates=3, changed=100, genes=3000):
    """Read counts with `patient` and `class`, and the changed genes' names.

    One class is sequenced twice as deep, and a patient's replicates resemble each other.
    """
    rng = np.random.default_rng(seed)
    level = rng.lognormal(4, 1.8, genes)
    true = rng.choice(np.flatnonzero(level > 20), changed, replace=False)
    patient = np.arange(patients).repeat(replicates)
    ill = patient >= patients // 2
    doublings = rng.normal(0, 0.5, (patients, genes))[patient]
    doublings[np.ix_(ill, true)] += rng.uniform(1, 2.5, changed) * rng.choice([-1, 1], changed)
    depth = rng.lognormal(0, 0.35, len(ill)) * (1 + ill)
    counts = rng.negative_binomial(40, 40 / (40 + level * 2**doublings * depth[:, None]))
    table = pd.DataFrame(counts).add_prefix("gene")
    about = {"patient": patient, "class": np.where(ill, "ill", "healthy")}
    return pd.concat([table, pd.DataFrame(about)], axis=1), set(table.columns[true])
