"""Raw rows as a model needs them: each column of the kind that it knows, and a name for each."""

from dataclasses import replace

import numpy as np

from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import as_nominal, with_role
from immanqt.core.steps.clipping import Clipped
from immanqt.core.steps.logarithm import Logged
from immanqt.core.steps.potency import Potency
from immanqt.files.parsing.cells import any_number


def conformed(new: Dataset, like: Dataset) -> Dataset:
    """One bad cell must not keep a file from being predicted, so it becomes a gap.

    In a file, only the target's own name counts: IC50 is not pIC50.
    """
    sources = [old for old in like.ancestry() if not (old.origin and old.origin.parents)]
    known = {name for old in like.ancestry() for name in old.names}
    if new.target is not None and new.origin and new.names[new.target] not in known:
        new = with_role(new, np.array([new.target]), Role.LABEL)
    steps = [step for origin in like.origins() for step in origin.chain]
    used = {*like.names_of(np.flatnonzero(np.isin(like.roles, (Role.FEATURE, Role.TARGET))))}
    used |= {step.columns[0] for step in steps if isinstance(step, Potency)}
    kinds = {
        new.positions[name]: bool(old.nominal[old.positions[name]])
        for old in reversed(sources)
        for name in used.intersection(old.names, new.names)
    }
    new = as_nominal(new, np.array([at for at, nominal in kinds.items() if nominal], np.intp))
    values, categories = new.values.copy(), dict(new.categories)
    for at in [at for at, nominal in kinds.items() if not nominal and at in categories]:
        numbers = [any_number(text) for text in categories.pop(at)]
        values[at] = np.array([*numbers, None], float)[new.codes(at)]
    for step in () if any(isinstance(step, Clipped) for step in steps) else steps:
        if isinstance(step, Logged | Potency):
            least = -step.offset if isinstance(step, Logged) else 0
            for at in (new.positions[name] for name in step.columns if name in new.positions):
                values[at, (values[at] <= least) & (at not in categories)] = np.nan
    return replace(new, values=values, categories=categories)
