"""What is asked about a puzzle, and within which limits."""

from math import inf
from typing import Literal

from gridproof.models.frozen import Frozen, FrozenDict

Command = Literal["solve", "check", "count"]
ENGINES = ("auto", "sat", "cpsat", "native")


class Question(Frozen):
    """`most` is how many solutions `solve` lists, or how far `count` counts. None means all."""

    command: Command
    most: int | None
    engine: str
    cross_check: bool
    time_limit: float | None

    def __init__(
        self,
        command: Command,
        most: int | None = None,
        *,
        engine: str = "auto",
        cross_check: bool = False,
        time_limit: float | None = None,
    ) -> None:
        if most is not None and (not isinstance(most, int) or most < 1):
            raise ValueError(f"max must be a whole number of at least 1, not {most!r}")
        if engine not in ENGINES:
            raise ValueError(f"the engine must be one of {', '.join(ENGINES)}, not {engine!r}")
        if time_limit is not None and not time_limit > 0:
            raise ValueError(f"the time limit must be above 0 seconds, not {time_limit!r}")
        time_limit = None if time_limit == inf else time_limit
        self._set(command=command, most=most, engine=engine, cross_check=cross_check, time_limit=time_limit)

    @property
    def limits(self) -> FrozenDict:
        return FrozenDict(time_limit=self.time_limit, max=self.most)
