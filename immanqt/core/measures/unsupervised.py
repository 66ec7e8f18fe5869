"""Measures of how much a feature varies. They need no class."""

from math import log2

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.binning.codes import width_codes
from immanqt.core.block import Block
from immanqt.core.counts import Counts, count, denoised
from immanqt.core.measures.distance import distance_entropy
from immanqt.core.measures.measure import (
    BITS,
    Better,
    CountMeasure,
    Group,
    Problem,
    TableMeasure,
    ValueMeasure,
)
from immanqt.core.measures.svd import svd_entropy
from immanqt.core.messages import N_


def _energy(counts: Counts) -> Floats:
    """Σ pᵢ²: 1 for a constant, and 0 for a feature with no values."""
    return np.asarray(np.square(counts.shares).sum(axis=0))


def _degenerate_entropy(block: Block, _: Problem) -> Floats:
    """d · SE@d / SE@n, with d distinct values; 0 for a constant."""
    coarse = count(width_codes(block, np.maximum(block.distinct, 1))).entropy
    return block.distinct * ratio(coarse, count(width_codes(block, block.rows)).entropy)


UNSUPERVISED = (
    CountMeasure(
        key="SE",
        name=N_("Shannon entropy"),
        formula="−Σ pᵢ log₂ pᵢ",
        unit=BITS,
        maximum=lambda s: log2(s.bins),
        function=lambda c, _: c.entropy,
    ),
    CountMeasure(
        key="sSE",
        name=N_("Standardised entropy"),
        formula="SE / log₂ B",
        ranks_like="SE",
        maximum=lambda _: 1,
        function=lambda c, _: ratio(c.entropy, c.log_bins),
    ),
    CountMeasure(
        key="rSE",
        name=N_("Redundancy index"),
        formula="1 − sSE",
        better=Better.LOW,
        reference="Brillouin",
        ranks_like="SE",
        maximum=lambda _: 1,
        function=lambda c, _: denoised(1 - ratio(c.entropy, c.log_bins)),
    ),
    CountMeasure(
        key="nSE",
        grows_with_rows=True,
        name=N_("Negentropy"),
        formula=N_("m · SE, with m present values"),
        unit=BITS,
        reference="Kier",
        ranks_like="SE",
        maximum=lambda s: s.rows * log2(s.bins),
        function=lambda c, _: c.present * c.entropy,
    ),
    CountMeasure(
        key="gSE",
        name=N_("Gini index"),
        formula="(1 − Σ pᵢ²) / 2",
        maximum=lambda s: (s.bins - 1) / (2 * s.bins),
        function=lambda c, _: (1 - _energy(c)) / 2,
    ),
    CountMeasure(
        key="iSE",
        name=N_("Informational energy"),
        formula="Σ pᵢ²",
        better=Better.LOW,
        reference="Onicescu",
        ranks_like="gSE",
        maximum=lambda _: 1,
        function=lambda c, _: _energy(c),
    ),
    ValueMeasure(
        key="DV",
        grows_with_rows=True,
        name=N_("Degenerate value"),
        formula=N_("n − d, with d distinct values"),
        unit=N_("rows"),
        better=Better.LOW,
        maximum=lambda s: s.rows - 1,
        function=lambda block, _: (block.rows - block.distinct).astype(float),
    ),
    ValueMeasure(
        key="DVSE",
        grows_with_rows=True,
        name=N_("Degenerate value entropy"),
        formula=N_("d · SE@d / SE@n, with d distinct values"),
        nominal=False,
        function=_degenerate_entropy,
    ),
    TableMeasure(
        key="SVDE",
        grows_with_rows=True,
        flatters_noise=True,
        name=N_("SVD entropy"),
        formula=N_("E(table) − E(table without the feature), E from the singular values"),
        nominal=False,
        remark=N_(
            "SVDE tells how unlike the others a feature is, not its relevance: noise scores high."
        ),
        function=svd_entropy,
    ),
    ValueMeasure(
        key="EDSE",
        grows_with_rows=True,
        name=N_("Distance entropy"),
        formula=N_("Σ h(|zᵢ − zⱼ|) over pairs of rows, z scaled to 0..1, h the binary entropy"),
        unit=BITS,
        nominal=False,
        function=lambda block, _: distance_entropy(block),
    ),
    CountMeasure(
        key="gSEadj",
        name=N_("Gini index of neighbours"),
        formula="Σ pᵢ pᵢ₊₁",
        nominal=False,
        group=Group.PRINTED,
        maximum=lambda _: 0.25,
        function=lambda c, _: (c.shares[1:] * c.shares[:-1]).sum(axis=0),
    ),
    CountMeasure(
        key="nSEgap",
        name=N_("Entropy gap"),
        formula="log₂ B − SE",
        unit=BITS,
        better=Better.LOW,
        group=Group.PRINTED,
        ranks_like="SE",
        maximum=lambda s: log2(s.bins),
        function=lambda c, _: denoised(c.log_bins - c.entropy),
    ),
)
