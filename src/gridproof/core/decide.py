"""The uniqueness checker and counter, written once for every kind of puzzle and every engine."""

from dataclasses import replace
from functools import partial
from math import inf
from sys import getsizeof
from time import perf_counter

from gridproof.core.kernel import kernel_missing
from gridproof.core.kind import Kind
from gridproof.core.question import SOLVERS, Question
from gridproof.core.registry import kind_of
from gridproof.core.result import InternalFault, Result, Verdict, undecided
from gridproof.core.search import Search
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, puzzle_id
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Stopped, as_stop
from gridproof.system.watchdog import Overrun, within_limits
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import decimal_digits

_LONG_LIST = 1000  # solutions, after which it is worth asking whether the rest will fit in memory
_COPIES_OF_A_SOLUTION = 3  # in the result, in its record, and as text

# Copying one of these is quicker than constructing a result.
_NONE = Result(verdict=Verdict.NONE, count=0)
_SOLVED = Result(verdict=Verdict.SOLVED)
_UNIQUE = Result(verdict=Verdict.UNIQUE, count=1)
_MULTIPLE = Result(verdict=Verdict.MULTIPLE)


def decide(puzzle: Puzzle, question: Question, budget: Budget | None = None) -> Result:
    """Answer a question about a puzzle. A limit that is reached gives the verdict `undecided`.

    Without a `budget`, a new one is made from the question's limits.
    """
    began = perf_counter()
    budget = budget or Budget(question.limits)
    try:
        result = within_limits(partial(_answer, puzzle, question, budget), question.limits, budget)
    except Stopped as stop:
        return interrupted(puzzle, question, stop, perf_counter() - began)
    return with_subject(result, puzzle, question, perf_counter() - began)


def interrupted(puzzle: Puzzle, question: Question, stop: Stopped, seconds: float = 0.0) -> Result:
    """Return the result of work that was stopped before it could say what it knew."""
    result = undecided(stop).replace(solver=question.solver)
    if stop.cause in (Cause.TIME, Cause.MEMORY):  # resuming a batch needs to know what reached the limit
        engine = kind_of(puzzle).first_engine(question.engine)
        result = result.replace(engine=engine, unfinished=next(iter(question.further_parts), None))
    return with_subject(result, puzzle, question, seconds)


def with_subject(result: Result, puzzle: Puzzle, question: Question, seconds: float = 0.0) -> Result:
    """Add to a result which puzzle and which question it is about, and how long it took."""
    return result.replace(
        name=puzzle.name,
        author=puzzle.author,
        kind=puzzle.kind,
        puzzle_id=puzzle_id(puzzle),
        command=question.command,
        limits=question.recorded_limits,
        seconds=round(seconds, 6),
    )


def _answer(puzzle: Puzzle, question: Question, budget: Budget) -> Result:
    """Find the verdict, and then work on the question's `further_parts`, such as the grade."""
    kind = kind_of(puzzle)
    engine = kind.first_engine(question.engine)
    result = _ask_engine(engine, puzzle, kind, question, budget)
    if question.cross_check and result.verdict is not Verdict.UNDECIDED:
        if second_engine := kind.second_opinion(engine):
            second = _ask_engine(second_engine, puzzle, kind, question, budget)
        else:
            second = undecided(Stopped(f"{kind.title} has only one engine"))
        result = _cross_checked(result, second)
    if question.grade or question.ambiguity:
        result = kind.add_grade_and_ambiguity(puzzle, question, result, budget)
    if warnings := puzzle.warnings(result.solutions):
        result = result.replace(warnings=warnings)
    if question.expect or question.require:
        result = _held_to_standards(puzzle, question, result, budget)
    return result


def _ask_engine(engine: str, puzzle: Puzzle, kind: Kind, question: Question, budget: Budget) -> Result:
    """Run one engine's search, and return its verdict with the solutions that it found."""
    if engine not in kind.engines:
        if engine in kind.kernel_engines:
            return undecided(kernel_missing())
        others = " or ".join(kind.engines)
        return undecided(Stopped(f"the {engine} engine cannot take a {kind.name} puzzle; use auto, {others}"))
    search = kind.engines[engine](puzzle, budget, question.solver)
    solutions: list[Solution] = []
    try:
        if question.groups and "groups" in kind.options:  # `most` then caps the groups, and not the count
            result = _settle(search, replace(question, most=None), solutions)
            result = result.replace(groups=_groups(search)[: question.most] if solutions else ())
        else:
            result = _settle(search, question, solutions)
    except (Stopped, MemoryError) as stop:
        result = _unsettled(search, as_stop(stop), solutions)
    except Overrun as overrun:  # what the search had established still holds
        result = _unsettled(search, overrun.stop, solutions)
    finally:
        search.close()
    if len(set(solutions)) < len(solutions):
        raise InternalFault(f"the {search.engine} engine gave the same solution twice")
    return result.replace(
        solutions=tuple(solutions) or result.solutions,
        clicks=len(solutions[0]) if solutions and puzzle.seeks_shortest else None,
        line_solvable=search.line_solvable if question.command == "check" else None,
        engine=engine,
        solver=(question.solver or SOLVERS[0]) if engine == "sat" else None,
    )


def _settle(search: Search[Puzzle], question: Question, solutions: list[Solution]) -> Result:
    """Fill `solutions` and give the verdict. Only a search that ran out of solutions yields a count.

    The caller passes an empty list, and so still has the solutions found if the search is stopped.
    """
    most = question.most or inf  # None means all
    wanted = most if question.command == "solve" else 2  # two solutions disprove uniqueness
    while len(solutions) < wanted and (solution := search.another()) is not None:
        solutions.append(solution)
        if 1 < len(solutions) < wanted:
            search.budget.check()
            if len(solutions) == _LONG_LIST and search.counts_without_listing:
                _require_room_for_list(search, solution, wanted)
    total = len(solutions) if len(solutions) < wanted else None  # None means that there may be more
    if total == 0:
        return _NONE.replace(reason=search.why_none, witness=search.witness)
    if question.command == "solve":
        return _SOLVED.replace(count=total)
    if total == 1:
        return _UNIQUE
    if question.command == "check":
        return _MULTIPLE
    # Counting stops at one more than `most`. If `most` is 1, the two solutions in hand are enough.
    total = 2 if most == 1 else search.count(enough=most + 1)
    if total < min(search.at_least, most + 1):
        raise InternalFault(f"the {search.engine} engine counted fewer solutions than it found")
    if total > most:
        return _MULTIPLE.replace(at_least=int(most) + 1)
    return _MULTIPLE.replace(count=total)


def _unsettled(search: Search[Puzzle], stop: Stopped, solutions: list[Solution]) -> Result:
    """Return what a stopped search knows: its bounds, and a solution that is not yet proved shortest."""
    result = undecided(stop).replace(at_least=search.at_least, lower_bound=search.lower_bound)
    if solutions or search.best is None:
        return result
    search.require_valid(search.best)
    if len(search.best) < (search.lower_bound or 0):
        raise InternalFault(f"the {search.engine} engine's lower bound is above a solution")
    return result.replace(solutions=(search.best,))


def _groups(search: Search[Puzzle]) -> tuple[FrozenDict, ...]:
    """List the multisets of clicks, those with the most orders first."""
    orders_of = search.multisets()
    multisets = sorted(orders_of, key=lambda clicks: (-orders_of[clicks], clicks))
    return tuple(FrozenDict(clicks=clicks, orders=orders_of[clicks]) for clicks in multisets)


def _require_room_for_list(search: Search[Puzzle], example: Solution, wanted: float) -> None:
    """Stop now if the list of solutions is going to outgrow the memory limit, and say what it would take.

    `example` is a solution of typical size. `wanted` is how many are to be listed, or infinity for all.
    """
    rows = [row for row in example if isinstance(row, str)]
    bytes_for_one = _COPIES_OF_A_SOLUTION * (getsizeof(example) + sum(map(getsizeof, rows)))
    limit = search.budget.memory_limit  # in MB
    most_that_fit = int(limit * 2**20) // bytes_for_one
    if wanted <= most_that_fit:
        return
    total = search.count(enough=most_that_fit + 1)
    if total > most_that_fit:
        search.at_least = max(search.at_least, total)
        needed = decimal_digits(int(min(total, wanted)) * bytes_for_one // 2**20 + 1, ",")
        reason = f"the list needs at least {needed} MB, and the memory limit is {limit:g} MB"
        raise Stopped(reason, Cause.MEMORY)


def _cross_checked(first: Result, second: Result) -> Result:
    """Combine two engines' results. Raise InternalFault if they contradict each other.

    `first` must be decided. If `second` is undecided, so is the combined result.
    """
    is_confirmed = second.verdict is not Verdict.UNDECIDED
    if is_confirmed:
        compared = ["verdict", "clicks", "count", "at_least", "groups"]
    else:  # the second engine may have proved the minimum before it was stopped
        compared = [] if second.clicks is None else ["clicks"]
    for field in compared:
        ours, theirs = getattr(first, field), getattr(second, field)
        if ours != theirs:
            raise InternalFault(
                f"the engines disagree on {field}: {first.engine} says {ours}, {second.engine} {theirs}"
            )
    solver = first.solver or second.solver
    if is_confirmed:
        return first.replace(engine=f"{first.engine}+{second.engine}", solver=solver)
    return first.replace(
        verdict=Verdict.UNDECIDED,
        reason=f"{first.engine} says {first.verdict}, but no second engine confirmed it: {second.reason}",
        cause=second.cause,
        unfinished="cross_check",
        count=None,
        groups=None,
        at_least=first.solutions_known,
        solver=solver,
    )


def _held_to_standards(puzzle: Puzzle, question: Question, result: Result, budget: Budget) -> Result:
    """Add what the puzzle falls short of. If its expectation needs a count, count first."""
    from gridproof.core import standards

    if most := standards.count_needed(puzzle, result, question):
        counting = Question(
            "count", most, engine=question.engine, solver=question.solver, cross_check=question.cross_check
        )
        counted = _answer(puzzle, counting, budget)
        result = result.replace(count=counted.count, at_least=counted.at_least)
        if counted.verdict is Verdict.UNDECIDED:
            result = result.replace(
                verdict=Verdict.UNDECIDED,
                reason=f"it is not yet counted, as its expectation needs: {counted.reason}",
                cause=counted.cause,
                unfinished="expect",
            )
    return result.replace(
        unmet=standards.unmet(puzzle, result, question),
        warnings=(*result.warnings, *standards.warnings_about(puzzle, question)),
    )
