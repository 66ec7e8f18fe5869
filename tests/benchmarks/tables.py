"""The tables: seeded, with a few features that tell the classes apart."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

import immanqt
from immanqt.analysis.sources import as_datasets

from .timing import Skipped

SHAPES = {  # rows, features, classes
    "genes": (78, 24_189, 2),
    "descriptors": (2_000, 3_224, 2),
    "tall": (200_000, 100, 5),
    "correlated": (600, 5_000, 3),
    "latent": (2_000, 3_224, 2),
    "latent genes": (97, 21_000, 2),
    "weak": (500, 8_000, 2),
    "fingerprints": (50_000, 2_048, 2),
    "genotypes": (500, 20_000, 2),
    "counts": (500, 60_000, 2),
    "postcodes": (5_000, 200, 2),
    "gaps": (2_000, 3_224, 2),
    "nominal": (8_000, 22, 2),
    "small": (150, 60, 2),
    "small, gaps": (150, 60, 3),
    "small, nominal": (150, 60, 3),
    "small, mixed": (150, 60, 3),
}


@dataclass(frozen=True, eq=False)
class Table:
    x: np.ndarray  # rows × features
    y: np.ndarray  # class numbers
    nominal: int = 0  # how many of the first columns hold the categories 0, 1, 2...

    @property
    def labels(self):
        return np.array(list("abcdefgh"))[self.y]

    def load(self):
        """A new dataset, so that no run profits from what an earlier one kept."""
        data = as_datasets(self.x, self.labels)[0]
        if not self.nominal:
            return data
        counts = np.nanmax(self.x[:, : self.nominal], axis=0).astype(int) + 1
        states = {i: tuple(f"v{k}" for k in range(count)) for i, count in enumerate(counts)}
        return replace(data, categories={**data.categories, **states})

    def first(self, features, rows=None):
        return Table(self.x[:rows, :features], self.y[:rows], min(self.nominal, features))

    def filled(self):
        return replace(self, x=np.where(np.isnan(self.x), np.nanmean(self.x, axis=0), self.x))


def generate(kind, rows, features, classes):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(rows) % classes)
    if kind == "fingerprints":
        y = (rng.random(rows) < 0.02).astype(int)
        shares = np.exp(rng.uniform(-6, -1, features))
        lifted = 1 + np.outer(y, np.arange(features) % 100 == 0)
        return Table((rng.random((rows, features), np.float32) < shares * lifted).astype(float), y)
    x = rng.standard_normal((rows, features))
    if kind.startswith("latent"):  # all the columns share a dozen factors, and so does the class
        factors = rng.standard_normal((rows, 12))
        x += factors @ rng.standard_normal((12, features))
        return Table(x, (factors[:, :3].sum(axis=1) + rng.standard_normal(rows) > 0).astype(int))
    if kind == "weak":
        x[:, ::200] += 0.25 * y[:, None]
        return Table(x, y)
    if kind == "correlated":  # families of 25 columns
        x = 0.4 * x + np.repeat(x[:, ::25], 25, axis=1)[:, :features]
    x[:, ::10] += y[:, None] * rng.random(x[0, ::10].size)
    if kind in ("descriptors", "gaps"):
        x[:, 2::3] = rng.poisson(rng.uniform(0.2, 4, x[0, 2::3].size), x[:, 2::3].shape)
    if kind == "counts":
        x = rng.poisson(np.exp(rng.normal(3, 2.5, features) + 0.4 * x)).astype(float)
    if kind == "postcodes":  # one nominal column of many values
        x[:, 0] = rng.integers(0, rows // 3, rows)
        return Table(x, y, 1)
    if kind == "genotypes":
        return Table(np.digitize(x, [0.2, 1.3]).astype(float), y, features)
    if "gaps" in kind:
        x[rng.random(x.shape) < 0.05] = np.nan
    nominal = features if "nominal" in kind else features // 2 if "mixed" in kind else 0
    x[:, :nominal] = np.digitize(x[:, :nominal], [-0.8, -0.2, 0.4, 1])
    return Table(x, y, nominal)


@cache
def table(name, quick):
    if name == "van 't Veer":
        return _from_file("bio/vantveer.csv.gz").filled()
    if name == "mushroom":
        return _from_file("uci/mushroom.arff")
    rows, features, classes = SHAPES[name]
    if quick:
        rows, features = max(rows // 10, min(rows, 200)), max(features // 10, min(features, 100))
    return generate(name, rows, features, classes)


def public_file(name):
    if not os.environ.get("IMMANQT_TEST_DATA"):
        raise Skipped("IMMANQT_TEST_DATA is not set")
    return Path(os.environ["IMMANQT_TEST_DATA"]) / name


def _from_file(name):
    data = immanqt.load(public_file(name))
    kept = data.features[data.summary.missing[data.features] <= data.rows / 2]
    x, y = data.values[kept].T, data.values[data.target].astype(int)
    if data.nominal[kept].all():  # a gap is a category, as it is in a reduct
        return Table(np.nan_to_num(x + 1), y, len(kept))
    return Table(x, y)
