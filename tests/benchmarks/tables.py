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
    x = rng.standard_normal((rows, features))
    if kind == "correlated":  # families of 25 columns
        x = 0.4 * x + np.repeat(x[:, ::25], 25, axis=1)[:, :features]
    x[:, ::10] += y[:, None] * rng.random(x[0, ::10].size)
    if kind in ("descriptors", "gaps"):
        x[:, 2::3] = rng.poisson(rng.uniform(0.2, 4, x[0, 2::3].size), x[:, 2::3].shape)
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
