"""Whether a table's rows are to be normalised."""

from immanqt.analysis.recipe import DataSettings
from immanqt.core.dataset import Dataset
from immanqt.core.steps.normalising import Normalised
from immanqt.core.task import spans
from immanqt.files.inference.feature_names import are_genes

_FEWEST_GENES = 200


def normalisation(data: Dataset, settings: DataSettings) -> str:
    """The rule that the settings mean for this table. None is ever applied on top of another."""
    if any(isinstance(step, Normalised) for origin in data.origins() for step in origin.chain):
        return "none"
    if settings.normalize != "auto":
        return settings.normalize
    return "counts" if settings.normalises_counts and _is_read_counts(data) else "none"


def _is_read_counts(data: Dataset) -> bool:
    """Hundreds of genes, all whole and present, from near 0 up to thousands."""
    features, summary = data.features, data.summary
    if len(features) < _FEWEST_GENES or data.nominal[features].any():
        return False
    if summary.missing[features].any() or summary.high[features].max() < 1000:
        return False
    if not 0 <= summary.low[features].min() < 10:  # a microarray's intensities start higher
        return False
    some = data.names_of(features[:: len(features) // _FEWEST_GENES])
    if not (any(old.from_rows for old in data.ancestry()) or are_genes(some)):
        return False
    parts = (data.values[features[span]] for span in spans(len(features), data.rows))
    return all((part == part.round()).all() for part in parts)
