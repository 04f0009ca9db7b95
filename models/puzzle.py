"""What every kind of puzzle has."""

import json
from collections.abc import Container, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any, ClassVar, Self, cast

from gridproof.models import showing
from gridproof.models.frozen import Frozen
from gridproof.models.validation import PuzzleError, optional_text
from gridproof.models.wording import quoted

Grid = tuple[str, ...]  # a picture, top row first, one character a cell
Clicks = tuple[int, ...]  # cell numbers, from 1
Solution = tuple[Any, ...]  # a Grid, Clicks, or another tuple that JSON can hold

CREDITS = ("name", "author", "copyright")
_VAR_KEYWORDS = 0x08  # the flag of a function that takes **keywords

_compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Puzzle(Frozen):
    """The model of a kind of puzzle. A subclass names its `kind`, and defines `fault_in`.

    The keywords of its constructor are the puzzle's keys in a file. The constructor stores each one, as data
    that JSON can hold, in an attribute of the same name.
    """

    __slots__ = ("_notes",)  # no field, since two puzzles are equal whatever their notes say

    kind: ClassVar[str]
    seeks_shortest: ClassVar[bool] = False  # whether only the shortest solutions count
    is_built_in: ClassVar[bool] = False

    name: str | None = None
    author: str | None = None
    copyright: str | None = None

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            cls.is_built_in = cls.__module__.startswith("gridproof.")

    def __setattr__(self, name: str, value: object) -> None:  # type: ignore[override]
        if self.is_built_in or name in self.__dict__:  # the constructor of another kind sets each once
            super().__setattr__(name, value)
        self.__dict__[name] = value

    @property
    def notes(self) -> dict[str, Any]:
        """What its file had under `expect`, `meta` and `x-...`. No answer depends on it."""
        return dict(getattr(self, "_notes", ()))

    def __str__(self) -> str:
        return showing.presenter(self, "text") or repr(self)

    def _repr_svg_(self) -> str | None:
        return showing.presenter(self, "svg")

    def __getstate__(self) -> object:
        return self.__dict__ | {"_notes": notes} if (notes := self.notes) else self.__dict__

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set(**state)
        self._annotate(self.__dict__.pop("_notes", {}))

    def fault_in(self, answer: Any) -> str | None:
        """The first rule that `answer` breaks, or None if it solves the puzzle.

        This is the checker that every solution must pass. It shares no logic with any engine.
        """
        raise NotImplementedError

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where that shows without a search."""
        return None

    def warnings(self, solutions: Container[Solution] = ()) -> tuple[str, ...]:
        """What looks wrong without changing the answers. `solutions` are known to be right."""
        return ()

    def most_clicks(self) -> int | None:
        """If there is a solution at all, there is one of at most this length. None if that is not known."""
        return None

    def features(self) -> list[str]:
        """What a file format must be able to hold, beyond the plainest puzzle of this kind."""
        return []

    def stored_solution(self) -> Solution | None:
        """The solution that the puzzle came with, if it has one that passes the checker."""
        return None

    def with_stored_solution(self, solution: Solution | None) -> Self:
        """A kind that has no field for it keeps it among its notes."""
        return self if solution is None else self.with_notes({"x-solution": solution})

    def with_notes(self, more: dict[str, Any]) -> Self:
        return self.replace()._annotate(self.notes | more)

    def starting_from(self, start: "Puzzle") -> Self:
        """The puzzle as `--start` changes it."""
        return self

    def starting_at(self, matrix: list[Any]) -> Self:
        """Return the puzzle as `--start` changes it, if that is a matrix."""
        return self

    def replace(self, **changes: Any) -> Self:
        keys = (*self._constructor_keys(), *CREDITS)
        fields = {key: getattr(self, key) for key in keys if key in vars(self) or not self.is_built_in}
        puzzle, notes = self._made_of(fields | changes), self.notes
        if "expect" in notes and puzzle_id(puzzle) != puzzle_id(self):
            del notes["expect"]
        return puzzle._annotate(notes)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The puzzle that a JSON object of this kind describes."""
        keys, fields, notes = cls._constructor_keys(), {}, {}
        for key, value in data.items():
            if key in keys or key in CREDITS:
                if value is not None:
                    fields[key] = value
            elif key in ("expect", "meta") or key.startswith("x-"):
                notes[key] = value
            elif key != "kind":
                raise _unknown_key(key, [*keys, *CREDITS, "expect", "meta"])
        for key, is_required in keys.items():
            if is_required and key not in fields:
                raise PuzzleError(f'a {cls.kind} puzzle needs "{key}"')
        try:
            return cls._made_of(fields)._annotate(notes)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            if cls.is_built_in or isinstance(error, PuzzleError):
                raise
            raise PuzzleError(f"it is not a {cls.kind} puzzle: {error}") from None

    def data(self) -> dict[str, object]:
        """The JSON object from which `from_data` makes an equal puzzle."""
        data: dict[str, object] = {"kind": self.kind}
        for key, is_required in (self._constructor_keys() | dict.fromkeys(CREDITS, False)).items():
            value = self._plain(key, getattr(self, key))
            if is_required or (value not in (None, [], {}) if self.is_built_in else value is not None):
                data[key] = value
        return data

    def content(self) -> tuple[object, ...]:
        """For a built-in kind: plain data that holds all that the answers depend on, and nothing else."""
        raise NotImplementedError

    @classmethod
    def _constructor_keys(cls) -> dict[str, bool]:
        return _keywords_of(cast(Any, cls))

    def _plain(self, key: str, value: Any) -> object:
        return sorted(value) if isinstance(value, set | frozenset) else value

    @classmethod
    def _made_of(cls, fields: dict[str, Any]) -> Self:
        credits = fields.pop("name", None), fields.pop("author", None), fields.pop("copyright", None)
        puzzle = cls(**fields)
        if credits != (None, None, None):
            puzzle._set_credits(*credits)
        return puzzle

    def _annotate(self, notes: dict[str, Any], *credits: str | None) -> Self:
        """For whoever has just made the puzzle."""
        if notes:
            object.__setattr__(self, "_notes", notes)
        if any(credits):
            self._set_credits(*credits)
        return self

    def _set_credits(self, name: object, author: object, copyright: object) -> None:
        self._set(
            name=optional_text(name, "name"),
            author=optional_text(author, "author"),
            copyright=optional_text(copyright, "copyright"),
        )


def puzzle_id(puzzle: Puzzle) -> str:
    """A hash of what the answers depend on. Stored results are matched by it, so it must never change."""
    content = (
        puzzle.content()
        if puzzle.is_built_in
        else sorted((key, value) for key, value in puzzle.data().items() if key not in CREDITS)
    )
    return blake2b(_compact_json(content).encode(), digest_size=16).hexdigest()


def as_solution(answer: Any) -> Solution:
    """Return the answer with tuples for lists, so that it can be compared and hashed."""
    return tuple(as_solution(part) if isinstance(part, list | tuple) else part for part in answer)


@cache
def _keywords_of(model: type) -> dict[str, bool]:
    """The keywords of a model's constructor, each with whether it is required.

    `inspect` is slow to import.
    """
    keys: dict[str, bool] = {}
    model = next((base for base in model.__mro__ if "kind" in vars(base)), model)  # not a mere subclass
    for constructor in (vars(base)["__init__"] for base in model.__mro__[:-1] if "__init__" in vars(base)):
        code, defaults = constructor.__code__, constructor.__kwdefaults__ or {}
        optional = range(code.co_argcount - len(constructor.__defaults__ or ()), code.co_argcount)
        for place, key in enumerate(code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount], 1):
            keys.setdefault(key, place not in optional and key not in defaults)
        if not code.co_flags & _VAR_KEYWORDS:  # otherwise it hands the rest on
            break
    return {key: is_required for key, is_required in keys.items() if key not in CREDITS}


def _unknown_key(key: str, known: list[str]) -> PuzzleError:
    from difflib import get_close_matches

    nearest = get_close_matches(key[:100].lower(), known, n=1)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"the keys are {', '.join(known)}"
    return PuzzleError(f"unknown key {quoted(key)}; {advice} (keys of your own start with x-)")
