"""The four views of a feature, and their sum: EV = log₂ Σ weight / p."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, ratio
from immanqt.core.binning.codes import encode
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.block import Block
from immanqt.core.counts import Codes, Counts, denoised
from immanqt.core.evidence.contrast import Contrast, centred_within
from immanqt.core.evidence.moderation import FEWEST_FEATURES, Prior
from immanqt.core.evidence.scores import normal_scores
from immanqt.core.evidence.tails import log_chi2_tail
from immanqt.core.targets import Targets

_WEIGHTS = np.array([0.5, 0.25, 0.1, 0.15])  # shift, raw, spread and table
_MOST_KURTOSIS = 4
_FEWEST_VALUES = 5  # with fewer, and many ties, the table stands in for the raw and spread views


@dataclass(frozen=True, eq=False)
class Views:
    """Targets as each view sees them: by rank, as they are, and as classes.

    There are several only for scrambles of one target.
    """

    ranked: Contrast
    raw: Contrast
    targets: Targets
    prior: Prior | None = None

    @staticmethod
    def of(targets: Targets, blocks: Ints | None) -> "Views":
        if not targets.classes.continuous:
            each = [
                Contrast.of(members.T, True, blocks) for members in targets.members.swapaxes(0, 1)
            ]
            contrast = Contrast.stacked(each)
            return Views(contrast, contrast, targets)
        numbers = targets.outcomes
        scores = normal_scores(numbers)[0]
        tame = _kurtosis(numbers)[:, None] <= 2 * _MOST_KURTOSIS
        ranked, raw = (
            Contrast.stacked([Contrast.of(target[:, None], False, blocks) for target in view])
            for view in (scores, np.where(tame, numbers.centred, scores))
        )
        return Views(ranked, raw, targets)

    def evidence(self, block: Block) -> Floats:
        """Features × targets of EV in bits: 0 for a constant, and never negative."""
        log_p = self._nominal(block)[None] if block.nominal else self._numeric(block)
        weights = np.ones(1) if block.nominal else _WEIGHTS
        least = log_p.min(axis=0)
        total = np.tensordot(weights, np.exp(least - log_p), 1)
        return denoised((np.log(total) - least) / np.log(2))

    def moderated(self, block: Block) -> "Views":
        """With the variances of these numeric features as a prior, if enough of them are whole."""
        whole = np.flatnonzero(_graded(block) & (block.summary.missing == 0))
        if len(whole) < FEWEST_FEATURES:
            return self
        block = block.take(whole)
        test = self.raw.test(block.centred, None)
        variances = np.maximum(test.residual, 1e-30) / np.maximum(test.free, 1)
        logs = np.log(variances) + 2 * _log_span(block)[:, None]
        return replace(self, prior=Prior.fit(block.mean(), logs, test.free[0]))

    def _as_measured(self, block: Block, known: Mask | None) -> Floats:
        test = self.raw.test(block.centred, known)
        if self.prior:
            borrowed = self.prior.squares(np.nan_to_num(block.mean()), _log_span(block))
            test = test._replace(
                residual=test.residual + borrowed, free=test.free + self.prior.worth
            )
        return test.log_p

    def _numeric(self, block: Block) -> Floats:
        """Views × features × targets of ln p, with 0 where a view does not apply."""
        known, blocks = ~np.isnan(block.values) if block.has_gaps else None, self.ranked.blocks
        block.places  # noqa: B018 - which sorts the values too
        varied, graded = _varied(block), _graded(block)
        raw = self._as_measured(block, known)
        if blocks is not None:  # or the differences between blocks would use up the ranks
            aligned = centred_within(block.centred, known, blocks)[0].round(12)
            block = Block.of(
                np.where(graded[:, None] & ~np.isnan(block.values), aligned, block.values)
            )
        raw *= (_kurtosis(block) <= _MOST_KURTOSIS)[:, None]
        z, quarters = normal_scores(block)
        shift = self.ranked.test(z, known, unit_variance=True).log_p
        sizes = centred_within(np.abs(z, out=z), known, None)[0]
        spread = self.ranked.test(sizes, known, least_residual=0.1).log_p * varied[:, None]
        if known is not None:
            quarters[~known] = 4
        # A table cannot compare within blocks.
        table = self._table(Codes(quarters, 4)) if blocks is None else shift
        return np.array([shift, *np.where(graded[:, None], [raw, spread], table), table])

    def _nominal(self, block: Block) -> Floats:
        codes = encode(block, parse_scheme("raw"))
        if self.ranked.blocks is None:
            return self._table(codes)
        known = ~np.isnan(block.values)
        best, categories = np.zeros((len(known), 1)), np.zeros(len(known))
        for state in range(codes.size):  # each category against the rest, paying for their number
            marks = Block.of(np.where(known, codes.states == state, np.nan))
            found = self.ranked.test(normal_scores(marks)[0], known, unit_variance=True).log_p
            best, categories = np.minimum(best, found), categories + ~marks.summary.constant
        return np.minimum(best + np.log(np.where(categories > 2, categories, 1))[:, None], 0)

    def _table(self, codes: Codes) -> Floats:
        return log_p_of_table(self.targets.count(codes))


def _varied(block: Block) -> Mask:
    return 2 * block.distinct > block.present


def _graded(block: Block) -> Mask:
    return _varied(block) | (block.distinct >= _FEWEST_VALUES)


def _log_span(block: Block) -> Floats:
    return np.log(np.where(block.span > 0, block.span, 1))


def _kurtosis(block: Block) -> Floats:
    squares = np.square(block.centred)
    fourths = np.einsum("ij,ij->i", squares, squares)
    return ratio(block.present * fourths, np.square(np.einsum("ij->i", squares)))


def log_p_of_table(counts: Counts) -> Floats:
    """ln p by the lesser of G = 2 n ln 2 · IG, with Williams' correction, and Pearson's χ².

    G overstates the evidence of small tables, and χ² that of rare states.
    """
    rows = counts.present
    df = (counts.occupied - 1) * (np.count_nonzero(counts.classes, axis=0) - 1)
    sparse = [rows * ratio(1, sizes).sum(axis=0) - 1 for sizes in (counts.states, counts.classes)]
    williams = 1 + ratio(sparse[0] * sparse[1], 6 * rows * df)
    g = 2 * np.log(2) * rows * counts.gain / williams
    statistic = np.minimum(g, counts.chi_squared * ratio(rows - 1, rows))
    return log_chi2_tail(statistic, df)
