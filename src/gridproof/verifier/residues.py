"""The arithmetic for Lights Out with k > 2 states. lightsout.py has the argument, and defines the terms.

k need not be prime, so the null vectors need not form a vector space, and no rank says how many there are.
A basis is therefore checked by counting. For n allowed buttons,

    (null vectors) * (changes that clicks can make to the board) = k^n

The basis gives a lower bound on the first factor, and an elimination gives one on the second. If the product
of the two bounds is k^n, then both are exact, and so the basis leaves no null vector out.

Both bounds rest on one fact. If the last nonzero entry of a vector is a, then its first k / gcd(a, k)
multiples differ in that entry. So if some vectors end at different places, and each takes one of those
multiples, then all the sums differ. A *combination* is such a sum.
"""

from collections.abc import Iterator, Sequence
from math import gcd, prod
from typing import NamedTuple

import numpy as np

from gridproof.models.click_rules import Position
from gridproof.models.lights_out_rules import LightsOutRules, changed
from gridproof.models.rules import Clicks
from gridproof.verifier import CertificateError

_MOST_ENTRIES = 2**18  # roughly, in one batch of the tables of weights in `weights_up_to`


def require_null_basis(puzzle: LightsOutRules, basis: Sequence[Clicks]) -> None:
    """Raise CertificateError unless the combinations of `basis` are all the null vectors, each once."""
    states = puzzle.states
    homogeneous = changed(puzzle, start=Position(), target=Position(), max_clicks_per_cell=None)  # A v = 0
    for number, vector in enumerate(basis, 1):
        if not vector or not all(map(puzzle.may_click, vector)) or homogeneous.fault_in(vector):
            raise CertificateError(
                "basis", f"vector {number} is not a list of allowed clicks that changes nothing"
            )
    last_buttons = {max(vector) for vector in basis}
    if len(last_buttons) < len(basis):
        raise CertificateError("basis", "two of its vectors end at the same button")

    effects = [puzzle.effect(button) for button in puzzle.buttons if puzzle.may_click(button)]
    null_vectors = prod(_number_of_multiples(vector, states) for vector in basis)
    if null_vectors * _count_changes(effects, states) != states ** len(effects):
        raise CertificateError("basis", "its combinations are not all the clicks that change nothing")


def _additive_order(residue: int, states: int) -> int:
    """Return the number of different multiples of a residue, which is k / gcd(residue, k)."""
    return states // gcd(residue, states)


def _number_of_multiples(vector: Clicks, states: int) -> int:
    """Return how many multiples of a vector differ on its last button."""
    return _additive_order(vector.count(max(vector)), states)


def _count_changes(effects: list[Clicks], states: int) -> int:
    """Return a lower bound on the number of changes that clicks with these effects can make to the board.

    Elimination gives pivot rows that end at different cells. Every row is a change that clicks can make, so
    the number of the pivot rows' combinations is such a bound.
    """
    pivot_rows: dict[int, np.ndarray] = {}  # by length; each ends with a nonzero entry
    # A row has an entry for each cell. k is at most 10, so the products below fit in a signed byte.
    pending = [np.bincount(np.array(effect, int)).astype(np.int8) for effect in reversed(effects)]
    while pending:
        row = _without_trailing_zeros(pending.pop())
        while len(row):
            pivot_row = pivot_rows.get(len(row))
            # This is Euclid's algorithm on the rows' last entries.
            if pivot_row is not None and row[-1] >= pivot_row[-1]:
                quotient = row[-1] // pivot_row[-1]
                row = _without_trailing_zeros((row - quotient * pivot_row) % states)
                continue
            pivot_rows[len(row)] = row
            # The multiple that makes the last entry 0 may leave other entries, and so a further pivot row.
            pending.append(row * np.int8(_additive_order(int(row[-1]), states)) % states)
            if pivot_row is None:
                break
            row = pivot_row
    return prod(_additive_order(int(row[-1]), states) for row in pivot_rows.values())


def _without_trailing_zeros(row: np.ndarray) -> np.ndarray:
    """Trim an array of single bytes. This is much quicker than `np.trim_zeros`."""
    return row[: len(row.tobytes().rstrip(b"\0"))]


class _Level(NamedTuple):
    """The classes of buttons at one depth of the search. Each array has an entry for each class."""

    strides: np.ndarray  # the remaining vectors can add only multiples of this to the class
    entries: np.ndarray  # the next vector's entry on the class
    parents: np.ndarray  # the class that it joins at the next depth, in rising order


def weights_up_to(
    heaviest: int, puzzle: LightsOutRules, solution: Clicks, buttons: Sequence[int], basis: Sequence[Clicks]
) -> Iterator[np.ndarray]:
    """Yield, in batches, the weight on `buttons` of `solution` plus each combination of `basis`.

    A combination is left out if it breaks the cap on the clicks per cell, or weighs more than `heaviest`.

    This is branch and bound, and depth d chooses the multiple of vector d. Buttons on which all the remaining
    vectors agree form a *class*, since the remaining choices add the same *shift* to each of them. A node of
    the search is a table of the weight of each class under each shift. Every combination below it weighs at
    least the sum, over the classes, of the least entry for a shift that is still possible. After the last
    vector only the shift 0 is possible, so that bound is the weight itself.
    """
    states = puzzle.states
    shifts = np.arange(states)
    too_heavy = heaviest + 1
    # In this order, each choice fixes the clicks on its vector's last button, which no later vector has.
    basis = sorted(basis, key=max, reverse=True)
    vectors = [_as_array(vector, puzzle, buttons) for vector in basis]
    levels, class_of_button = _classify_buttons(vectors, len(buttons), states)

    clicks = (_as_array(solution, puzzle, buttons)[:, None] + shifts) % states  # by button and by shift
    caps = np.array([puzzle.most_clicks_on(button) for button in buttons], int)
    root = np.zeros((len(levels[0].strides), states), np.int32)
    np.add.at(root, class_of_button, np.where(clicks > caps[:, None], too_heavy, clicks))

    stack = [(0, root[:, :, None])]  # a depth, and the tables of many nodes: by class, by shift and by node
    while stack:
        depth, tables = stack.pop()
        is_possible = shifts[:, None] % levels[depth].strides[:, None, None] == 0
        bounds = tables.min(axis=1, where=is_possible, initial=too_heavy).sum(axis=0)
        is_kept = bounds <= heaviest
        tables = tables[:, :, is_kept]
        if not tables.size:
            continue
        if depth == len(basis):
            yield bounds[is_kept]
            continue
        children = _branch(tables, levels[depth], _number_of_multiples(basis[depth], states), states)
        batches = min(children.shape[2], 1 + children.size // _MOST_ENTRIES)
        stack += [(depth + 1, batch) for batch in np.array_split(children, batches, axis=2)]


def _as_array(clicks: Clicks, puzzle: LightsOutRules, buttons: Sequence[int]) -> np.ndarray:
    """Return the number of clicks on each of `buttons`, modulo k."""
    times = np.bincount(np.array(clicks, int), minlength=len(puzzle.buttons) + 1)
    return times[list(buttons)] % puzzle.states


def _classify_buttons(
    vectors: Sequence[np.ndarray], button_count: int, states: int
) -> tuple[list[_Level], np.ndarray]:
    """Return the classes at each depth, from 0 to the number of vectors, and each button's class at depth 0.

    After the last vector all the buttons are in one class. Going backwards, each vector splits the classes
    by its entries.
    """
    no_next_vector = np.zeros(0, int)
    levels = [_Level(np.array([states]), entries=no_next_vector, parents=no_next_vector)]
    class_of_button = np.zeros(button_count, int)
    for vector in reversed(vectors):
        pairs, class_of_button = np.unique(class_of_button * states + vector, return_inverse=True)
        parents, entries = np.divmod(pairs, states)
        strides = np.gcd(levels[0].strides[parents], entries)
        levels.insert(0, _Level(strides, entries, parents))
    return levels, class_of_button


def _branch(tables: np.ndarray, level: _Level, multiples: int, states: int) -> np.ndarray:
    """Return the tables of the nodes' children, one for each multiple m of the next vector:

    child[parent, shift] = the sum of table[class, shift + m * entry(class)], over the parent's classes
    """
    classes = np.arange(len(level.entries))[:, None]
    first_class_of_parent = np.flatnonzero(np.diff(level.parents, prepend=-1))
    children = []
    for multiple in range(multiples):
        total_shifts = (np.arange(states) + multiple * level.entries[:, None]) % states
        children.append(np.add.reduceat(tables[classes, total_shifts], first_class_of_parent, dtype=np.int32))
    return np.concatenate(children, axis=2)
