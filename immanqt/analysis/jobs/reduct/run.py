"""Find a reduct, or take the user's subset, and measure it."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

import numpy as np

from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.reduct.chance import by_chance
from immanqt.analysis.jobs.reduct.named import costs_of, subset_of
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.binning.codes import encode_table
from immanqt.core.binning.schemes import Kind, Scheme
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, warning
from immanqt.core.ranking import best_first
from immanqt.core.roughsets import heuristics, reducts
from immanqt.core.roughsets.equivalence import Equivalence
from immanqt.core.roughsets.relation import Relation
from immanqt.core.roughsets.shortest import shortest
from immanqt.core.roughsets.tolerance import Tolerance, scaled_table
from immanqt.core.study import Study
from immanqt.core.task import Task

LOW_QUALITY = 0.9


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
    relation: Relation = Equivalence(classes, task, codes)
    numeric = not data.nominal[columns].all()
    if numeric and settings.tolerance is not None:
        values = scaled_table(data, columns, task.part(0.1, 0.1))
        relation = Tolerance(classes, task, values, settings.tolerance)

    def relabelled(labels: Classes, part: Task) -> Relation:
        if scheme.supervised and settings.tolerance is None:  # the cuts must not know the truth
            return Equivalence(
                labels, task, encode_table(data, columns, scheme, labels.codes, part)
            )
        return replace(relation, classes=labels)

    scoring = task.part(0.1, 0.3, Message("Scoring the features"))
    merits = heuristics.merits(codes, classes, scoring.part(0, 0.3))
    n, p = settings.n, settings.p
    terms = {
        "R": merits.relevance,
        "H": heuristics.joint_relevance(relation, merits.relevance, n, p, scoring.part(0.3, 1)),
        "G": merits.gain_ratio,
        "C": heuristics.gain_for_cost(merits.gain, costs, settings.cost_formula, settings.w),
    }
    if settings.method in heuristics.HEURISTICS:
        first, second = heuristics.HEURISTICS[settings.method]
        terms["total"] = terms[first] + terms[second]
    chance = None
    if settings.shuffles and relation.full_quality:
        shuffling = task.part(0.3, 0.45, Message("Shuffling the labels"))
        chance = by_chance(
            relation,
            Study.of(data, classes),
            relabelled,
            settings.shuffles,
            settings.seed,
            shuffling,
        )

    searching = task.part(0.45, 1, Message("Searching for a reduct"))
    searching.report(0)
    core, proven = reducts.core(relation), False
    if settings.exact:
        seconds = max(settings.budget - (monotonic() - began), settings.budget / 2)
        chosen, proven = shortest(relation, core, costs, merits.gain, seconds, searching)
    elif not settings.feature:
        chosen = reducts.in_order(relation, best_first(terms["total"]).tolist())
        chosen = reducts.pruned(relation, chosen) if settings.prune else chosen

    suffices = relation.suffices(relation.start.refined(chosen))
    spare = set(chosen) - set(reducts.pruned(relation, chosen)) if suffices else set()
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
