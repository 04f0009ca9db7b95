"""Where the solutions of a puzzle of any kind differ.

Only the encoder's `decode` knows how the places of a solution follow from the variables in `cells`, so a few
solutions are simply listed.

If there are many, a sample is drawn in which every variable that can take two values does so. If each place
is decoded from variables of its own, as in a grid, then the sample differs in every place where any solutions
do. Unless `decode` passes every test of that, the listing goes on to its end, or to a limit.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, zip_longest
from typing import Any

from gridproof.core.places import Place, values_in
from gridproof.core.sampling import Sample, Sampler
from gridproof.core.search import Search
from gridproof.models.rules import Solution
from gridproof.system.budget import Budget

# Solutions are listed until they have so many variables together: all 4,096 settings of 12, for example.
_VARIABLES_LISTED = 50_000

_Owners = dict[Place, list[int]]  # for a place, the indices in `cells` of the variables that it stands for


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

    samples = sampler.samples()
    for sample in samples:
        search.require_valid(sample.solution)
        common = agreement(common, sample.solution)
    if _is_all_marked(common) or _shows_every_difference(samples, sampler, budget):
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
    return all(value in ("?", None) for _, value in values_in(common))


def _shows_every_difference(samples: Sequence[Sample], sampler: Sampler, budget: Budget) -> bool:
    """Test that the places on which the samples agree do not depend on the variables on which they differ."""
    solutions = [dict(values_in(sample.solution)) for sample in samples]
    if any(solution.keys() != solutions[0].keys() for solution in solutions):
        return False
    # The history of a place or a variable is its value in each sample.
    histories = {place: [solution[place] for solution in solutions] for place in solutions[0]}
    fixed = {place: history[0] for place, history in histories.items() if len(set(history)) == 1}
    owners = _owners({place: histories[place] for place in histories if place not in fixed}, samples, budget)
    if owners is None:
        return False
    if not set(map(len, fixed)) <= set(map(len, owners)):  # an item beside the grid may sum it up
        return False
    for values in _mixtures(samples, owners):
        budget.check()
        try:
            mixed = dict(values_in(sampler.decode(values)))
        except (TypeError, ValueError, LookupError, AttributeError, AssertionError, StopIteration):
            return False  # `decode` looks at more than one place at a time
        if mixed.keys() != histories.keys() or any(mixed[place] != fixed[place] for place in fixed):
            return False
    return True


def _owners(histories: dict[Place, list[Any]], samples: Sequence[Sample], budget: Budget) -> _Owners | None:
    """Find the places that determine some variables, and are determined by those in turn.

    Return None if a variable that varies belongs to no such place.
    """
    all_variables = enumerate(zip(*(sample.values for sample in samples), strict=True))
    variables = {index: history for index, history in all_variables if len(set(history)) > 1}
    owners = {}
    for place, history in histories.items():
        budget.check()
        own = [index for index, other in variables.items() if _determines(history, other)]
        if _determines([_setting(sample.values, own) for sample in samples], history):
            owners[place] = own
    return owners if variables.keys() == set().union(*owners.values()) else None


def _determines(causes: Sequence[object], effects: Sequence[object]) -> bool:
    """Tell whether equal causes always come with equal effects."""
    effect_of: dict[object, object] = {}
    for cause, effect in zip(causes, effects, strict=True):
        if effect_of.setdefault(cause, effect) != effect:
            return False
    return True


def _mixtures(samples: Sequence[Sample], owners: _Owners) -> Iterator[list[Any]]:
    """Yield values for `cells` that need not obey the rules, but give each place a value from some sample.

    One place after another goes to its lowest setting, and then one after another to its highest. On the way,
    a sum or a count passes through its whole range, however rare some of its values are among the solutions.
    """
    seen = {place: {_setting(sample.values, own) for sample in samples} for place, own in owners.items()}
    places_of = defaultdict(list)
    for place, own in owners.items():
        for index in own:
            places_of[index].append(place)
    values = list(samples[0].values)
    for extreme in min, max:
        for place, own in owners.items():
            changed = values.copy()
            for index, value in zip(own, extreme(seen[place]), strict=True):
                changed[index] = value
            # Places may share a variable, and a change must leave each of them with a value.
            touched = {other for index in own for other in places_of[index]}
            is_allowed = all(_setting(changed, owners[other]) in seen[other] for other in touched)
            if changed != values and is_allowed:
                values = changed
                yield values


def _setting(values: Sequence[Any], indices: list[int]) -> tuple[Any, ...]:
    return tuple([values[index] for index in indices])
