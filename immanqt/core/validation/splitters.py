"""Stratified, seeded choices of rows."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, first_rows, ratio


def _places(strata: Ints, rng: np.random.Generator) -> Ints:
    """Each row's place in a line-up by stratum, shuffled within each."""
    shuffled = rng.permutation(len(strata))
    return np.argsort(shuffled[np.argsort(strata[shuffled], kind="stable")])


def stratified_sample(
    strata: Ints, share: float | Floats, rng: np.random.Generator, subjects: Ints | None = None
) -> Mask:
    """That share of the rows, and of each stratum to within one; of the `subjects`, if given.

    Without subjects, each row may have its stratum's own share.
    """
    if subjects is not None:
        return stratified_sample(subject_strata(strata, subjects), share, rng)[subjects]
    places = _places(strata, rng)
    return np.floor((places + 1) * share + 0.5) > np.floor(places * share + 0.5)


def sample_shares(sizes: Ints, most: float, *, even: bool) -> Floats:
    """Each class's share in a sample of at most so many rows. If `even`, the large classes give
    way, so that a rare one stays whole."""
    if not even:
        return np.full(len(sizes), min(most / sizes.sum(), 1.0))
    ordered = np.sort(sizes)
    quotas = (most - ordered.cumsum() + ordered) / np.arange(len(sizes), 0, -1)
    return np.minimum(ratio(quotas.max(), sizes), 1)


def limited_sample(
    strata: Ints, sizes: Ints, most: int, rng: np.random.Generator, *, even: bool
) -> Mask:
    """About `most` rows at most, from strata of these sizes, by their `sample_shares`."""
    return stratified_sample(strata, sample_shares(sizes, most, even=even)[strata], rng)


def subject_strata(strata: Ints, subjects: Ints) -> Ints:
    """Subjects are alike if their least and their greatest stratum are."""
    least, most = strata[first_rows(subjects)], strata[first_rows(subjects)]
    np.minimum.at(least, subjects, strata)
    np.maximum.at(most, subjects, strata)
    return np.asarray(least * (strata.max() + 2) + most)


def stratified_folds(strata: Ints, count: int, rng: np.random.Generator) -> Ints:
    """Each row's fold."""
    return _places(strata, rng) % count


def repeated_folds(
    strata: Ints, count: int, repeats: int, rng: np.random.Generator, subjects: Ints | None = None
) -> list[Mask]:
    """The test rows of each fold, of each repeat. A subject is never split."""
    if subjects is not None:
        folds = repeated_folds(subject_strata(strata, subjects), count, repeats, rng)
        return [test[subjects] for test in folds]
    deals = [stratified_folds(strata, count, rng) for _ in range(repeats)]
    return [deal == fold for deal in deals for fold in range(count)]
