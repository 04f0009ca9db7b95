"""Which literals say what is in each place of a solution.

Only the encoder's `decode` knows this, and it may expect a proper model. So it is learned from models of the
rules. A literal says "this place has this value" if the two are true in just the same models. Models are
drawn until any two literals have differed in one, unless the rules make them equivalent.
"""

from collections import defaultdict
from collections.abc import Iterator, Set
from math import inf
from random import Random
from typing import Any

from gridproof.core.clues.formula import ClueFormula
from gridproof.core.places import Place, values_in
from gridproof.models.clues import UNKNOWN
from gridproof.models.rules import Solution

Meanings = dict[Place, dict[Any, list[int]]]  # for each place and each value: the literals that say so
_History = tuple[bool, ...]  # of a literal or a value: for each model, whether it has it

_FEWEST_MODELS = 32  # so that a value and a literal hardly ever match by chance
# A string may be a row of cells, or the word in one cell. These readings are tried in turn: only the
# outermost strings are rows, all are, and none is.
_SPLIT_DEPTHS = (1, inf, 0)


def showing_only(settled: Set[int], meanings: Meanings, part: Any, path: Place = ()) -> Any:
    """Return a solution as far as the settled literals tell it, with ? or None in the open places."""
    if path in meanings:
        literals = meanings[path].get(part)
        if literals is not None and settled >= set(literals):
            return part
        return UNKNOWN if isinstance(part, str) else None
    items = [showing_only(settled, meanings, item, (*path, index)) for index, item in enumerate(part)]
    return "".join(items) if isinstance(part, str) else tuple(items)


def varied_models(formula: ClueFormula, first: list[int]) -> list[list[int]]:
    """Return models of the rules that tell apart all literals that can be. A model is its `cells`."""
    rng = Random(0)
    clues_off = [-selector for selector in formula.selectors.values()]
    true = formula.new_variable()  # a constant, from which to tell the literals that are not constant
    formula.solver.add([true])

    models = [first]
    groups = [[true, *first]]  # in each group, the literals have agreed in all the models so far
    while groups or len(models) < _FEWEST_MODELS:
        differences = []
        if len(models) >= _FEWEST_MODELS:
            differences = [groups[-1], [-literal for literal in groups[-1]]]  # one is true, and one is false
        formula.solver.prefer([rng.choice([literal, -literal]) for literal in first])
        model = formula.cells_under(clues_off, differences)
        if model is None:
            groups.pop()
        else:
            models.append(model)
            groups = list(_split(groups, {true, *model}))
    return models


def _split(groups: list[list[int]], true: set[int]) -> Iterator[list[int]]:
    """Yield the true and the false literals of each group, wherever they are more than one."""
    for group in groups:
        for is_true in True, False:
            part = [literal for literal in group if (literal in true) == is_true]
            if len(part) > 1:
                yield part


def meanings_in(formula: ClueFormula, models: list[list[int]]) -> Meanings | None:
    """Match the values of places with literals. Return None if the solutions are not of that simple sort."""
    literals_by_history = defaultdict(list)
    for variable, literals in zip(formula.encoding.cells, zip(*models, strict=True), strict=True):
        for wanted in variable, -variable:
            literals_by_history[tuple(literal == wanted for literal in literals)].append(wanted)
    try:
        solutions = list(map(formula.encoding.solution_in, models))
    except (TypeError, ValueError, LookupError, StopIteration):  # `decode` may expect the clues to hold
        return None
    readings = (_matched(solutions, depth, literals_by_history) for depth in _SPLIT_DEPTHS)
    return next((meanings for meanings in readings if meanings is not None), None)


def _matched(
    whole_solutions: list[Solution], split_depth: float, literals_by_history: dict[_History, list[int]]
) -> Meanings | None:
    """Match values with the literals of the same history, for one reading of the strings."""
    solutions = [dict(values_in(solution, split_depth)) for solution in whole_solutions]
    if any(solution.keys() != solutions[0].keys() for solution in solutions):
        return None
    meanings: Meanings = {place: {} for place in solutions[0]}
    unmatched = []
    for history, values in _values_by_history(solutions).items():
        matching = literals_by_history.get(history, [])
        positive = [literal for literal in matching if literal > 0]
        # Where the rules make several literals equivalent, they are taken to be in the order of the places.
        in_order = matching if len(matching) == len(values) else positive
        for index, (place, value) in enumerate(values):
            if len(in_order) == len(values):
                meanings[place][value] = [in_order[index]]
            elif all(history):  # such as a wall, or a space between cells
                meanings[place][value] = []
            elif matching:
                meanings[place][value] = positive or matching
            else:
                unmatched.append((place, value))

    if len(dict(unmatched)) < len(unmatched):
        return None
    for place, value in unmatched:  # one value, such as a blank, may be the absence of all the others
        meanings[place][value] = [-literal for literals in meanings[place].values() for literal in literals]
    return meanings


def _values_by_history(solutions: list[dict[Place, Any]]) -> dict[_History, list[tuple[Place, Any]]]:
    """Group the places' values by their history."""
    groups = defaultdict(list)
    for place in solutions[0]:
        values = [solution[place] for solution in solutions]
        for wanted in dict.fromkeys(values):
            groups[tuple(value == wanted for value in values)].append((place, wanted))
    return groups
