"""A tabu search for a position of Lights Out that needs many clicks. It gives a lower bound, and no proof.

encoders/lightsout_worst.py states the problem, and defines group, signature and the solutions x + v.

A move adds or removes one click in a group. The length of the shortest solution seldom tells the moves apart,
so they are judged by the penalty `sum over v of exp(-steepness * |x + v|)`, in which the nearly shortest
solutions count too. One Walsh-Hadamard transform gives the slope of that penalty for every group.
"""

from collections.abc import Iterator, Mapping
from math import sqrt

import numpy as np

from gridproof.kinds.lightsout.plain_loops import walsh_hadamard
from gridproof.system.budget import Budget

_MOST_MOVES = 4000
_MOVES_PER_SOLUTION = 16  # so that a small null space is soon left to CP-SAT
_MOST_EFFORT = 2**29  # moves times solutions
_STEEPNESS = 3  # per standard deviation of the solutions' lengths
_TENURES = (2, 15)  # the range of the number of moves until a group may be changed again


def ever_harder(sizes: Mapping[int, int], dimension: int, budget: Budget) -> Iterator[tuple[int, list[int]]]:
    """Yield ever harder positions, each as its fewest clicks and the clicks of one solution in each group."""
    rng = np.random.default_rng(0)
    signatures = np.array(list(sizes), dtype=np.uint32)
    size = np.array(list(sizes.values()))
    null_vectors = np.arange(2**dimension, dtype=np.uint32)

    # Start with half of each group clicked. Only the groups of odd size then make the lengths differ.
    clicks = (size + rng.integers(2, size=len(size))) // 2
    odd_groups = sum(buttons % 2 for buttons in sizes.values())
    standard_deviation = sqrt(max(1, odd_groups)) / 2
    steepness = _STEEPNESS / standard_deviation
    excess = np.zeros(2**dimension, dtype=np.float32)  # of each group's clicked buttons over its others
    excess[signatures] = 2 * clicks - size
    lengths = (int(size.sum()) + walsh_hadamard(excess)) / 2

    tabu_until = np.zeros(len(size))
    best = -1
    for move in range(min(_MOST_MOVES, _MOVES_PER_SOLUTION << dimension, _MOST_EFFORT >> dimension)):
        fewest = int(lengths.min())
        if fewest > best:
            best = fewest
            yield fewest, clicks.tolist()
        budget.check()
        gain_of_a_click = walsh_hadamard(np.exp(steepness * (fewest - lengths)))[signatures]
        change = np.where(gain_of_a_click > 0, 1, -1)
        is_allowed = (clicks + change >= 0) & (clicks + change <= size) & (tabu_until <= move)
        if is_allowed.any():
            group = np.where(is_allowed, abs(gain_of_a_click), -1).argmax()
            clicks[group] += change[group]
            tabu_until[group] = move + rng.integers(*_TENURES)
            holds_group = np.bitwise_count(null_vectors & signatures[group]) & 1
            lengths += int(change[group]) * (1 - 2 * holds_group.astype(np.float32))
