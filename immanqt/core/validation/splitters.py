"""Stratified, seeded choices of rows."""

import numpy as np

from immanqt.core.arrays import Ints, Mask


def _places(strata: Ints, rng: np.random.Generator) -> Ints:
    """Each row's place in a line-up by stratum, shuffled within each."""
    shuffled = rng.permutation(len(strata))
    return np.argsort(shuffled[np.argsort(strata[shuffled], kind="stable")])


def stratified_sample(strata: Ints, share: float, rng: np.random.Generator) -> Mask:
    """That share of the rows, and of each stratum to within one row."""
    places = _places(strata, rng)
    return np.floor((places + 1) * share + 0.5) > np.floor(places * share + 0.5)


def stratified_folds(strata: Ints, count: int, rng: np.random.Generator) -> Ints:
    """Each row's fold."""
    return _places(strata, rng) % count


def repeated_folds(strata: Ints, count: int, repeats: int, rng: np.random.Generator) -> list[Mask]:
    """The test rows of each fold, of each repeat."""
    deals = [stratified_folds(strata, count, rng) for _ in range(repeats)]
    return [deal == fold for deal in deals for fold in range(count)]
