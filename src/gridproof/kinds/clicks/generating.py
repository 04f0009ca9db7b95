"""New click puzzles. Each is confirmed by the ordinary search before it is handed out."""

import random
from collections.abc import Callable

from gridproof.core.decide import decide
from gridproof.core.outcomes import Census, Generated
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_MOST_TRIALS = 30_000


def generate(
    rng: random.Random,
    budget: Budget,
    solved: ClickPuzzle,
    unique: bool,
    clicks: int | None,
    census: Callable[[], Census | None],
) -> Generated:
    """A puzzle whose minimum is `clicks`.

    The start of a shortest solution is shortest too, and the only one if the whole is. So a solution is
    grown click by click, and at a dead end some of it is taken back.
    """
    if clicks is not None and clicks < 1:
        raise UsageError(f"clicks must be at least 1, not {clicks!r}")
    cells, path = list(filter(solved.may_click, solved.buttons)), list[int]()
    clicks = max(1, min(6, len(cells) // 4)) if clicks is None else clicks
    question, untried = Question("check") if unique else Question("solve", 1), rng.sample(cells, len(cells))
    for _ in range(min(_MOST_TRIALS, 50 * len(cells) ** 2) + 4 * clicks):
        if not untried:
            if (known := census()) and (most := len(known.histogram) - 1) < clicks:
                raise Stopped(
                    f"no {solved.position_word} takes {plural(clicks, 'click')}; the most is {most}", None
                )
            del path[len(path) - min(len(path), 1 + int(rng.expovariate(0.5))) :]
            untried = rng.sample(cells, len(cells))
        puzzle = solved.scrambled(trial := [*path, untried.pop()])
        result = _decided(puzzle, question, budget)
        if result.clicks == len(trial) and result.verdict is not Verdict.MULTIPLE:
            if len(trial) == clicks:
                return _with_its_par(puzzle, clicks, unique)
            path, untried = trial, rng.sample(cells, len(cells))
    if not unique and (known := census()) and len(known.histogram) > clicks:
        longest = _decided(rng.choice(known.hardest), question, budget).solutions[0]
        return _with_its_par(solved.scrambled(longest[:clicks]), clicks, unique)
    wanted = plural(clicks, "click") + " in only one way" * unique
    raise Stopped(f"no puzzle on this board was found that takes {wanted}; there may be none")


def _with_its_par(puzzle: ClickPuzzle, clicks: int, unique: bool) -> Generated:
    return Generated(
        puzzle.with_notes({"expect": {"clicks": clicks} | ({"verdict": "unique"} if unique else {})})
    )


def _decided(puzzle: ClickPuzzle, question: Question, budget: Budget) -> Result:
    budget.check()
    if (result := decide(puzzle, question, budget)).verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    return result
