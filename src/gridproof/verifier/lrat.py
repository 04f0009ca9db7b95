"""Checking a refutation in text LRAT, whose steps come with hints, so that nothing is searched for.

The clauses of the formula are numbered from 1. A line of the proof is one of these:

    NUMBER LITERALS 0 HINTS 0    derives a clause, the lemma, from the clauses that the hints number
    NUMBER d NUMBERS 0           deletes clauses, which only saves memory

Suppose that a model of the earlier clauses made every literal of the lemma false. Each hint in turn must then
have just one literal that is not false, and so forces it to be true, until a hint has no such literal. That
is a contradiction, so every model satisfies the lemma. The last lemma is empty, so there is no model.

A negative hint marks a RAT step, which is rejected. The format is that of Cruz-Filipe, Heule, Hunt, Kaufmann
and Schneider-Kamp, "Efficient Certified RAT Verification" (CADE 2017).
"""

from collections.abc import Iterable, Iterator

from gridproof.encoders.cnf import Clause


def fault_in_lrat(formula: Iterable[Clause], proof: Iterable[str]) -> str | None:
    """Say why the lines of `proof` do not refute the formula. Return None if they do."""
    clauses = dict(enumerate(formula, 1))
    last_number = len(clauses)
    for line_number, words in proof_lines(proof):
        try:
            if words[1] == "d":
                for deleted in before_closing_zero(words[2:]):
                    clauses.pop(deleted, None)
                continue
            number, *rest = before_closing_zero(words)
            lemma = rest[: rest.index(0)]
            hints = [clauses[hint] for hint in rest[len(lemma) + 1 :]]
        except (ValueError, LookupError):
            return f"line {line_number} of the LRAT is malformed, or names a clause that is not there"
        if number <= last_number:
            return f"line {line_number} of the LRAT does not give its clause a higher number"
        if not _follows(lemma, hints):
            return f"line {line_number} of the LRAT does not follow from its hints"
        if not lemma:
            return None
        clauses[number] = lemma
        last_number = number
    return "the LRAT ends before the empty clause"


def _follows(lemma: Clause, hints: list[Clause]) -> bool:
    """Tell whether the hints, in their order, lead to a conflict once every literal of the lemma is false."""
    false = set(lemma)
    for hint in hints:
        not_false = set(hint) - false
        if not not_false:
            return True
        if len(not_false) > 1:
            return False
        false.add(-not_false.pop())
    return False


def proof_lines(proof: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line of LRAT or DRAT, unless it is blank or a comment."""
    for line_number, words in enumerate(map(str.split, proof), 1):
        if words and words[0] != "c":
            yield line_number, words


def before_closing_zero(words: list[str]) -> list[int]:
    """Return the numbers before the closing 0. Raise ValueError if the words are anything else."""
    *numbers, end = map(int, words)
    if end != 0:
        raise ValueError("a line must end with 0")
    return numbers
