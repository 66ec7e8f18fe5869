"""Whether our answer and a peer's agree, in a few words. Each takes the table and both answers."""

import numpy as np


def _columns(names):
    return np.array([int(name[1:]) - 1 for name in names])


def differences(ours, theirs):
    gaps = np.abs(ours - theirs)
    wrong = ~(gaps <= 1e-6 * np.maximum(np.abs(theirs), 1 if len(theirs) > 1 else 0))
    if not wrong.any():
        return f"agree within {gaps.max():.0e}" if gaps.any() else "agree exactly"
    return f"{wrong.sum():,} of {len(gaps):,} differ, by up to {gaps.max():.1e}"


def scores(_table, ranked, theirs):
    _, names, values, *_ = ranked.columns.values()
    return differences(values[np.argsort(_columns(names))][: len(theirs)], theirs)


def picks(_table, names, theirs):
    ours = _columns(names)
    if np.array_equal(ours, theirs):
        return f"the same {len(ours)}, in order"
    shared = min(len(ours), len(theirs))
    alike = np.cumprod(ours[:shared] == theirs[:shared]).sum()
    common = len(np.intersect1d(ours, theirs))
    return f"the first {alike} agree; {common} shared of our {len(ours)} and its {len(theirs)}"


def cuts(table, result, theirs):
    """Cuts are the same if they part the same rows."""
    theirs = theirs.reshape(-1, 2)
    features, alike = np.unique(theirs[:, 0]).astype(int), 0
    for feature in features:
        values, ours = np.sort(table.x[:, feature]), result.cuts.points[feature]
        its = np.searchsorted(values, theirs[theirs[:, 0] == feature, 1], "right")
        alike += set(np.searchsorted(values, ours[np.isfinite(ours)])) == set(its)
    return f"the same cuts in {alike} of {len(features)}"


def reducts(table, ours, theirs):
    def decided(columns):
        groups = np.unique(table.x[:, columns], axis=0, return_inverse=True)[1].ravel()
        return np.sum(np.bincount(groups, table.y)[groups] == np.bincount(groups)[groups] * table.y)

    whole = decided(slice(None))
    both = decided(list(ours)) == decided(theirs.astype(int)) == whole
    return f"{'both' if both else '**not both**'} suffice; lengths {len(ours)} and {len(theirs)}"
