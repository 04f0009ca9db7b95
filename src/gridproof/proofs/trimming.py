"""Turning CaDiCaL's log into a refutation that any checker of LRAT or DRAT takes.

The log is LRAT, which verifier/lrat.py describes, but for its numbers. CaDiCaL derives clauses while it is
still being given the formula, and numbers both sorts with one counter. So the formula's clauses have, in
their order, the numbers that no lemma has.

Lemmas on which the empty clause does not depend are left out, and each of the others is deleted after its
last use. Numbers stay text as far as possible, because a log has many millions of them.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple


class Step(NamedTuple):
    """A lemma of a refutation."""

    number: int
    literals: str  # separated by spaces
    hints: str  # likewise
    last_use_of: list[int]  # the lemmas that no later step needs


def needed_steps(log: Iterable[str], clause_count: int) -> list[Step]:
    """Return the steps on which the empty clause depends, numbered on from the formula's last clause.

    Raise ValueError if the log does not reach the empty clause.
    """
    lemmas = _read_lemmas(log)
    last_uses = _last_uses(lemmas)
    numbers_in_formula = (number for number in map(str, count(1)) if number not in lemmas)
    old_numbers = [next(numbers_in_formula) for _ in range(clause_count)] + list(reversed(last_uses))
    new_number = {old: str(new) for new, old in enumerate(old_numbers, 1)}
    steps = []
    for old in reversed(last_uses):
        literals, hints = lemmas.pop(old)
        new_hints = " ".join([new_number[hint] for hint in hints.split()])
        last_use_of = sorted(int(new_number[lemma]) for lemma in last_uses[old])
        steps.append(Step(int(new_number[old]), literals, new_hints, last_use_of))
    return steps


def _read_lemmas(log: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Return the literals and the hints of each lemma by its number, up to the empty clause."""
    lemmas = {}
    for line in log:
        start, zero, end = line.rstrip().partition(" 0 ")
        if not zero or not end.endswith(" 0"):  # a deletion, or a line that was cut short
            continue
        number, _, literals = start.partition(" ")
        lemmas[number] = literals, end.removesuffix(" 0")
        if not literals:
            return lemmas
    raise ValueError("it ends before the empty clause")


def _last_uses(lemmas: dict[str, tuple[str, str]]) -> dict[str, list[str]]:
    """Go backwards from the empty clause, and give each needed lemma those that it is the last to use."""
    needed = {next(reversed(lemmas))}
    last_uses = {}
    for number, (_, hints) in reversed(lemmas.items()):
        if number in needed:
            newly_needed = set(hints.split()) - needed
            needed |= newly_needed
            last_uses[number] = [hint for hint in newly_needed if hint in lemmas]
    return last_uses


def lrat_lines(steps: list[Step]) -> Iterator[str]:
    """Yield the lines of a refutation in LRAT."""
    *lemmas, empty_clause = steps
    for number, literals, hints, last_use_of in lemmas:
        yield f"{number} {literals} 0 {hints} 0\n"
        if last_use_of:
            yield f"{number} d {' '.join(map(str, last_use_of))} 0\n"
    yield f"{empty_clause.number} 0 {empty_clause.hints} 0\n"


def drat_lines(steps: list[Step]) -> Iterator[str]:
    """Yield the lines of the same refutation in DRAT, which has no numbers and no hints."""
    first_number = steps[0].number
    for step in steps[:-1]:
        yield f"{step.literals} 0\n"
        for number in step.last_use_of:
            literals = steps[number - first_number].literals
            if " " in literals:  # checkers differ on what it means to delete a unit clause
                yield f"d {literals} 0\n"
    yield "0\n"
