"""Compute the scores of a ranking."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from immanqt.analysis.inputs import Input, datasets_are_classes, gather
from immanqt.analysis.jobs.rank.evidence import with_p_values
from immanqt.analysis.jobs.rank.part import Note, Part
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.rank.settings import Cutoff, RankSettings
from immanqt.analysis.tried import before_cuts, evidence_of
from immanqt.core.arrays import Floats, Mask, ratio
from immanqt.core.binning.schemes import DEFAULT_SCHEME, parse_scheme
from immanqt.core.classes import Classes, classes_of, labelled_part
from immanqt.core.dataset import Dataset, Role, unique_names
from immanqt.core.evidence.effects import effects
from immanqt.core.evidence.findings import gaps_follow_class
from immanqt.core.joining import with_column
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import CountMeasure, Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.measures.relief import MOST_ROWS, SAMPLED_ROWS
from immanqt.core.messages import InputError, Message, listed, warning
from immanqt.core.scoring import score
from immanqt.core.study import study_notices
from immanqt.core.task import Task

NEAR_CONSTANT = 0.9
MOST_COMBINATIONS = 500

_probe = partial(CountMeasure, name="", formula="")  # counted along with the scores, for the notes
_PEAK = _probe(key="peak", function=lambda c, _: ratio(c.states.max(axis=0), c.present))
_STATES = _probe(key="states", function=lambda c, _: c.occupied.astype(float))


def compute(datasets: Sequence[Dataset], settings: RankSettings, task: Task) -> Ranking:
    """All but the chance line, which `Ranking.completed` adds."""
    criteria = settings.criteria(has_target=all(data.target is not None for data in datasets))
    supervised = settings.uses_target(datasets)
    settings.kept_levels()  # a slip in the output settings shows before the long work, not after
    if settings.cutoff:
        Cutoff.parse(settings.cutoff)

    notices: list[Message] = []
    jobs = _tables(datasets, settings, supervised, notices)
    parts, shuffled = [], settings.p_values and criteria[0].measure is not EV
    for (label, sources, used), part in task.part(0, 0.05 if shuffled else 1).each(jobs):
        table = gather(sources, used, supervised=supervised, task=part)
        parts.append(_score_part(label, table, criteria, settings, part))
        own = [*table.notices, *_study_notices(parts[-1], settings)]
        notices += [notice.about(label) if len(jobs) > 1 else notice for notice in own]
    notices += _advice(criteria, parts)
    if settings.prefilter and not any(c.measure.supervised for c in criteria):
        notices.append(Message("The pre-filter acts on supervised measures only. Try a cut-off."))
    ranking = Ranking(
        datasets=tuple(datasets), settings=settings, parts=tuple(parts), notices=tuple(notices)
    )
    if (settings.chance or settings.p_values) and ranking.tested is None:
        raise InputError("The chance line and p-values need a supervised measure.")
    if not (settings.p_values and ranking.tested) or ranking.tested.measure is EV:
        return ranking
    return replace(
        ranking, parts=with_p_values(parts, ranking.tested, settings, task.part(0.05, 1))
    )


def _tables(
    datasets: Sequence[Dataset], settings: RankSettings, supervised: bool, notices: list[Message]
) -> list[tuple[str, Sequence[Dataset], RankSettings]]:
    """What is ranked separately: each dataset, each combination of groups, or all as one."""
    names = unique_names([data.name for data in datasets])
    if not supervised:
        return [(name, [data], settings) for name, data in zip(names, datasets, strict=True)]
    if not settings.combinations:
        return [("", datasets, settings)]
    if datasets_are_classes(datasets, settings):
        return [
            (" + ".join(names[k] for k in chosen), [datasets[k] for k in chosen], settings)
            for chosen in _subsets(len(datasets), settings.combinations)
        ]
    whole = gather(
        datasets,
        replace(settings, missing="keep", max_missing=100, normalize="none"),
        supervised=True,
    )
    classes = whole.classes
    assert classes
    notices += classes.notices()
    codes = np.where(classes.labelled, classes.codes, np.nan)
    data = with_column(whole.data, "class", codes, classes.names, Role.TARGET)
    return [
        (
            " + ".join(classes.names[k] for k in chosen),
            [data.take_rows(np.isin(classes.codes, chosen))],
            replace(settings, classes=""),
        )
        for chosen in _subsets(classes.count, settings.combinations)
    ]


def _subsets(groups: int, size: int) -> list[tuple[int, ...]]:
    if size > groups:
        raise InputError(
            "Combinations of {size} need that many groups, but there are {count}.",
            size=size,
            count=groups,
        )
    if math.comb(groups, size) > MOST_COMBINATIONS:
        raise InputError(
            "That would be {count:,} combinations; the limit is {limit:,}.",
            count=math.comb(groups, size),
            limit=MOST_COMBINATIONS,
        )
    return list(combinations(range(groups), size))


def _score_part(
    label: str, table: Input, criteria: list[Criterion], settings: RankSettings, task: Task
) -> Part:
    data = table.data
    task = task.part(0, 1, Message("Ranking {count:,} features", count=len(data.features)))
    problem = Problem(data, table.features, table.classes, settings)
    plain = (scheme for scheme in settings.schemes if not scheme.supervised)
    peak = Criterion(_PEAK, next(plain, parse_scheme(DEFAULT_SCHEME)))
    by_mdl = (c.scheme for c in criteria if c.scheme and c.scheme.text.startswith("mdl"))
    states = [Criterion(_STATES, scheme) for scheme in dict.fromkeys(by_mdl)]
    screen = settings.screen()
    plain_criteria = [c for c in criteria if c.measure is not EV]
    late = [c for c in plain_criteria if screen and c.measure.supervised]
    early = [c for c in plain_criteria if c not in late]

    def scored(wanted: list[Criterion], chosen: Mask, part: Task) -> dict[Criterion, Floats]:
        found = score(replace(problem, features=data.features[chosen]), wanted, part)
        spread = {criterion: np.full(len(chosen), np.nan) for criterion in wanted}
        for criterion in wanted:
            spread[criterion][chosen] = found[criterion]
        return spread

    scores = scored([*early, peak, *states], table.usable, task.part(0, 0.25 if late else 0.5))
    passed = table.usable
    if screen and any(c.measure.supervised for c in criteria):
        criterion, cutoff = screen
        bound = cutoff.value(criterion, data.rows)
        passed = criterion.measure.better.passes(scores[criterion], bound)
        scores |= scored(late, passed, task.part(0.25, 0.5))
    classes = _evidence_classes(table, criteria, settings)
    bits = higher = difference = None
    if classes:
        bits = np.full(len(passed), np.nan)
        bits[passed] = evidence_of(data, data.features[passed], classes, task.part(0.5, 0.9))
    telling = np.zeros(len(passed), bool)
    if classes and bits is not None and Criterion(EV) in criteria:
        scores[Criterion(EV)] = bits
        source, columns = before_cuts(data, data.features)
        known, labels = labelled_part(source, classes)
        higher, difference = effects(known, columns, labels, task.part(0.9, 1))
        telling = gaps_follow_class(*labelled_part(data, classes), task.part(1, 1)) & table.shared

    empty = (data.summary.missing == data.rows)[data.features]
    constant = table.usable & data.summary.constant[data.features]
    flags = {
        Note.UNSHARED: ~table.shared,
        Note.EMPTY: table.shared & empty,
        Note.SPARSE: table.shared & ~table.usable & ~empty,
        Note.SCREENED: table.usable & ~passed,
        Note.TELLING_GAPS: telling,
        Note.CONSTANT: constant,
        Note.NEAR_CONSTANT: ~constant & (scores[peak] >= NEAR_CONSTANT),
        Note.NOMINAL: data.nominal[data.features] & any(not c.measure.nominal for c in criteria),
        Note.UNCUT: ~constant
        & ~data.nominal[data.features]
        & np.any([scores[c] == 1 for c in states], axis=0),
    }
    notes = np.zeros(len(data.features), np.uint16)
    for note, holds in flags.items():
        notes += holds * np.uint16(note)
    named = {str(c): scores[c] for c in criteria}
    return Part(label, data, table.classes, named, notes, {}, {}, bits, higher, difference)


def _evidence_classes(
    table: Input, criteria: list[Criterion], settings: RankSettings
) -> Classes | None:
    """The classes to weigh the evidence against, if the ranking needs it."""
    if settings.needs_evidence(criteria):
        with suppress(InputError):  # SVDE needs no classes, but is judged by them if it can be
            return table.classes or classes_of(table.data, settings.classes)
    return None


def _study_notices(part: Part, settings: RankSettings) -> list[Message]:
    if not part.classes or (part.evidence is None and not (settings.chance or settings.p_values)):
        return []
    notices = study_notices(*labelled_part(part.data, part.classes))
    if (telling := part.data.features[part.notes & int(Note.TELLING_GAPS) > 0]).size:
        notices.append(
            warning(
                "Features whose gaps follow the class, which their scores do not show: {count:,} "
                "({names}).",
                count=len(telling),
                names=listed(part.data.names_of(telling[:6])),
            )
        )
    if dropped := part.others_tried(settings):
        text = Message("Chance also counts the features dropped earlier: {count:,}.", count=dropped)
        notices.append(text)
    return notices


def _advice(criteria: list[Criterion], parts: list[Part]) -> list[Message]:
    measures = dict.fromkeys(criterion.measure for criterion in criteria)
    advice = [Message(measure.remark) for measure in measures if measure.remark]
    if any(measure.key == "RELIEFF" for measure in measures):
        rows = max(int(p.classes.sizes.sum()) for p in parts if p.classes)
        if rows > MOST_ROWS:
            advice.append(
                Message(
                    "Past {most:,} rows, ReliefF takes the mean over {count:,} of them, drawn at "
                    "random. Their neighbours are sought among all the rows.",
                    most=MOST_ROWS,
                    count=SAMPLED_ROWS,
                )
            )
    unequal = any(p.classes and np.ptp(p.classes.sizes) for p in parts)
    if unequal and {"dSE", "sdSE"} & {measure.key for measure in measures}:
        advice.append(
            Message(
                "The classes differ in size, so dSE favours features on which a small class is "
                "narrow. MIDSE corrects for that."
            )
        )
    return advice
