"""Chooses the bounds for a certificate's regions, with which the verifier need not weigh every solution.

verifier/binary.py has the argument, and defines region, bound and pattern.
"""

from typing import NamedTuple

import numpy as np

from gridproof.kinds.lightsout.elimination import signatures_of, split_basis
from gridproof.kinds.lightsout.plain_loops import all_weights
from gridproof.system.budget import Budget

_MOST_REGIONS = 16

# The weights of all the patterns of a region are held at once.
_MOST_RANK = 24  # of the basis on one region, which has 2^rank patterns
_BYTES_PER_PATTERN = 12
_SHARE_OF_MEMORY = 0.5

# Setting up one pattern costs as much, for each cell, as weighing this many vectors.
_SETUP_EFFORT_PER_CELL = 1000


class _Level(NamedTuple):
    """The patterns of one weight on a region."""

    weight: int
    effort: int  # that it takes to weigh all the vectors with those patterns


# It means "no patterns are left": no vector is this heavy, and no verifier can afford this effort.
_PAST_THE_LAST_LEVEL = _Level(weight=2**20, effort=2**99)


def bounds_for_proof(
    lightest: int, basis: list[int], regions: list[int], budget: Budget, effort: int
) -> list[int] | None:
    """Choose a bound for each region, with which a checker can confirm that a vector is lightest.

    The bounds add up to more than the vector's weight. Return None if the regions do not suit the method, or
    if the patterns below the bounds have more than `effort` vectors.
    """
    if not 1 < len(regions) <= _MOST_REGIONS:
        return None
    rank = max(len(split_basis(basis, region)[0]) for region in regions)
    if rank > _MOST_RANK or _BYTES_PER_PATTERN << rank > _SHARE_OF_MEMORY * budget.memory_limit * 2**20:
        return None
    levels_left = [_levels(lightest, basis, region, budget) for region in regions]
    while sum(levels[-1].weight for levels in levels_left) <= lightest.bit_count():
        cheapest = min(levels_left, key=lambda levels: levels[-1].effort)
        effort -= cheapest.pop().effort
        if effort < 0:
            return None
    return [levels[-1].weight for levels in levels_left]


def _levels(offset: int, basis: list[int], region: int, budget: Budget) -> list[_Level]:
    """Return the levels of a region, with the lightest last."""
    visible, hidden = split_basis(basis, region)
    signatures = signatures_of([vector & region for vector in visible], budget)
    bits = [(offset >> index) & 1 for index in signatures]
    fixed_weight = (offset & region).bit_count() - sum(bits)
    histogram = np.bincount(all_weights(list(signatures.values()), bits, len(visible), budget.check))
    effort_per_pattern = (1 << len(hidden)) + _SETUP_EFFORT_PER_CELL * len(signatures_of(hidden, budget))
    levels = [
        _Level(fixed_weight + weight, patterns * effort_per_pattern)
        for weight, patterns in enumerate(histogram.tolist())
        if patterns
    ]
    return [_PAST_THE_LAST_LEVEL, *reversed(levels)]
