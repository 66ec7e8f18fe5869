"""Carry the steps that made one dataset over to other rows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from immanqt.analysis.history import remade
from immanqt.analysis.recipe import Recipe
from immanqt.core.dataset import (
    LABELS,
    Chain,
    Dataset,
    Origin,
    Role,
    encode_texts,
    with_single_roles,
)
from immanqt.core.messages import N_, InputError, Message, listed, warning
from immanqt.core.steps.filling import Filled
from immanqt.core.steps.normalising import Normalised
from immanqt.core.steps.step import Renaming, apply_chain
from immanqt.core.stored import stored


@stored("carried.settings")
@dataclass(frozen=True, kw_only=True)
class CarriedOver(Recipe):
    """The origin of rows that went through another dataset's steps."""


def carried(new: Dataset, like: Dataset) -> Dataset:
    """The new rows with the columns of `like`, each of which they must have, but for the target
    and the labels."""
    new = through_steps(new, like)
    check_features(new, like, like.names_of(like.features))
    own = [c for c in range(len(new.names)) if new.names[c] not in like.positions]
    shared = [new.positions[name] for name in like.names if name in new.positions]
    labels = [column for column in own if new.roles[column] in LABELS]
    return new.take_columns([*labels, *shared, *(c for c in own if c == new.target)])


def through_steps(new: Dataset, like: Dataset, wanted: Collection[str] | None = None) -> Dataset:
    """The new rows with the roles of `like`, and the values of its columns, or of those `wanted`,
    changed as its own were.

    No step is done twice. What both went through together stays. What the new rows went through
    alone is undone where `like` had a step of the same kind, which then takes its place.
    """
    shared = set(new.origins()) & set(like.origins())
    chain, sources = _since(like, shared)
    kinds, target = set(map(type, chain)), [] if like.target is None else [like.names[like.target]]

    def own_chain(origin: Origin, _parents: Sequence[Dataset], _table: Dataset) -> Chain:
        own = (step for step in origin.chain if type(step) not in kinds)
        kept = (step for step in own if step.changes_values or not step.learnt)
        return tuple(step.without(target) if step.learnt else step for step in kept)

    chain = _needed_for({*like.names} if wanted is None else {*wanted, *target}, chain)
    try:
        again = remade(new, new.keys, own_chain, lambda old: old.origin in shared)
        again = again.in_order(new.keys) if again is not new else new
        table = _with_target_named(again, like, sources, chain)
        for source in sources:
            table = _with_categories_of(table, source)
        table = _with_categories_of(apply_chain(chain, table), like)
    except InputError as error:
        raise InputError("{name}: {notice}", name=new.name, notice=error.message) from None
    notices: tuple[Message, ...] = ()
    if any(step.changes_values for o in again.origins() if o not in shared for step in o.chain):
        text = N_(
            "{name} keeps a step of its own that {dataset} did not have. Check that it should."
        )
        notices = (warning(text, name=new.name, dataset=like.name),)
    origin = Origin(CarriedOver(), parents=(again,), chain=chain)
    return replace(_with_roles_of(table, like), notices=notices, origin=origin)


def _needed_for(names: set[str], chain: Chain) -> Chain:
    """Each step for the columns that matter alone, so that no other can cause a refusal."""
    needed = []
    for step in reversed(chain):
        if isinstance(step, Normalised):  # each of its columns depends on all
            names = names | set(step.columns)
        if isinstance(step, Renaming):
            names = step.before(names)
        needed.append(step.without(set(step.columns) - names))
    return tuple(reversed(needed))


def _with_target_named(
    new: Dataset, like: Dataset, sources: Sequence[Dataset], chain: Chain
) -> Dataset:
    """A target under a name that the training data never had stands for theirs, as they read it."""
    if new.target is None or like.target is None or like.names[like.target] in new.positions:
        return new
    if any(new.names[new.target] in data.positions for data in (like, *sources)):
        return new
    names = list(new.names)
    own, name = names[new.target].casefold(), like.names[like.target]
    for step in reversed(chain):
        if isinstance(step, Renaming) and name in step.renamed and name.casefold() != own:
            name = step.columns[step.renamed.index(name)]
    names[new.target] = name
    return replace(new, names=tuple(names))


def check_features(new: Dataset, like: Dataset, names: Sequence[str]) -> None:
    if absent := [name for name in names if name not in new.positions]:
        raise InputError("{name} lacks {names}.", name=new.name, names=listed(absent))
    if unlike := [n for n in names if new.nominal[new.column(n)] != like.nominal[like.column(n)]]:
        raise InputError(
            "These are numeric in only one of the two sets: {names}.", names=listed(unlike)
        )


def _since(data: Dataset, shared: set[Origin]) -> tuple[Chain, list[Dataset]]:
    """The steps that changed values since the shared history, and the tables they began with."""
    origin = data.origin
    if origin is None or origin in shared or not isinstance(origin.step, Recipe):
        return (), [data]
    chains, sources = zip(*(_since(parent, shared) for parent in origin.parents), strict=True)
    if origin.step.side_by_side:
        before = sum(chains, ())
        names = [{n for s in each for n in s.names_of(s.features)} for each in sources]
        unclear = any(chains) and len(set().union(*names)) < sum(map(len, names))
    else:
        before = chains[0]
        fixed = [[step for step in chain if not isinstance(step, Filled)] for chain in chains]
        unclear = any(steps != fixed[0] for steps in fixed)
    if unclear:
        raise InputError(
            "{dataset} was joined from tables that were prepared in different ways, so its steps "
            "do not carry over to other rows. Join first, then do those steps.",
            dataset=data.name,
        )
    own = (step for step in origin.chain if step.changes_values)
    return (*before, *own), [source for each in sources for source in each]


def _with_categories_of(new: Dataset, like: Dataset) -> Dataset:
    """Nominal columns list the same categories first, as Weka demands of a test set.

    A few rows of categories may have been read as numbers: 2 and 4 without 5more, or gaps alone.
    """
    recoded = {}
    for theirs, known in like.categories.items():
        column = new.positions.get(like.names[theirs])
        if column is None or like.roles[theirs] in LABELS:
            continue
        if new.categories.get(column) != known:
            values, texts = encode_texts([*known, *new.cell_texts(column)])
            if column in new.categories or texts == known:
                recoded[column] = values[len(known) :], texts
    if not recoded:
        return new
    values = new.values.copy()
    values[list(recoded)] = [codes for codes, _texts in recoded.values()]
    categories = {column: texts for column, (_codes, texts) in recoded.items()}
    return replace(new, values=values, categories={**new.categories, **categories})


def _with_roles_of(new: Dataset, like: Dataset) -> Dataset:
    roles = new.roles.copy()
    if like.target is not None and like.names[like.target] in new.positions:
        roles[roles == Role.TARGET] = Role.LABEL
    for name, role in zip(like.names, like.roles.tolist(), strict=True):
        if name in new.positions:
            roles[new.positions[name]] = role
    return replace(new, roles=with_single_roles(roles))
