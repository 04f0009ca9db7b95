"""What is asked about a puzzle, and within which limits."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from gridproof.system.limits import NO_LIMITS, Limits
from gridproof.utilities.errors import UsageError
from gridproof.utilities.frozen_dict import FrozenDict

Command = Literal["solve", "check", "count"]
ENGINES = ("auto", "sat", "cpsat", "native")
# Those of python-sat's solvers that can be stopped. The first is the default.
SOLVERS = (
    *("glucose42", "glucose4", "glucose3", "gluecard4", "gluecard3"),
    *("cadical300", "cadical195", "cadical153", "cadical103"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "ergo"),
    *("minisat22", "minisatgh", "minisatep", "minicard"),
)
# What it takes to solve a nonogram, the easiest first: logic within single lines; also trying a colour in
# one cell and following line logic to a contradiction; or more than that.
GRADES = ("line", "probe", "search")


@dataclass(frozen=True)
class Question:
    command: Command
    most: int | None = None  # how many solutions `solve` lists, or how far `count` counts; None means all
    _: KW_ONLY
    limits: Limits = NO_LIMITS
    engine: str = "auto"
    solver: str | None = None  # one of SOLVERS; naming one turns the engine `auto` into `sat`
    cross_check: bool = False  # whether a second engine must agree
    expect: bool = False  # whether the puzzle is held to the `expect` in its file
    grade: bool = False  # whether a unique puzzle is rated
    require: str | None = None  # the hardest grade that is allowed; it implies `grade`
    ambiguity: bool = False  # whether to find the cells on which the solutions differ
    groups: bool = False  # whether to list the multisets of clicks

    def __post_init__(self) -> None:
        self._validate()
        if self.solver and self.engine == "auto":
            object.__setattr__(self, "engine", "sat")
        if self.require is not None:
            object.__setattr__(self, "grade", True)

    def _validate(self) -> None:
        if self.engine not in ENGINES:
            raise UsageError(f"the engine must be one of {', '.join(ENGINES)}, not {self.engine!r}")
        if self.solver is not None and self.solver not in SOLVERS:
            raise UsageError(
                "the solver must be one that can be stopped at a limit: "
                f"{', '.join(SOLVERS)}; not {self.solver!r}"
            )
        if self.solver and self.engine in ("native", "cpsat") and not self.cross_check:
            raise UsageError(f"a solver is for the engine sat, and not for {self.engine}")
        if (self.grade or self.require or self.ambiguity) and self.command != "check":
            raise UsageError("grade, require and ambiguity are for check only")
        if self.groups and self.command != "count":
            raise UsageError("groups is for count only")
        if self.most is not None and not (isinstance(self.most, int) and self.most >= 1):
            raise UsageError(f"max must be a whole number of at least 1, not {self.most!r}")
        if self.require:
            known_grade(self.require)

    @property
    def further_parts(self) -> list[str]:
        """The parts of the question that are worked on once the verdict is known, in their order."""
        return [part for part in ("cross_check", "grade", "ambiguity", "expect") if getattr(self, part)]

    @cached_property
    def recorded_limits(self) -> FrozenDict:
        """The field `limits` of a result."""
        return FrozenDict(time_limit=self.limits.seconds, memory_limit=self.limits.megabytes, max=self.most)


def known_grade(grade: str) -> str:
    """Return `grade`, or raise UsageError if there is no such grade."""
    if grade not in GRADES:
        raise UsageError(f"the grade must be one of {', '.join(GRADES)}, not {grade!r}")
    return grade
