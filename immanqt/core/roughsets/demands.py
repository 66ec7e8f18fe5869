"""Demands: sets of features of which every reduct holds at least one."""

from collections.abc import Iterator

import numpy as np

from immanqt.core.arrays import Mask
from immanqt.core.roughsets.relation import Boundary, Relation
from immanqt.core.task import BLOCK_CELLS

_NEW_DEMANDS = 24


def unmet_demands(relation: Relation, boundary: Boundary) -> tuple[Mask, int]:
    """Demands × features, for a set that does not suffice; and the cells that were looked at.

    The features that tell two rivals apart are a demand, and the fewer, the more it says.
    """
    if relation.share < 1:  # no one pair must be parted
        demand = np.zeros((1, relation.width), bool)
        demand[0, _would_suffice(relation, boundary, range(relation.width))[1]] = True
        return demand, relation.width * 100_000
    most = min(max(16 * BLOCK_CELLS // relation.width, _NEW_DEMANDS), 2048)
    apart = relation.apart(*boundary.pairs(relation.decidable, most))
    return apart[np.argsort(apart.sum(axis=1), kind="stable")[:_NEW_DEMANDS]], apart.size


def _would_suffice(
    relation: Relation, boundary: Boundary, features: range
) -> tuple[Boundary, list[int]]:
    """Add every feature that leaves the set short of sufficing. Gives that, and the others."""
    if not relation.suffices(finer := boundary.refined(features)):
        return finer, []
    if len(features) == 1:
        return boundary, list(features)
    boundary, early = _would_suffice(relation, boundary, features[: len(features) // 2])
    boundary, late = _would_suffice(relation, boundary, features[len(features) // 2 :])
    return boundary, early + late


def as_bits(flags: Mask) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def set_bits(bits: int) -> Iterator[int]:
    while bits:
        yield (at := bits.bit_length() - 1)
        bits ^= 1 << at
