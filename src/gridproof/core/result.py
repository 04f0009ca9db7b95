"""The answer to a question about a puzzle, as an object and as a JSON record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, as_solution
from gridproof.system.limits import Cause, Stopped
from gridproof.utilities import display_hook
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import decimal_digits, parse_integer

RECORD_VERSION = 1
RESULT_COLUMNS = frozenset(["source", "index", "verdict", "command"])  # a stored record has at least these
FAULT = "internal fault"  # how a result's reason begins if a batch has caught an internal fault


class Verdict(StrEnum):
    SOLVED = "solved"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNDECIDED = "undecided"
    INVALID = "invalid"  # the input is not a puzzle
    WRONG = "wrong"  # said of a player's answer, or of a certificate

    def __repr__(self) -> str:
        return repr(self.value)

    @staticmethod
    def of_count(count: int) -> "Verdict":
        """Return the verdict on a puzzle with exactly so many solutions."""
        if count == 0:
            return Verdict.NONE
        return Verdict.UNIQUE if count == 1 else Verdict.MULTIPLE


class InternalFault(RuntimeError):
    """An engine's answer failed a check, or two engines disagree. It is a bug in gridproof."""


class Undecided(RuntimeError):
    """A function that has no verdict to return gave up, or reached a limit."""

    def __init__(self, *reason: object, cause: Cause | None = None) -> None:
        super().__init__(*reason)
        self.cause = cause


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """The answer to one question about one puzzle. docs/records.md describes the fields."""

    __slots__ = ("__dict__", "__weakref__", "_puzzle")  # the puzzle is not a field; it is kept for drawing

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
    ambiguous: Solution | None = None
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
    layout: str | None = None
    author: str | None = None

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed.

        `dataclasses.replace` does the same, but takes several times as long, which a batch would feel.
        The copy does not keep the puzzle of `remember_puzzle`.
        """
        values = self.__dict__ | changes
        if len(values) > len(_FIELDS):
            raise TypeError(f"a result has no field {min(changes.keys() - _FIELDS)!r}")
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values)
        return copy

    def left_unfinished(self, part: str, known: str, stop: Stopped) -> Self:
        """Return an undecided copy, since a further part of the question was stopped. `known` is in words."""
        return self.replace(
            verdict=Verdict.UNDECIDED,
            reason=f"{known}: {stop}",
            cause=stop.cause,
            unfinished=part,
            at_least=len(self.solutions),
        )

    @property
    def solutions_known(self) -> int:
        """How many solutions are known to exist."""
        return max(self.count or self.at_least or 0, len(self.solutions))

    def record(self) -> dict[str, Any]:
        """Return the result as plain JSON data. Counts become strings, since they outgrow a double."""
        record = dict(vars(self))
        for name, write in _TO_JSON.items():
            if record[name] is not None:
                record[name] = write(record[name])
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Read what `record` gave. A record of an earlier release may lack some fields."""
        values = {name: value for name, value in record.items() if name in _FIELDS and value is not None}
        for name, read in _FROM_JSON.items():
            if name in values:
                values[name] = read(values[name])
        values["verdict"] = Verdict(record["verdict"])
        result = cls(**values)
        if result.verdict is Verdict.UNDECIDED and result.cause is None and result.reason is not None:
            return result.replace(cause=_cause_in(result.reason), unfinished=_unfinished_in(result.reason))
        return result

    def remember_puzzle(self, puzzle: Puzzle) -> Self:
        """Keep the puzzle, so that a notebook can draw the solutions on it. Return this result."""
        object.__setattr__(self, "_puzzle", puzzle)
        return self

    def __getstate__(self) -> object:
        """Pickle the fields only, without the remembered puzzle."""
        return vars(self)

    def _repr_html_(self) -> str | None:
        return display_hook.display((self, getattr(self, "_puzzle", None)), "html")

    def __repr__(self) -> str:
        shown = (
            f"{name}={decimal_digits(value) if type(value) is int else repr(value)}"
            for name, value in vars(self).items()
            if value is not None
        )
        return f"Result({', '.join(shown)})"


def undecided(stop: Stopped) -> Result:
    """Return a result that says no more than why the work was stopped."""
    return Result(verdict=Verdict.UNDECIDED, reason=str(stop), cause=stop.cause)


def _as_lists(solution: Solution) -> list[Any]:
    return [_as_lists(part) if isinstance(part, tuple) else part for part in solution]


def _groups_to_json(groups: tuple[Mapping[str, Any], ...]) -> list[dict[str, object]]:
    return [{"clicks": list(group["clicks"]), "orders": decimal_digits(group["orders"])} for group in groups]


def _groups_from_json(groups: list[dict[str, Any]]) -> tuple[FrozenDict, ...]:
    return tuple(
        FrozenDict(clicks=tuple(group["clicks"]), orders=parse_integer(group["orders"])) for group in groups
    )


_FIELDS = frozenset(field.name for field in fields(Result))
_COUNTS = ("count", "at_least")
_TUPLES = ("warnings", "witness", "unmet")
_MAPPINGS = ("difficulty", "limits", "skipped", "duplicate_of")
# The fields that JSON cannot hold as they are.
_TO_JSON: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_COUNTS, decimal_digits),
    **dict.fromkeys(_TUPLES, list),
    **dict.fromkeys(_MAPPINGS, dict),
    "verdict": str,
    "cause": str,
    "solutions": lambda solutions: list(map(list, solutions)),
    "ambiguous": _as_lists,
    "groups": _groups_to_json,
}
_FROM_JSON: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_COUNTS, parse_integer),
    **dict.fromkeys(_TUPLES, tuple),
    **dict.fromkeys(_MAPPINGS, FrozenDict),
    "cause": Cause,
    "solutions": as_solution,
    "ambiguous": as_solution,
    "groups": _groups_from_json,
}


def _cause_in(reason: str) -> Cause:
    """Tell the cause from the reason, for a record of the first release, which has no `cause`."""
    causes = {
        FAULT: Cause.FAULT,
        "worker": Cause.WORKER,
        "machine": Cause.MACHINE,
        "time limit": Cause.TIME,
        "memory limit": Cause.MEMORY,
    }
    return next((cause for words, cause in causes.items() if words in reason), Cause.ENGINE)


def _unfinished_in(reason: str) -> str | None:
    """Tell which part of the question is unfinished, for a record of the first release."""
    parts = {"no second engine": "cross_check", "not yet graded": "grade", "not all known": "ambiguity"}
    return next((part for words, part in parts.items() if words in reason), None)
