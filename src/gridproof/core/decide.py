"""The uniqueness checker and counter, written once for every kind of puzzle and every engine."""

from functools import partial
from math import inf
from sys import getsizeof
from time import perf_counter

from gridproof.core.budget import Budget, Stopped, as_stop
from gridproof.core.kind import Kind
from gridproof.core.question import SOLVERS, Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Cause, Findings, InternalFault, Result, Verdict
from gridproof.core.search import Search
from gridproof.core.watchdog import Overrun, within_limits
from gridproof.models.frozen import FrozenDict
from gridproof.models.puzzle import Puzzle, Solution, puzzle_id
from gridproof.models.wording import decimal_digits

_LONG_LIST = 1000
_COPIES = 3  # of a listed solution: in the result, in its record, and as text


def decide(
    puzzle: Puzzle,
    question: Question,
    budget: Budget | None = None,
    source: str | None = None,
    index: int | None = None,
) -> Result:
    began = perf_counter()
    budget = budget or Budget(question.time_limit, question.memory_limit, question.jobs)
    try:
        work = partial(_findings, puzzle, question, budget)
        findings = within_limits(work, question.time_limit, question.memory_limit, budget)
    except Stopped as stop:
        findings = _cut_off(puzzle, question, stop)
    return _result(puzzle, question, findings, source, index, round(perf_counter() - began, 6))


def cut_off(puzzle: Puzzle, question: Question, stop: Stopped) -> Result:
    """The result of work that had no chance to say what it knew."""
    return _result(puzzle, question, _cut_off(puzzle, question, stop), None, None, 0.0)


def _cut_off(puzzle: Puzzle, question: Question, stop: Stopped) -> Findings:
    engine = (
        kind_of(puzzle).first_engine(question.engine) if stop.cause in (Cause.TIME, Cause.MEMORY) else None
    )
    extra = next(
        (name for name in ("cross_check", "grade", "ambiguity", "expect") if getattr(question, name)), None
    )
    return _undecided(stop) | {"engine": engine, "unfinished": engine and extra, "solver": question.solver}


def _undecided(stop: Stopped) -> Findings:
    return {"verdict": Verdict.UNDECIDED, "reason": str(stop), "cause": stop.cause}


def _findings(puzzle: Puzzle, question: Question, budget: Budget) -> Findings:
    kind = kind_of(puzzle)
    findings = _ask(puzzle, kind, question, kind.first_engine(question.engine), budget)
    if question.cross_check and findings["verdict"] is not Verdict.UNDECIDED:
        other = kind.second_opinion(findings["engine"] or "")
        lonely = Stopped(f"{kind.title} has only one engine")
        findings = _reconciled(
            findings, _ask(puzzle, kind, question, other, budget) if other else _undecided(lonely)
        )
    if question.grade or question.ambiguity:
        findings |= kind.extras(puzzle, question, findings, budget)
    findings["warnings"] = puzzle.warnings(findings.get("solutions", ()))
    if question.expect or question.require:
        findings = _held_to_standards(puzzle, question, findings, budget)
    return findings


def _held_to_standards(puzzle: Puzzle, question: Question, findings: Findings, budget: Budget) -> Findings:
    from gridproof.core import standards

    if most := standards.count_needed(puzzle, findings, question):
        plain = {"grade": False, "require": None, "ambiguity": False, "groups": False, "expect": False}
        counted = _findings(puzzle, question.replace(command="count", most=most, **plain), budget)
        findings |= {"count": counted.get("count"), "at_least": counted.get("at_least")}
        if counted["verdict"] is Verdict.UNDECIDED:
            stop = Stopped(
                f"it is not yet counted, as its expectation needs: {counted['reason']}", counted["cause"]
            )
            findings |= _undecided(stop) | {"unfinished": "expect"}
    return findings | {
        "unmet": standards.unmet(puzzle, findings, question),
        "warnings": findings["warnings"] + standards.warnings_about(puzzle, question),
    }


def _result(
    puzzle: Puzzle,
    question: Question,
    findings: Findings,
    source: str | None,
    index: int | None,
    seconds: float,
) -> Result:
    about: Findings = {
        "source": source,
        "index": index,
        "name": puzzle.name,
        "kind": puzzle.kind,
        "seconds": seconds,
        "command": question.command,
        "puzzle_id": puzzle_id(puzzle),
        "limits": question.limits,
    }
    return Result.of(findings, about)


def _ask(puzzle: Puzzle, kind: Kind, question: Question, engine: str, budget: Budget) -> Findings:
    if engine not in kind.engines:
        others = " or ".join(kind.engines)
        return _undecided(
            Stopped(f"the {engine} engine cannot take a {kind.name} puzzle; use auto, {others}")
        )
    search: Search[Puzzle] = kind.engines[engine].target(puzzle, budget, question.solver)
    solutions: list[Solution] = []
    try:
        if question.groups and "groups" in kind.options:  # then `most` caps their list, and not the count
            findings = _settle(search, question.replace(most=None), solutions)
            findings["groups"] = _groups(search)[: question.most] if solutions else ()
        else:
            findings = _settle(search, question, solutions)
    except (Stopped, MemoryError) as stop:
        findings = _unsettled(search, as_stop(stop), solutions)
    except Overrun as overrun:  # what the search had established still holds
        findings = _unsettled(search, overrun.stop, solutions)
    finally:
        search.close()
    if len(set(solutions)) < len(solutions):
        raise InternalFault(f"the {search.engine} engine gave the same solution twice")
    if solutions and puzzle.seeks_shortest:
        findings["clicks"] = len(solutions[0])
    if question.command == "check":
        findings["line_solvable"] = search.line_solvable
    if engine == "sat":
        findings["solver"] = question.solver or SOLVERS[0]
    findings.setdefault("solutions", tuple(solutions))
    findings["engine"] = engine
    return findings


def _settle(search: Search[Puzzle], question: Question, solutions: list[Solution]) -> Findings:
    """Fill `solutions` and give the verdict. Only a search that ran out of solutions yields a count."""
    most = question.most or inf
    wanted = most if question.command == "solve" else 2
    while len(solutions) < wanted and (solution := search.another()) is not None:
        solutions.append(solution)
        if 1 < len(solutions) < wanted:
            search.budget.check()
            if len(solutions) == _LONG_LIST and search.counts_without_listing:
                _require_room(search, solution, wanted)
    total = len(solutions) if len(solutions) < wanted else None
    if total == 0:
        return {"verdict": Verdict.NONE, "count": 0, "reason": search.why_none, "witness": search.witness}
    if question.command == "solve":
        return {"verdict": Verdict.SOLVED, "count": total}
    if total == 1:
        return {"verdict": Verdict.UNIQUE, "count": 1}
    if question.command == "check":
        return {"verdict": Verdict.MULTIPLE}
    total = 2 if most == 1 else search.count(enough=most + 1)
    if total < min(search.at_least, most + 1):
        raise InternalFault(f"the {search.engine} engine counted fewer solutions than it found")
    if total > most:
        return {"verdict": Verdict.MULTIPLE, "at_least": int(most) + 1}
    return {"verdict": Verdict.MULTIPLE, "count": total}


def _groups(search: Search[Puzzle]) -> tuple[FrozenDict, ...]:
    most_first = sorted(search.multisets().items(), key=lambda group: (-group[1], group[0]))
    return tuple(FrozenDict(clicks=clicks, orders=orders) for clicks, orders in most_first)


def _require_room(search: Search[Puzzle], solution: Solution, wanted: float) -> None:
    """Stop now if the list is going to outgrow the memory limit, and say what it would take."""
    size = _COPIES * (getsizeof(solution) + sum(getsizeof(row) for row in solution if isinstance(row, str)))
    limit = search.budget.memory_limit
    room = int(limit * 2**20) // size
    if wanted > room and (total := search.count(enough=room + 1)) > room:
        search.at_least = max(search.at_least, total)
        needed = decimal_digits(int(min(total, wanted)) * size // 2**20 + 1, ",")
        raise Stopped(
            f"the list needs at least {needed} MB, and the memory limit is {limit:g} MB", Cause.MEMORY
        )


def _unsettled(search: Search[Puzzle], stop: Stopped, solutions: list[Solution]) -> Findings:
    findings = _undecided(stop) | {"at_least": search.at_least, "lower_bound": search.lower_bound}
    if not solutions and search.best is not None:
        search.require_valid(search.best)
        if len(search.best) < (search.lower_bound or 0):
            raise InternalFault(f"the {search.engine} engine's lower bound is above a solution")
        findings["solutions"] = (search.best,)
    return findings


def _reconciled(first: Findings, second: Findings) -> Findings:
    unfinished = second["verdict"] is Verdict.UNDECIDED
    for field in ("verdict", "clicks", "count", "at_least", "groups"):
        ours, theirs = first.get(field), second.get(field)
        if ours != theirs and (not unfinished or (field == "clicks" and theirs is not None)):
            raise InternalFault(
                f"the engines disagree on {field}: "
                f"{first['engine']} says {ours}, {second.get('engine')} {theirs}"
            )
    solver = first.get("solver") or second.get("solver")
    if unfinished:
        said = f"{first['engine']} says {first['verdict']}"
        return first | {
            "verdict": Verdict.UNDECIDED,
            "reason": f"{said}, but no second engine confirmed it: {second['reason']}",
            "cause": second["cause"],
            "unfinished": "cross_check",
            "count": None,
            "groups": None,
            "at_least": first.get("count") or first.get("at_least") or len(first["solutions"]),
            "solver": solver,
        }
    return first | {"engine": f"{first['engine']}+{second['engine']}", "solver": solver}
