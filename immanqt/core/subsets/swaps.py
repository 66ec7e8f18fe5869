"""Grow subsets for a linear fit, and improve them by swaps, from correlations alone."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints

_BEAM = 2_000_000  # subsets × their size × features², so that a narrow table is searched whole
_WIDEST_BEAM = 500
_MOST_SWAPS = 30  # that are tried against the limit on VIF


class Search:
    """`x` is features × rows, each centred and of length 1, or else 0. `links` is features ×
    columns of its products with a target whose squares sum to 1."""

    def __init__(self, x: Floats, links: Floats, max_vif: float) -> None:
        self.x, self.links, self.max_vif = x, links, max_vif
        self.best: dict[int, tuple[float, Ints]] = {}  # by size, with the share left unexplained
        self._lengths = np.einsum("ij,ij->i", x, x)
        self._known, self._places = np.empty((64, len(x))), np.full(len(x), -1)

    def products(self, subsets: Ints) -> Floats:
        """Each member's correlation with every feature. Those of a feature are found once."""
        if (new := np.unique(subsets[self._places[subsets] < 0])).size:
            start = int(self._places.max()) + 1
            if start + len(new) > len(self._known):
                self._known = np.resize(self._known, (2 * (start + len(new)), len(self.x)))
            self._known[start : start + len(new)] = self.x[new] @ self.x.T
            self._places[new] = start + np.arange(len(new))
        return self._known.take(self._places[subsets], axis=0)

    def _fitted(self, subsets: Ints) -> tuple[Array, Array, Array, Array, Array]:
        """For each subset: its inverse correlations and weights; and for each feature, its slopes
        on the subset, the share of it that is new, and its products with the residuals."""
        cross = self.products(subsets)
        inverse = np.linalg.inv(np.take_along_axis(cross, subsets[:, None], axis=2))
        slopes, weights = inverse @ cross, inverse @ self.links[subsets]
        own = self._lengths - np.einsum("skf,skf->sf", cross, slopes)
        return inverse, weights, slopes, own, self.links - cross.transpose(0, 2, 1) @ weights

    def _gains(self, own: Floats, links: Floats) -> Floats:
        """What a feature would add, or −∞ if its own VIF would pass the limit."""
        allowed = own * self.max_vif >= 1 - 1e-9
        gains = np.einsum("sft,sft->sf", links, links) / np.where(allowed, own, 1)
        return np.where(allowed, gains, -np.inf)

    def _best(self, bases: Ints, explained: Floats, count: int) -> Ints:
        """The best distinct subsets of a base and one feature. `explained` is bases × features."""
        scores, size = explained.ravel().round(12), bases.shape[1] + 1
        wanted = min(count * size, len(scores))  # a subset may be reached in several ways
        tops = np.flatnonzero(scores >= max(np.partition(scores, -wanted)[-wanted], -1))
        tops = tops[np.argsort(-scores[tops], kind="stable")]
        parents, added = np.divmod(tops, len(self.x))
        subsets = np.sort(np.column_stack([bases[parents], added]), axis=1)
        firsts = np.unique(subsets.view(f"V{size * subsets.itemsize}"), return_index=True)[1]
        return subsets[np.sort(firsts)[:count]]

    def grown(self, beam: Ints) -> Ints:
        """The best subsets that have one more feature, best first."""
        inverse, weights, slopes, own, links = self._fitted(beam)
        before = np.einsum("skt,skt->s", weights, self.links[beam])
        width = min(max(2, _BEAM // ((beam.shape[1] + 1) * len(self.x) ** 2)), _WIDEST_BEAM)
        room = self.max_vif * (1 + 1e-9) - inverse.diagonal(axis1=1, axis2=2)
        strain = np.square(slopes, out=slopes) * (1 / np.maximum(room, 1e-12))[..., None]
        own[strain.max(axis=1, initial=0) > own] = 0  # a member's VIF would pass the limit
        return self._best(beam, before[:, None] + self._gains(own, links), width)

    def improve(self, subset: Ints) -> None:
        """Swap features while that helps, and keep the outcome if it is the best of its size."""
        size = len(subset)
        while True:
            inverse, weights, slopes, own, links = (part[0] for part in self._fitted(subset[None]))
            explained, pivots = float(np.vdot(weights, self.links[subset])), inverse.diagonal()
            shares = slopes / pivots[:, None]  # what dropping a member gives back to each feature
            gains = self._gains(own + shares * slopes, links + shares[..., None] * weights[:, None])
            swaps = gains + (explained - np.square(weights).sum(axis=1) / pivots)[:, None]
            better = np.flatnonzero(swaps.ravel() > explained + 1e-10)
            options = (
                np.sort(np.append(np.delete(subset, at // len(self.x)), at % len(self.x)))
                for at in better[np.argsort(-swaps.ravel()[better], kind="stable")][:_MOST_SWAPS]
            )
            if (found := next(filter(self._within_limit, options), None)) is None:
                break
            subset = found
        if 1 - explained < self.best.get(size, (np.inf,))[0] - 1e-12:
            self.best[size] = max(1 - explained, 0), subset

    def _within_limit(self, subset: Ints) -> bool:
        factors = np.linalg.inv(self.products(subset)[:, subset]).diagonal()
        return bool(factors.max() <= self.max_vif * (1 + 1e-9))

    def without_weakest(self, subset: Ints) -> Ints:
        inverse = np.linalg.inv(self.products(subset)[:, subset])
        losses = np.square(inverse @ self.links[subset]).sum(axis=1) / inverse.diagonal()
        return np.delete(subset, losses.argmin())
