"""Find a reduct, or take the user's subset, and measure it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic

import numpy as np

from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.reduct.chance import Chance, by_chance
from immanqt.analysis.jobs.reduct.clashes import Clashes
from immanqt.analysis.jobs.reduct.named import costs_of, subset_of
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.arrays import Floats, Ints
from immanqt.core.binning.codes import encode_table
from immanqt.core.binning.schemes import Kind, Scheme
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, warning
from immanqt.core.ranking import best_first
from immanqt.core.roughsets import heuristics, reducts
from immanqt.core.roughsets.all_reducts import all_reducts
from immanqt.core.roughsets.equivalence import Equivalence
from immanqt.core.roughsets.relation import Relation
from immanqt.core.roughsets.shortest import shortest
from immanqt.core.roughsets.tolerance import Tolerance, scaled_table
from immanqt.core.rules.rules import Rules
from immanqt.core.study import Study
from immanqt.core.task import OutOfTime, Task

LOW_QUALITY = 0.9
_LEAST_SECONDS = 2  # for the shuffles, and for H


def compute(datasets: Sequence[Dataset], settings: ReductSettings, task: Task) -> Reduct:
    began = monotonic()

    table = gather(datasets, settings, supervised=True, task=task)
    assert table.classes
    data, classes = labelled_part(table.data, table.classes)
    columns, scheme = table.features, settings.scheme(table.data)
    names = tuple(data.names_of(columns))
    costs, notices = costs_of(settings, data, names)
    chosen = subset_of(settings, data, names)

    binning = task.part(0, 0.1, Message("Binning"))
    codes = encode_table(data, columns, scheme, classes.codes, binning)
    relation: Relation = Equivalence(classes, task, codes, share=settings.quality)
    numeric = not data.nominal[columns].all()
    if numeric and settings.tolerance is not None:
        values = scaled_table(data, columns, task.part(0.1, 0.1))
        relation = Tolerance(classes, task, values, settings.tolerance, share=settings.quality)

    merits = heuristics.merits(codes, classes, task.part(0.1, 0.15))
    terms = _terms(relation, merits, costs, settings, task.part(0.15, 0.3))
    chance = None
    if settings.shuffles and relation.full_quality:
        shuffling = task.part(0.3, 0.45, Message("Shuffling the labels"))
        chance = _chance(relation, data, columns, scheme, settings, shuffling)
        notices += [] if chance else [warning("The time budget left no room for the shuffles.")]

    searching = task.part(0.45, 0.95, Message("Searching for a reduct"))
    searching.report(0)
    core, proven, end = reducts.core(relation), False, began + settings.budget
    if settings.exact:
        seconds, share = max(end - monotonic(), 0), 1 / (1 + settings.all)
        part = searching.part(0, share)
        chosen, proven = shortest(relation, core, costs, merits.gain, seconds * share, part)
    elif not settings.feature:
        chosen = reducts.in_order(relation, best_first(terms["total"]).tolist())
        chosen = reducts.pruned(relation, chosen) if settings.prune else chosen

    suffices = relation.suffices(boundary := relation.start.refined(chosen))
    spare = set(chosen) - set(reducts.pruned(relation, chosen)) if suffices else set()
    listing: list[list[int]] = []
    complete, rules, clashes = False, None, None
    if settings.all:
        listing, complete = all_reducts(relation, core, end - monotonic(), searching.part(0.5, 1))
        listing = listing or [sorted(set(chosen) - spare)] * suffices
    if settings.rules:
        certain = ~np.isin(np.arange(data.rows), boundary.rows)
        rules = Rules.of(data, columns[chosen], classes, scheme, task.part(0.95, 1), certain)
        clashes = Clashes.of(relation, chosen, boundary.rows)
    if relation.full_quality < LOW_QUALITY:
        notices.append(_low_quality(settings, scheme, numeric))
    return Reduct(
        datasets=tuple(datasets),
        settings=settings,
        notices=(*table.notices, *notices),
        data=table.data,
        classes=table.classes,
        names=names,
        costs=costs,
        term_names=tuple(terms),
        terms=np.array(list(terms.values())),
        chosen=tuple(names[place] for place in chosen),
        core=tuple(names[place] for place in core),
        spare=tuple(names[place] for place in chosen if place in spare),
        qualities=relation.qualities(chosen),
        quality_full=relation.full_quality,
        lower=relation.lower(chosen),
        upper=relation.upper(chosen),
        proven_shortest=proven or (suffices and len(chosen) == len(core)),
        chance=chance,
        listing=tuple(tuple(names[place] for place in reduct) for reduct in listing),
        listing_complete=complete,
        rules=rules,
        clashes=clashes,
    )


def _terms(
    relation: Relation,
    merits: heuristics.Merits,
    costs: Floats,
    settings: ReductSettings,
    task: Task,
) -> dict[str, Floats]:
    task = task.part(0, 1, Message("Scoring the features"))
    if settings.method not in heuristics.HEURISTICS:  # H is then only shown
        task = task.within(max(settings.budget / 5, _LEAST_SECONDS))
    joint = np.full(relation.width, np.nan)
    with suppress(OutOfTime):
        joint = heuristics.joint_relevance(relation, merits.relevance, settings.n, settings.p, task)
    terms = {
        "R": merits.relevance,
        "H": joint,
        "G": merits.gain_ratio,
        "C": heuristics.gain_for_cost(merits.gain, costs, settings.cost_formula, settings.w),
    }
    if settings.method in heuristics.HEURISTICS:
        first, second = heuristics.HEURISTICS[settings.method]
        terms["total"] = terms[first] + terms[second]
    return terms


def _chance(
    relation: Relation,
    data: Dataset,
    columns: Ints,
    scheme: Scheme,
    settings: ReductSettings,
    task: Task,
) -> Chance | None:
    def relabelled(labels: Classes, part: Task) -> Relation:
        if scheme.supervised and settings.tolerance is None:  # the cuts must not know the truth
            codes = encode_table(data, columns, scheme, labels.codes, part)
            return Equivalence(labels, part, codes, share=settings.quality)
        return replace(relation, classes=labels, task=part)

    study, seconds = Study.of(data, relation.classes), max(settings.budget / 5, _LEAST_SECONDS)
    return by_chance(
        relation, study, relabelled, settings.shuffles, settings.seed, task.within(seconds)
    )


def _low_quality(settings: ReductSettings, scheme: Scheme, numeric: bool) -> Message:
    if numeric and settings.tolerance:
        advice = Message("Try a smaller tolerance.")
    elif numeric and settings.tolerance is None and scheme.supervised:
        advice = Message("Plain bins such as q5 would tell more rows apart, but so would noise.")
    elif numeric and settings.tolerance is None and scheme.kind is not Kind.RAW:
        advice = Message("Try finer bins.")
    else:
        advice = Message("Their values are equal, so finer bins cannot help.")
    return warning(
        "The quality of all the features is low: many rows look like a row of another class. "
        "{advice}",
        advice=advice,
    )
