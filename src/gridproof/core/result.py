"""What an answer looks like, as an object and as a record."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Self, TypedDict, Unpack

from gridproof.models import showing
from gridproof.models.frozen import Frozen, FrozenDict
from gridproof.models.puzzle import Grid, Puzzle, Solution, as_solution
from gridproof.models.wording import decimal_digits, number_in

RECORD_VERSION = 1
RESULT_COLUMNS = frozenset(["source", "index", "verdict", "command"])  # by which stored results are known
FAULT = "internal fault"  # how the reason begins where a batch has caught one


class Verdict(StrEnum):
    SOLVED = "solved"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNDECIDED = "undecided"
    INVALID = "invalid"
    WRONG = "wrong"  # only of a player's answer

    def __repr__(self) -> str:
        return repr(self.value)


class Cause(StrEnum):
    """Why a verdict is `undecided`."""

    TIME = "time"
    MEMORY = "memory"
    ENGINE = "engine"  # it cannot take the puzzle, or gave up
    WORKER = "worker"  # it died
    MACHINE = "machine"  # it ran out of memory before the limit was reached
    FAULT = "fault"

    def __repr__(self) -> str:
        return repr(self.value)


class InternalFault(RuntimeError):
    """An engine's answer failed a check, or two engines disagree. It is a bug in gridproof."""


class Undecided(RuntimeError):
    """A function that has no verdict to return gave up, or reached a limit."""

    def __init__(self, *reason: object, cause: Cause | None = None) -> None:
        super().__init__(*reason)
        self.cause = cause


class Findings(TypedDict, total=False):
    """Some of a result's fields."""

    source: str | None
    index: int | None
    name: str | None
    kind: str | None
    verdict: Verdict
    solutions: tuple[Solution, ...]
    clicks: int | None
    lower_bound: int | None
    count: int | None
    at_least: int | None
    line_solvable: bool | None
    grade: str | None
    difficulty: Mapping[str, float] | None
    ambiguous: Grid | None
    reason: str | None
    witness: tuple[int, ...] | None
    warnings: tuple[str, ...]
    engine: str | None
    seconds: float
    version: int
    command: str | None
    puzzle_id: str | None
    limits: Mapping[str, float | None]
    cause: Cause | None
    unfinished: str | None
    solver: str | None
    format: str | None
    skipped: Mapping[str, str] | None
    groups: tuple[Mapping[str, Any], ...] | None
    duplicate_of: Mapping[str, Any] | None
    unmet: tuple[str, ...] | None


class Result(Frozen):
    """The answer to one question about one puzzle. docs/records.md describes the fields."""

    __slots__ = ("_puzzle",)  # no field, and only for drawing

    source: str | None = None
    index: int | None = None
    name: str | None = None
    kind: str | None = None
    verdict: Verdict = Verdict.UNDECIDED
    solutions: tuple[Solution, ...] = ()
    clicks: int | None = None
    lower_bound: int | None = None
    count: int | None = None
    at_least: int | None = None
    line_solvable: bool | None = None
    grade: str | None = None
    difficulty: Mapping[str, float] | None = None
    ambiguous: Grid | None = None
    reason: str | None = None
    witness: tuple[int, ...] | None = None
    warnings: tuple[str, ...] = ()
    engine: str | None = None
    seconds: float = 0.0
    version: int = RECORD_VERSION
    command: str | None = None
    puzzle_id: str | None = None
    limits: Mapping[str, float | None] = FrozenDict()
    cause: Cause | None = None
    unfinished: str | None = None
    solver: str | None = None
    format: str | None = None
    skipped: Mapping[str, str] | None = None
    groups: tuple[Mapping[str, Any], ...] | None = None
    duplicate_of: Mapping[str, Any] | None = None
    unmet: tuple[str, ...] | None = None

    def __init__(self, **fields: Unpack[Findings]) -> None:
        self.__dict__.update(_DEFAULTS, **fields)
        if len(self.__dict__) > len(_DEFAULTS):
            raise TypeError(f"a result has no field {min(fields.keys() - _DEFAULTS.keys())!r}")

    @classmethod
    def of(cls, *parts: Findings) -> Self:
        """Like the constructor, but quicker, since mypy has checked the names already."""
        result = cls.__new__(cls)
        for part in _DEFAULTS, *parts:
            result.__dict__.update(part)
        return result

    def replace(self, **changes: Unpack[Findings]) -> Self:  # type: ignore[override]
        return super().replace(**changes)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        # A record of an earlier release lacks the fields that came later.
        fields = {name: value for name, value in record.items() if name in _DEFAULTS and value is not None}
        readers: dict[str, Callable[[Any], object]] = {
            **dict.fromkeys(["count", "at_least"], number_in),
            **dict.fromkeys(["warnings", "witness", "ambiguous", "unmet"], tuple),
            **dict.fromkeys(["difficulty", "limits", "skipped", "duplicate_of"], FrozenDict),
            "solutions": as_solution,
            "cause": Cause,
            "groups": lambda groups: tuple(
                FrozenDict(clicks=tuple(group["clicks"]), orders=number_in(group["orders"]))
                for group in groups
            ),
        }
        fields |= {name: read(fields[name]) for name, read in readers.items() if name in fields}
        fields["verdict"] = Verdict(record["verdict"])
        if fields["verdict"] is Verdict.UNDECIDED and "reason" in fields and "cause" not in fields:
            fields |= _read_off(fields["reason"])
        return cls(**fields)

    def record(self) -> dict[str, Any]:
        """The result as plain JSON data. Counts become decimal strings, since they outgrow a double."""
        return self.__dict__ | {
            "verdict": self.verdict.value,
            "solutions": list(map(list, self.solutions)),
            "count": None if self.count is None else decimal_digits(self.count),
            "at_least": None if self.at_least is None else decimal_digits(self.at_least),
            "difficulty": self.difficulty and dict(self.difficulty),
            "ambiguous": self.ambiguous and list(self.ambiguous),
            "witness": self.witness and list(self.witness),
            "warnings": list(self.warnings),
            "limits": dict(self.limits),
            "cause": self.cause and self.cause.value,
            "skipped": self.skipped and dict(self.skipped),
            "groups": None if self.groups is None else list(map(_as_written, self.groups)),
            "duplicate_of": self.duplicate_of and dict(self.duplicate_of),
            "unmet": None if self.unmet is None else list(self.unmet),
        }

    def knowing(self, puzzle: Puzzle) -> Self:
        object.__setattr__(self, "_puzzle", puzzle)
        return self

    def __getstate__(self) -> object:
        return self.__dict__

    def _repr_html_(self) -> str | None:
        return showing.presenter((self, getattr(self, "_puzzle", None)), "html")

    def __repr__(self) -> str:
        fields = (
            f"{name}={decimal_digits(value) if type(value) is int else repr(value)}"
            for name, value in self.__dict__.items()
            if value is not None
        )
        return f"Result({', '.join(fields)})"


_DEFAULTS = {field: getattr(Result, field) for field in Result.__annotations__}


def _as_written(group: Mapping[str, Any]) -> dict[str, object]:
    return {"clicks": list(group["clicks"]), "orders": decimal_digits(group["orders"])}


def _read_off(reason: str) -> dict[str, object]:
    """The first release had only a sentence where there are now `cause` and `unfinished`."""
    causes = {
        FAULT: Cause.FAULT,
        "worker": Cause.WORKER,
        "machine": Cause.MACHINE,
        "time limit": Cause.TIME,
        "memory limit": Cause.MEMORY,
    }
    extras = {"no second engine": "cross_check", "not yet graded": "grade", "not all known": "ambiguity"}
    return {
        "cause": next((cause for words, cause in causes.items() if words in reason), Cause.ENGINE),
        "unfinished": next((extra for words, extra in extras.items() if words in reason), None),
    }
