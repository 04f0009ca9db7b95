"""Lights Out with more than two states: the solutions are weighed again, from the clicks that do nothing."""

from collections.abc import Iterator, Sequence
from math import gcd, prod

import numpy as np

from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.verifier import CertificateError

_MOST_ENTRIES = 2**18  # of the tables that are worked on at once


def require_every_idle_vector(puzzle: LightsOut, basis: Sequence[Clicks]) -> None:
    """The combinations of `basis` must be all the clicks that change nothing, each of them once.

    Each vector has a last button of its own, so its `_multiples` give different combinations. Their number,
    times that of the changes that clicks can make, is at most the number of all choices of clicks. If it is
    equal, nothing is left out.
    """
    idle, states = puzzle.replace(start=(), target=(), max_clicks_per_cell=None), puzzle.states
    for number, clicks in enumerate(basis, 1):
        if not clicks or not all(map(puzzle.may_click, clicks)) or idle.fault_in(clicks):
            raise CertificateError(
                "basis", f"vector {number} is not a list of allowed clicks that changes nothing"
            )
    if len(set(map(max, basis))) < len(basis):
        raise CertificateError("basis", "two of its vectors end at the same button")
    allowed = list(filter(puzzle.may_click, puzzle.buttons))
    changes = _combinations([puzzle.effect(button) for button in allowed], states)
    if changes * prod(_multiples(vector, states) for vector in basis) != states ** len(allowed):
        raise CertificateError("basis", "its combinations are not all the clicks that change nothing")


def _multiples(vector: Clicks, states: int) -> int:
    """How many of its multiples differ on its last button."""
    return states // gcd(vector.count(max(vector)), states)


def _combinations(effects: list[Clicks], states: int) -> int:
    """At least so many combinations of the effects differ. Rows with different last cells show that."""
    rows: dict[int, np.ndarray] = {}  # by length
    waiting = [np.bincount(np.array(effect, int)).astype(np.int8) for effect in reversed(effects)]
    while waiting:
        row = waiting.pop()
        while length := len(row.tobytes().rstrip(b"\0")):
            row = row[:length]
            if length not in rows or row[-1] < rows[length][-1]:  # Euclid's algorithm, on the last cell
                waiting.append(row * np.int8(states // gcd(int(row[-1]), states)) % states)
                row, rows[length] = rows.get(length, row[:0]), row
            else:
                row = (row - row[-1] // rows[length][-1] * rows[length]) % states
    return prod(states // gcd(int(row[-1]), states) for row in rows.values())


def weights_up_to(
    heaviest: int, puzzle: LightsOut, solution: Clicks, buttons: Sequence[int], basis: Sequence[Clicks]
) -> Iterator[np.ndarray]:
    """The clicks on `buttons` in `solution` plus each combination, if they keep the cap and are few enough.

    The vectors' multiples are chosen one by one. Buttons on which the remaining vectors agree move together,
    so they share a table of what each move costs. A choice is dropped if the tables' least entries are too
    much.
    """
    states, basis = puzzle.states, sorted(basis, key=max, reverse=True)
    moves, size = np.arange(states), len(puzzle.buttons) + 1
    start, *vectors = (
        np.bincount(np.array(clicks, int), minlength=size)[list(buttons)] % states
        for clicks in [solution, *basis]
    )
    # From the last vector back: each button's class, and by which multiples a class can still be moved.
    class_of, strides = np.zeros(len(buttons), int), [np.array([states])]
    levels: list[tuple[np.ndarray, np.ndarray]] = []
    for vector in reversed(vectors):
        keys, class_of = np.unique(class_of * states + vector, return_inverse=True)
        levels.insert(0, np.divmod(keys, states))
        strides.insert(0, np.gcd(strides[0][keys // states], keys % states))
    clicks = (start[:, None] + moves) % states
    caps = np.array([puzzle.most_clicks_on(button) for button in buttons], int)
    root = np.zeros((len(strides[0]), states), np.int32)
    np.add.at(root, class_of, np.where(clicks > caps[:, None], heaviest + 1, clicks))
    waiting = [(0, root[:, :, None])]  # by class, by move, and by choice
    while waiting:
        depth, tables = waiting.pop()
        is_possible = moves[:, None] % strides[depth][:, None, None] == 0
        bounds = tables.min(axis=1, where=is_possible, initial=heaviest + 1).sum(axis=0)
        if not (tables := tables[:, :, bounds <= heaviest]).size:
            continue
        if depth == len(basis):
            yield bounds[bounds <= heaviest]
            continue
        parents, steps = levels[depth]
        firsts, own = np.flatnonzero(np.diff(parents, prepend=-1)), np.arange(len(steps))[:, None]
        moved = (
            tables[own, (moves + n * steps[:, None]) % states]
            for n in range(_multiples(basis[depth], states))
        )
        merged = np.concatenate([np.add.reduceat(each, firsts, dtype=np.int32) for each in moved], axis=2)
        pieces = min(merged.shape[2], 1 + merged.size // _MOST_ENTRIES)
        waiting += [(depth + 1, piece) for piece in np.array_split(merged, pieces, axis=2)]
