"""A result's columns in words, for the window and for papers. Plain exports keep the keys."""

from dataclasses import replace

from immanqt.core.arrays import Array
from immanqt.core.dataset import unique_names
from immanqt.core.messages import N_, _
from immanqt.core.table import Table, texts

_HEADINGS = {
    "rank": "#",
    "feature": N_("Feature"),
    "description": N_("Description"),
    "dataset": N_("Dataset"),
    "combined": N_("Combined"),
    "level": N_("Level"),
    "combination": N_("Combination"),
    "higher_in": N_("Higher in"),
    "difference": N_("Difference"),
    "naive_bayes_test": N_("Bayes test"),
    "missing": N_("Missing"),
    "note": N_("Note"),
    "column": N_("Column"),
    "features": N_("Features"),
    "best": N_("Best score"),
    "passing": N_("Passing"),
    "share": N_("Share"),
    "step": N_("Step"),
    "quality": N_("Quality"),
    "core": N_("Core"),
    "cost": N_("Cost"),
    "total": N_("Total"),
    "class": N_("Class"),
    "rows": N_("Rows"),
    "lower": N_("Lower"),
    "upper": N_("Upper"),
    "accuracy": N_("Accuracy"),
    "cuts": N_("Cuts"),
    "intervals": N_("Intervals"),
    "interval": N_("Interval"),
    "relevance": N_("Relevance"),
    "redundancy": N_("Redundancy"),
    "score": N_("Score"),
    "replaces": N_("Replaces"),
    "replaced_by": N_("Replaced by"),
    "k": N_("Features"),
    "balanced_accuracy": N_("Bal. accuracy"),
    "spread": N_("SD"),
    "test": N_("Test set"),
    "random": N_("Random"),
    "all_features": N_("All features"),
    "naive_bayes": N_("Naive Bayes"),
    "q2": N_("Q²"),
    "q2_spread": N_("Q² SD"),
    "q2_test": N_("Q² test"),
    "q2_random": N_("Q² random"),
    "q2_all_features": N_("Q² all"),
    "frequency": N_("Frequency"),
    "role": N_("Role"),
    "distinct": N_("Distinct"),
    "least": N_("Least"),
    "median": N_("Median"),
    "greatest": N_("Greatest"),
    "mean": N_("Mean"),
    "deviation": N_("SD"),
    "source": N_("Source"),
    "if": N_("If"),
    "then": N_("Then"),
    "support": N_("Support"),
    "coverage": N_("Coverage"),
    "length": N_("Length"),
    "in_reducts": N_("In reducts"),
    "clashes": N_("Clashes"),
    "clashes_with": N_("With"),
    "method": N_("Method"),
    "scheme": N_("Scheme"),
    "cair": N_("Mean CAIR"),
    "time": N_("Seconds"),
    "rules": N_("Rules"),
    "runs": N_("In the top of"),
    "run": N_("One run"),
    "other": N_("Another"),
    "shared": N_("Shared"),
    "id": N_("Id"),
    "set": N_("Set"),
    "observed": N_("Observed"),
    "predicted": N_("Predicted"),
    "cross_validated": N_("Cross-validated"),
    "residual": N_("Residual"),
    "leverage": N_("Leverage"),
    "distance": N_("Distance"),
    "in_domain": N_("In domain"),
    "coefficient": N_("Coefficient"),
    "standard_error": N_("Standard error"),
    "standardised": N_("Standardised"),
    "vif": N_("VIF"),
    "r2": N_("R²"),
    "subset": N_("Subset"),
    "statistic": N_("Statistic"),
    "training": N_("Training"),
    "cross_validation": N_("Cross-validation"),
    "repeated": N_("Repeats training"),
    "new": N_("New"),
    "low": N_("95% from"),
    "high": N_("95% to"),
}
_OF_A_CLASS = {  # a key such as p_active
    "p": N_("P({name})"),
    "mean": N_("Mean in {name}"),
    "coefficient": N_("Coefficient for {name}"),
    "predicted": N_("Predicted {name}"),
}


def heading(key: str) -> str:
    kind, _bar, name = key.partition("_")
    if name and kind in _OF_A_CLASS:
        return _(_OF_A_CLASS[kind]).format(name=name)
    return _(_HEADINGS.get(key, "")) or key


def headings_of(table: Table) -> list[str]:
    return [_(table.titles[key]) if key in table.titles else heading(key) for key in table.columns]


def in_words(table: Table) -> Table:
    """With yes and no for truths, and the names of sets in the user's language."""

    def worded(key: str, column: Array) -> Array:
        if column.dtype == bool:
            return texts([_("no"), _("yes")]).take(column.astype(int))
        if key != "set":
            return column
        names = {name: heading(name) for name in set(column.tolist())}
        return texts(map(names.__getitem__, column.tolist()))

    return replace(table, columns={key: worded(key, c) for key, c in table.columns.items()})


def for_people(table: Table) -> Table:
    """The same, under headings in words."""
    columns = in_words(table).columns
    names = unique_names(headings_of(table))
    return replace(table, columns=dict(zip(names, columns.values(), strict=True)))
