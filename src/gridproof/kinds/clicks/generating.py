"""New click puzzles that take a given number of clicks.

Every prefix of a shortest solution is itself shortest, and is unique if the whole solution is. So a solution
is grown one random click at a time, and the ordinary search confirms each longer one. At a dead end, some
clicks are taken back. If that never gets far enough, one of the hardest positions of the census is used.
The *census* (census.py) visits every position of a small board, and finds how many clicks each one takes.
"""

from collections.abc import Callable
from random import Random

from gridproof.core.decide import decide
from gridproof.core.outcomes import Census, Generated
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

CheapCensus = Callable[[], Census | None]  # it returns None if the board has too many positions

# Unless the user says how many clicks a puzzle should take, it is one for every few buttons.
_BUTTONS_PER_DEFAULT_CLICK = 4
_MOST_DEFAULT_CLICKS = 6

# A trial is one search. These constants set how many the generator may make.
_TRIALS_PER_PAIR_OF_BUTTONS = 50
_MOST_TRIALS = 30_000
_EXTRA_TRIALS_PER_CLICK = 4

_BACKTRACK_RATE = 0.5  # of the exponential distribution of how many further clicks a dead end takes back


def generate(
    rng: Random, budget: Budget, solved: ClickPuzzle, unique: bool, clicks: int | None, census: CheapCensus
) -> Generated:
    """Scramble `solved`, whose start is its target, into a puzzle whose minimum is `clicks`.

    With `unique`, the puzzle has only one shortest solution. If `clicks` is None, it is chosen to suit the
    board. `census` is called only if growing a solution reaches a dead end or fails.
    """
    buttons = [button for button in solved.buttons if solved.may_click(button)]
    if clicks is None:
        clicks = max(1, min(_MOST_DEFAULT_CLICKS, len(buttons) // _BUTTONS_PER_DEFAULT_CLICK))
    elif clicks < 1:
        raise UsageError(f"clicks must be at least 1, not {clicks!r}")
    puzzle = _grow_solution(rng, budget, solved, buttons, unique, clicks, census)
    # A hardest position may have several shortest solutions, so it cannot serve if `unique` is set.
    if puzzle is None and not unique:
        puzzle = _shorten_hardest(rng, budget, solved, clicks, census())
    if puzzle is None:
        wanted = plural(clicks, "click")
        if unique:
            wanted += " in only one way"
        raise Stopped(f"no puzzle on this board was found that takes {wanted}; there may be none")
    expectation: dict[str, object] = {"clicks": clicks}
    if unique:
        expectation["verdict"] = "unique"
    return Generated(puzzle.with_notes({"expect": expectation}))


def _grow_solution(
    rng: Random,
    budget: Budget,
    solved: ClickPuzzle,
    buttons: list[int],
    unique: bool,
    clicks: int,
    census: CheapCensus,
) -> ClickPuzzle | None:
    """Grow a shortest solution to the length `clicks`, and return its puzzle, or None if that fails."""
    question = Question("check") if unique else Question("solve", most=1)
    trials = min(_MOST_TRIALS, _TRIALS_PER_PAIR_OF_BUTTONS * len(buttons) ** 2)
    trials += _EXTRA_TRIALS_PER_CLICK * clicks
    solution: list[int] = []
    untried = _shuffled(buttons, rng)  # as the next click
    for _ in range(trials):
        if not untried:
            _check_attainable(clicks, solved, census())
            taken_back = 1 + int(rng.expovariate(_BACKTRACK_RATE))
            del solution[-taken_back:]
            untried = _shuffled(buttons, rng)
        longer = [*solution, untried.pop()]
        puzzle = _scrambled(solved, longer)
        result = _decide_or_stop(puzzle, question, budget)
        if result.clicks == len(longer) and result.verdict is not Verdict.MULTIPLE:
            if len(longer) == clicks:
                return puzzle
            solution = longer
            untried = _shuffled(buttons, rng)
    return None


def _scrambled(solved: ClickPuzzle, clicks: list[int]) -> ClickPuzzle:
    """Return a puzzle that is likely to take these clicks. A target that is not empty is kept.

    Mudcraft is then played backwards from the target. Taking back a click on mud flips its cell and the
    neighbours. If that cell is not forest there was no such click, and the search may find another minimum.
    """
    if not (isinstance(solved, MudcraftPuzzle) and solved.target):
        return solved.scrambled(clicks)
    forest = set(solved.target)
    for cell in clicks:
        forest ^= {cell, *solved.board.neighbours(cell)}
    return solved.replace(start=forest)


def _shorten_hardest(
    rng: Random, budget: Budget, solved: ClickPuzzle, clicks: int, census: Census | None
) -> ClickPuzzle | None:
    """Make a puzzle from the first `clicks` clicks of a hardest position's solution, if it has that many."""
    if census is None or len(census.histogram) <= clicks:  # its indices are numbers of clicks
        return None
    result = _decide_or_stop(rng.choice(census.hardest), Question("solve", most=1), budget)
    return solved.scrambled(result.solutions[0][:clicks])


def _check_attainable(clicks: int, solved: ClickPuzzle, census: Census | None) -> None:
    """Raise Stopped if the census shows that no position takes this many clicks."""
    if census is None:
        return
    most = len(census.histogram) - 1
    if clicks > most:
        reason = f"no {solved.position_word} takes {plural(clicks, 'click')}; the most is {most}"
        raise Stopped(reason, cause=None)  # no limit or engine is to blame: such a puzzle does not exist


def _shuffled(buttons: list[int], rng: Random) -> list[int]:
    return rng.sample(buttons, len(buttons))


def _decide_or_stop(puzzle: ClickPuzzle, question: Question, budget: Budget) -> Result:
    """Answer a question, and raise Stopped if the answer is `undecided`."""
    budget.check()
    result = decide(puzzle, question, budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    return result
