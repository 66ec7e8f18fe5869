"""A run in words: its datasets, and the settings that differ from the defaults."""

from pathlib import PureWindowsPath

from immanqt.analysis.jobs.model.settings import LEARNERS
from immanqt.analysis.jobs.select.settings import METHODS
from immanqt.analysis.result import Result
from immanqt.core.messages import N_, _, listed
from immanqt.core.settings import Field, Settings, fields_of
from immanqt.core.table import number_text

# What each setting is called. For a yes or no, what it means to differ from the default.
SETTING_NAMES = {
    "classes": N_("Classes"),
    "normalize": N_("Normalize samples"),
    "missing": N_("Missing values"),
    "max_missing": N_("Most missing (%)"),
    "groups": N_("Compare"),
    "svd_scale": N_("SVDE on"),
    "smoothing": N_("JI smoothing"),
    "measures": N_("Measures"),
    "bins": N_("Bins"),
    "by": N_("Criterion"),
    "combine": N_("Combine by"),
    "best": N_("Best"),
    "worst": N_("Worst"),
    "cutoff": N_("Cut-off"),
    "keep_levels": N_("By level"),
    "level_rule": N_("Levels"),
    "hide_constant": N_("Hide constants"),
    "prefilter": N_("Pre-filter"),
    "combinations": N_("Combinations"),
    "p_values": N_("p-values by shuffling"),
    "evidence": N_("Not judged by the evidence"),
    "seed": N_("Seed"),
    "families": N_("Families"),
    "family": N_("Families"),
    "sources": N_("By the datasets that were joined"),
    "equal_rows": N_("All the rows"),
    "cut": N_("Your own cuts"),
    "apply_cuts": N_("Saved cuts"),
    "codes": N_("Export intervals as 0, 1, 2…"),
    "method": N_("Method"),
    "tolerance": N_("Tolerance"),
    "prune": N_("Spare features kept"),
    "costs": N_("Costs"),
    "cost": N_("Costs"),
    "cost_formula": N_("Formula of C"),
    "w": N_("Cost weight (w)"),
    "n": N_("Best by R (n)"),
    "p": N_("Subset size (p)"),
    "budget": N_("Time budget"),
    "quality": N_("Share of the quality"),
    "all": N_("All reducts"),
    "rules": N_("No rules"),
    "compare": N_("Side by side"),
    "shuffles": N_("Shuffles"),
    "feature": N_("Features"),
    "max_correlation": N_("Largest |r|"),
    "correlation": N_("Correlation"),
    "max_vif": N_("Largest VIF"),
    "threshold": N_("Least SU"),
    "k": N_("How many"),
    "max_features": N_("Longest list tried"),
    "folds": N_("Folds"),
    "repeats": N_("Repeats"),
    "balance": N_("Classes weighed by size"),
    "bounded": N_("Predictions not limited"),
    "baseline": N_("All features"),
    "learner": N_("Learner"),
    "positive": N_("Positive class"),
    "scramble": N_("Scrambles"),
}
UNSAID = ("last_is_test", "levels", "chance")  # the datasets and the table show these
_CHOICES = {
    **{key: name for key, (name, _rule) in METHODS.items()},
    **{"h1": N_("RSReduct 1: R + H"), "h2": N_("RSReduct 2: H + G"), "h3": N_("RSReduct 3: H + C")},
    **{"mean": N_("mean"), "median": N_("median"), "mode": N_("mode"), "none": N_("none")},
    **{"drop-rows": N_("Drop incomplete rows"), "drop-features": N_("Drop incomplete features")},
    **{"counts": N_("Size factors and log₂"), "total": N_("To the same total")},
    **{"quantile": N_("By quantiles"), "datasets": N_("datasets"), "target": N_("the target")},
    **{"centre": N_("centred"), "raw": N_("raw values"), "deviation": N_("mean ± SD")},
    **{"rank": N_("Weighted mean of ranks"), "selected": N_("of this dataset")},
    **{"geometric": N_("Weighted geometric mean of scaled scores"), "spearman": "Spearman"},
    **{"nunez": "Núñez", "high": N_("high"), "high,medium": N_("high and medium")},
    **{"medium": N_("medium"), "low": N_("low")},
}


def changed_settings(settings: Settings) -> list[tuple[str, str]]:
    """Each one's name and value. A yes or no has no value."""
    return [
        (_(SETTING_NAMES[field.name]), _spelt(field, value))
        for field in fields_of(type(settings))
        if (value := getattr(settings, field.name)) != field.default and field.name not in UNSAID
    ]


def _spelt(field: Field, value: object) -> str:
    if isinstance(value, tuple):
        return listed(value, 3)
    if isinstance(value, float):
        return number_text(value)
    if field.option.file:
        return PureWindowsPath(str(value)).name
    chosen = field.option.choices or field.name in ("missing", "keep_levels")
    names = LEARNERS if field.name == "learner" else _CHOICES  # a method can be "linear" too
    return "" if field.kind is bool else _(names.get(str(value), "") * bool(chosen)) or str(value)


def caption(result: Result) -> str:
    """`genes, tested on other · Bins: q5; Best: 20`."""
    training = result.settings.training_sets(result.datasets)
    names = listed((data.name for data in training), 3)
    for test in result.datasets[len(training) :]:
        names = _("{names}, tested on {test}").format(names=names, test=test.name)
    settings = (
        f"{name}: {value}" if value else name for name, value in changed_settings(result.settings)
    )
    return f"{names} · {'; '.join(settings) or _('default settings')}"
