"""Where the solutions of a puzzle of any kind differ.

A *place* is one character of a string in a solution, or one item of a list. Only the encoder's `decode` knows
how places follow from the variables in `cells`, so a few solutions are simply listed.

If there are many, a sample is drawn in which every variable that can take two values does so. The others are
the backbone. If each place is decoded from variables of its own, as in a grid, then the sample differs in
every place where any solutions do. That is tested on the sample, and if it fails, the listing goes on to its
end.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, zip_longest
from typing import Any

from gridproof.core.sampling import Sample, Sampler
from gridproof.core.search import Search
from gridproof.models.puzzle import Solution
from gridproof.system.budget import Budget

# Solutions are listed until they have so many variables together: all 4,096 settings of 12, for example.
_VARIABLES_LISTED = 50_000

_Path = tuple[int, ...]  # the indices that lead to a place


def ambiguous_places(
    known: Sequence[Solution], search: Search[Any], sampler: Sampler, budget: Budget
) -> Solution:
    """Return the `agreement` of all the solutions, given at least one.

    Each mark is backed by two solutions that have passed the checker. A long listing ends once every place is
    marked, so the result may then be shorter than the longest solution.
    """
    common: Solution = reduce(agreement, known)
    unlisted = iter(search.another, None)
    most_listed = _VARIABLES_LISTED // max(1, len(sampler.encoding.cells)) + 1
    listed = 0
    for solution in islice(unlisted, most_listed):
        common = agreement(common, solution)
        listed += 1
        budget.check()
    if listed < most_listed or _is_all_marked(common):
        return common

    samples = list(sampler.samples())
    for sample in samples:
        search.require_valid(sample.solution)
        common = agreement(common, sample.solution)
    if _places_show_the_variables(samples, budget):
        return common

    for solution in unlisted:
        common = agreement(common, solution)
        if _is_all_marked(common):
            break
        budget.check()
    return common


def agreement(one: Any, other: Any) -> Any:
    """Return what two solutions share, with ? in a string, and None in a tuple, where they differ.

    A place that only one of them has is marked too, so the result has the longer length.
    """
    if one == other:
        return one
    if isinstance(one, str) and isinstance(other, str):
        return "".join([a if a == b else "?" for a, b in zip_longest(one, other)])
    if isinstance(one, tuple) and isinstance(other, tuple):
        return tuple(agreement(a, b) for a, b in zip_longest(one, other))
    return None


def _is_all_marked(common: Solution) -> bool:
    return all(value in ("?", None) for _, value in _places(common))


def _places(part: Any, path: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    """Yield the path and the value of each place. An empty string or tuple counts as one place."""
    if isinstance(part, str) and part:
        for index, character in enumerate(part):
            yield (*path, index), character
    elif isinstance(part, tuple) and part:
        for index, item in enumerate(part):
            yield from _places(item, (*path, index))
    else:
        yield path, part


def _places_show_the_variables(samples: Sequence[Sample], budget: Budget) -> bool:
    """Tell whether the samples have one shape, and each variable's value can be told from a single place."""
    solutions = [dict(_places(sample.solution)) for sample in samples]
    if any(solution.keys() != solutions[0].keys() for solution in solutions):
        return False
    # The history of a place or a variable is its value in each sample.
    place_histories = [tuple(solution[path] for solution in solutions) for path in solutions[0]]
    for history in set(zip(*(sample.values for sample in samples), strict=True)):
        budget.check()
        if not any(_determines(place_history, history) for place_history in place_histories):
            return False
    return True


def _determines(causes: Sequence[object], effects: Sequence[int]) -> bool:
    """Tell whether equal causes always come with equal effects."""
    effect_of: dict[object, int] = {}
    return all(
        effect_of.setdefault(cause, effect) == effect for cause, effect in zip(causes, effects, strict=True)
    )
