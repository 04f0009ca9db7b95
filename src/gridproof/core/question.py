"""What is asked about a puzzle, and within which limits."""

from math import inf
from typing import Literal, TypedDict

from gridproof.models.frozen import Frozen, FrozenDict

Command = Literal["solve", "check", "count", "prove", "verify"]
ENGINES = ("auto", "sat", "cpsat", "native")
# Those of python-sat's solvers that can be stopped. The first is the default.
SOLVERS = (
    *("glucose42", "glucose4", "glucose3", "gluecard4", "gluecard3"),
    *("cadical300", "cadical195", "cadical153", "cadical103"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "ergo"),
    *("minisat22", "minisatgh", "minisatep", "minicard"),
)
GRADES = ("line", "probe", "search")  # the easiest first


class Limits(TypedDict, total=False):
    """What every command takes."""

    time_limit: float | None  # seconds
    memory_limit: float | None  # MB


class Options(Limits, total=False):
    """What every question takes."""

    engine: str
    solver: str | None
    cross_check: bool
    expect: bool
    jobs: int  # cores


class Question(Frozen):
    """`most` is how many solutions `solve` lists, or how far `count` counts. None means all."""

    command: Command
    most: int | None
    engine: str
    solver: str | None
    cross_check: bool
    time_limit: float | None
    memory_limit: float | None
    jobs: int
    grade: bool
    ambiguity: bool
    groups: bool
    require: str | None  # the hardest grade that is allowed
    expect: bool
    counts: bool  # whether `prove` claims a count
    compact: bool

    def __init__(
        self,
        command: Command,
        most: int | None = None,
        *,
        engine: str = "auto",
        solver: str | None = None,
        cross_check: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        jobs: int = 1,
        grade: bool = False,
        ambiguity: bool = False,
        groups: bool = False,
        require: str | None = None,
        expect: bool = False,
        counts: bool = False,
        compact: bool = False,
    ) -> None:
        if engine not in ENGINES:
            raise ValueError(f"the engine must be one of {', '.join(ENGINES)}, not {engine!r}")
        if solver is not None and solver not in SOLVERS:
            raise ValueError(
                f"the solver must be one that can be stopped at a limit: {', '.join(SOLVERS)}; not {solver!r}"
            )
        if solver and engine in ("native", "cpsat") and not cross_check:
            raise ValueError(f"a solver is for the engine sat, and not for {engine}")
        if (grade or require or ambiguity) and command != "check":
            raise ValueError("grade, require and ambiguity are for check only")
        if groups and command != "count":
            raise ValueError("groups is for count only")
        self._set(
            command=command,
            most=None if most is None else _at_least_one(most, "max"),
            engine="sat" if solver and engine == "auto" else engine,
            solver=solver,
            cross_check=cross_check,
            time_limit=_limit(time_limit, "the time limit"),
            memory_limit=_limit(memory_limit, "the memory limit"),
            jobs=_at_least_one(jobs, "jobs"),
            grade=grade or require is not None,
            require=require and known_grade(require),
            expect=expect,
            ambiguity=ambiguity,
            groups=groups,
            counts=counts,
            compact=compact,
        )

    @property
    def time_and_memory(self) -> Limits:
        return Limits(time_limit=self.time_limit, memory_limit=self.memory_limit)

    @property
    def limits(self) -> FrozenDict:
        return FrozenDict(time_limit=self.time_limit, memory_limit=self.memory_limit, max=self.most)


def known_grade(grade: str) -> str:
    if grade not in GRADES:
        raise ValueError(f"the grade must be one of {', '.join(GRADES)}, not {grade!r}")
    return grade


def _at_least_one(number: int, what: str) -> int:
    if not isinstance(number, int) or number < 1:
        raise ValueError(f"{what} must be a whole number of at least 1, not {number!r}")
    return number


def _limit(amount: float | None, what: str) -> float | None:
    if amount is not None and not 0 < amount < inf:
        raise ValueError(f"{what} must be a number above 0, not {amount!r}")
    return amount
