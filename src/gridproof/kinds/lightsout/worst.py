"""The most clicks that any position of a two-state board needs, found without visiting the positions.

A button that is in no null vector is clicked in all of a position's solutions or in none, so the worst
position needs every such button. The other buttons fall into independent components, whose worst cases add
up. For each, a tabu search finds a hard position, and CP-SAT then finds the hardest or shows that none is
harder. The lower bound that is reported is always that of the ordinary search on the whole position.

encoders/lightsout_worst.py defines null vector, signature and group.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from gridproof.core.decide import decide
from gridproof.core.outcomes import Census, WorstPosition
from gridproof.core.question import Question
from gridproof.core.result import InternalFault
from gridproof.encoders.lightsout_worst import WorstPositionModel
from gridproof.kinds.lightsout.elimination import (
    Component,
    Elimination,
    as_cells,
    independent_components,
    signatures_of,
)
from gridproof.kinds.lightsout.worst_tabu import ever_harder
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.lights_out import LightsOut
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.system.watchdog import within_limits

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values

# These are dimensions of a component's null space.
_MOST_BEFORE_A_CENSUS = 8  # above this, a census is quicker if the board has few positions
_MOST_FOR_THE_MODEL = 12  # it has a constraint for each null vector
_MOST_FOR_TABU_SEARCH = 20  # each of its moves goes through all the null vectors

# Work that overruns is interrupted here, before the command's own watch would do so and lose the bounds.
_GRACE_SECONDS = 0.15
_SECONDS_FOR_A_LAST_CHECK = 0.2  # of a position that CP-SAT found before the time ran out


def worst_position(
    solved: LightsOut, budget: Budget, cheap_census: Callable[[], Census | None]
) -> WorstPosition:
    """Find a position that needs the most clicks. At a limit, return the bounds that are known by then.

    `solved` gives the board and its rules: it is the puzzle whose start and target are both empty.
    `cheap_census` returns None if the board has too many positions.
    """
    if solved.states != 2:
        raise PuzzleError(f"the worst position is found only for two states, and not for {solved.states}")
    try:
        search = within_limits(partial(_Search, solved, budget), budget.limits, budget, _GRACE_SECONDS)
    except Stopped as stop:
        return WorstPosition(None, 0, solved.most_clicks(), (solved,), str(stop), stop.cause)
    try:
        within_limits(partial(search.run, cheap_census), budget.limits, budget, _GRACE_SECONDS)
    except Stopped as stop:
        with suppress(Stopped):
            search.confirm(budget.extended(_SECONDS_FOR_A_LAST_CHECK))
        if search.lower_bound < search.upper_bound:
            bounds = search.lower_bound, search.upper_bound
            return WorstPosition(None, *bounds, (search.hardest,), str(stop), stop.cause)
    return WorstPosition(search.lower_bound, search.lower_bound, search.upper_bound, (search.hardest,))


class _Part:
    """The search on one component. Its `clicks` solve a position that takes `fewest` clicks at least."""

    def __init__(self, component: Component, budget: Budget) -> None:
        self.dimension = len(component.vectors)
        self._groups: dict[int, list[int]] = {}  # the buttons, by signature
        for index, signature in signatures_of(component.vectors, budget).items():
            self._groups.setdefault(signature, []).append(index + 1)
        self._sizes = {signature: len(buttons) for signature, buttons in self._groups.items()}
        buttons = as_cells(component.support)
        # Each button is in half of a position's solutions, and the shortest is no longer than the average.
        self.upper_bound = len(buttons) // 2
        self.fewest = 0
        self.clicks = Random(0).sample(buttons, len(buttons) // 2)  # in case no search finds better ones

    def search_by_tabu(self, budget: Budget) -> None:
        for fewest, clicks_by_group in ever_harder(self._sizes, self.dimension, budget):
            self._keep(fewest, clicks_by_group)
            if fewest == self.upper_bound:
                return

    def search_by_cpsat(self, budget: Budget, on_progress: Callable[[], None]) -> None:
        """Look for harder positions, until there is none."""
        from gridproof.core.cpsat_solver import minimize

        encoding = WorstPositionModel(self._sizes, self.dimension, at_least=self.fewest + 1)
        encoding.model.minimize(-encoding.fewest)

        def on_solution(values: "Values") -> None:
            self._keep(values.value(encoding.fewest), [values.value(clicks) for clicks in encoding.cells])
            on_progress()

        def on_bound(bound: int) -> None:
            self.upper_bound = max(self.fewest, -bound)  # the model knows only of the harder positions
            on_progress()

        minimize(encoding.model, budget, on_solution, on_bound, linearization_level=1)
        self.upper_bound = self.fewest

    def _keep(self, fewest: int, clicks_by_group: list[int]) -> None:
        groups = zip(self._groups.values(), clicks_by_group, strict=True)
        self.clicks = [button for buttons, count in groups for button in buttons[:count]]
        self.fewest = fewest


class _Search:
    """The search on a whole board. `hardest` and both bounds hold at all times, also if it is stopped."""

    def __init__(self, solved: LightsOut, budget: Budget) -> None:
        self._solved = solved
        self._budget = budget
        components = independent_components(Elimination(solved, budget).null_basis)
        self._parts = [_Part(component, budget) for component in components]
        in_null_vectors = set(as_cells(sum(component.support for component in components)))
        buttons = filter(solved.may_click, solved.buttons)
        self._always_clicked = [button for button in buttons if button not in in_null_vectors]
        self._confirmed_clicks: list[int] | None = None
        self.hardest: ClickPuzzle = solved.with_notes({"expect": {"clicks": 0}})
        self.lower_bound = 0  # on the clicks that `hardest` takes
        self._update_upper_bound()

    def run(self, cheap_census: Callable[[], Census | None]) -> None:
        """Make the bounds meet, or raise Stopped."""
        dimension = max((part.dimension for part in self._parts), default=0)
        if dimension > _MOST_BEFORE_A_CENSUS and (census := cheap_census()):
            self.hardest = census.hardest[0]
            self.lower_bound = self.upper_bound = census.most_clicks
            return
        self._search_by_tabu()
        self.confirm(self._budget)
        for part in self._parts:
            if part.fewest < part.upper_bound and part.dimension <= _MOST_FOR_THE_MODEL:
                part.search_by_cpsat(self._budget, self._update_upper_bound)
        self._update_upper_bound()
        self.confirm(self._budget)
        if self.lower_bound < self.upper_bound:
            raise Stopped(
                f"a proof would compare 2^{dimension} solutions of each position; "
                f"the limit is 2^{_MOST_FOR_THE_MODEL}"
            )

    def confirm(self, budget: Budget) -> None:
        """Solve the parts' position by the ordinary search, and keep it if it is the hardest so far."""
        clicks = self._always_clicked + [button for part in self._parts for button in part.clicks]
        if clicks == self._confirmed_clicks:
            return
        self._confirmed_clicks = clicks
        puzzle = self._solved.scrambled(clicks)
        result = decide(puzzle, Question("solve", most=1), budget)
        if result.clicks is not None:
            claimed = len(self._always_clicked) + sum(part.fewest for part in self._parts)
            if not claimed <= result.clicks <= self.upper_bound:
                raise InternalFault(
                    f"a position takes {claimed} to {self.upper_bound} clicks by the search for the worst, "
                    f"and {result.clicks} by the ordinary search"
                )
            puzzle = puzzle.with_notes({"expect": {"clicks": result.clicks}})
        lower_bound = result.clicks or result.lower_bound or 0
        if lower_bound >= self.lower_bound:
            self.hardest, self.lower_bound = puzzle, lower_bound
        if result.clicks is None:
            raise Stopped(result.reason, result.cause)
        self._update_upper_bound()

    def _search_by_tabu(self) -> None:
        """Find a hard position for each part. Half of the time is kept for confirming and for the proof."""
        budget = self._budget.within(self._budget.seconds_left() / 2)
        with suppress(Stopped):
            for part in self._parts:
                if part.dimension <= _MOST_FOR_TABU_SEARCH:
                    part.search_by_tabu(budget)

    def _update_upper_bound(self) -> None:
        self.upper_bound = len(self._always_clicked) + sum(part.upper_bound for part in self._parts)
        self._budget.report(f"the worst position takes {self.lower_bound:,} to {self.upper_bound:,} clicks")
