"""The binning of rough sets and rules, where the user names none."""

from immanqt.core.binning.schemes import Scheme, parse_scheme
from immanqt.core.block import block_of
from immanqt.core.classes import MOST_DISCRETE_VALUES
from immanqt.core.dataset import Dataset
from immanqt.core.task import spans


def scheme_for(data: Dataset, bins: str) -> Scheme:
    """MDL leaves noise uncut, so that it cannot tell rows apart. But it would also leave uncut
    the codes of a discrete table, which may matter only together."""
    if bins.strip():
        return parse_scheme(bins)
    numeric = data.numeric_features
    blocks = (block_of(data, numeric[span]) for span in spans(len(numeric), data.rows))
    few = min(MOST_DISCRETE_VALUES, data.rows / 2)
    return parse_scheme("raw" if all(b.distinct.max() <= few for b in blocks) else "mdl")
