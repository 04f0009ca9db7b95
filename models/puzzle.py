"""What every kind of puzzle has beside its rules: a form in JSON, credits, notes and changed copies."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from typing import Any, ClassVar, NoReturn, Self

from gridproof.models.rules import Rules, Solution, puzzle_id
from gridproof.models.user_input import optional_text
from gridproof.models.validation import PuzzleError
from gridproof.utilities import display_hook
from gridproof.utilities.wording import quoted

CREDITS = ("name", "author", "copyright")  # the keys that every kind has, and that no answer depends on


class Puzzle(Rules):
    """The model of a kind of puzzle. A subclass names its `kind`, and defines `fault_in`.

    The keywords of its constructor are the puzzle's keys in a file. The constructor stores each one, as data
    that JSON can hold, in an attribute of the same name. After that the puzzle cannot be changed, and two
    puzzles are equal if their attributes are.
    """

    # The `notes` are kept apart from the attributes, since two puzzles are equal whatever their notes say.
    __slots__ = ("_notes",)

    # Whether keys that are empty or usual are left out, both of the attributes and of a file. Such a model
    # stores its attributes with `_set`, and defines `content`.
    has_compact_form: ClassVar[bool] = False

    author: str | None = None
    copyright: str | None = None

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):  # it has other rules and keys, so it inherits neither of these two
            cls.has_standard_rules = vars(cls).get("has_standard_rules", False)
            cls.has_compact_form = vars(cls).get("has_compact_form", False)

    def warnings(self, solutions: Container[Solution] = ()) -> tuple[str, ...]:
        """Say what looks wrong without changing the answers. `solutions` are known to be right."""
        return ()

    # Optional, for the author's tools. Clues have the names that `Encoding.clues` gives them.

    def without(self, names: Collection[Any]) -> Self:
        """Return the same puzzle without these clues."""
        raise NotImplementedError

    def with_all_clues(self, solution: Any) -> Self:
        """Return the same board with every clue that is true of this solution."""
        raise NotImplementedError

    def drawing(self) -> Sequence[Sequence[str]]:
        """Return rows of short strings, which are drawn as a grid."""
        raise NotImplementedError

    def drawing_regions(self) -> Sequence[Sequence[object]]:
        """Return a label for each cell of the drawing. A heavy line parts cells whose labels differ."""
        return ()

    # What a puzzle carries beside its rules

    @property
    def notes(self) -> dict[str, Any]:
        """What its file had under `expect`, `meta` and `x-...`. No answer depends on it."""
        return dict(getattr(self, "_notes", ()))

    def stored_solution(self) -> Solution | None:
        """Return the solution that the puzzle came with, if it has one that passes the checker."""
        return None

    def features(self) -> list[str]:
        """List what a file format must be able to hold, beyond the plainest puzzle of this kind."""
        return []

    # Changed copies

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some keys changed. It is validated like a new puzzle."""
        keys = [*self._constructor_keys(), *CREDITS]
        if self.has_compact_form:
            keys = [key for key in keys if key in vars(self)]
        puzzle = self.__construct({key: getattr(self, key) for key in keys} | changes)
        notes = self.notes
        if "expect" in notes and puzzle_id(puzzle) != puzzle_id(self):
            del notes["expect"]  # it was about another puzzle
        return puzzle._annotate(notes)

    def with_notes(self, more: dict[str, Any]) -> Self:
        """Return a copy that has these notes too. Each replaces any note of the same name."""
        return self.replace()._annotate(self.notes | more)

    def with_stored_solution(self, solution: Solution | None) -> Self:
        """Return a copy that carries a solution. A kind without a key for it keeps it among the notes.

        If `solution` is None, the puzzle is returned as it is.
        """
        return self if solution is None else self.with_notes({"x-solution": solution})

    def starting_from(self, start: "Puzzle") -> Self:
        """Return the puzzle as `--start` changes it, where that option gives a Mudcraft map.

        By default a kind ignores the map.
        """
        return self

    def starting_at(self, matrix: list[Any] | str) -> Self:
        """Return the puzzle as `--start` changes it, where that option gives a matrix of states or "all".

        By default a kind ignores the matrix.
        """
        return self

    # The form in JSON

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Return the puzzle that a JSON object of this kind describes."""
        keys = cls._constructor_keys()
        values, notes = {}, {}
        for key, value in data.items():
            if key in keys or key in CREDITS:
                if value is not None:
                    values[key] = value
            elif key in ("expect", "meta") or key.startswith("x-"):
                notes[key] = value
            elif key != "kind":
                raise _unknown_key(key, [*keys, *CREDITS, "expect", "meta"])
        for key, is_required in keys.items():
            if is_required and key not in values:
                raise PuzzleError(f'a {cls.kind} puzzle needs "{key}"')
        try:
            return cls.__construct(values)._annotate(notes)
        except PuzzleError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise PuzzleError(f"it is not a {cls.kind} puzzle: {error}") from None

    def data(self) -> dict[str, object]:
        """Return the JSON object from which `from_data` makes an equal puzzle."""
        data: dict[str, object] = {"kind": self.kind}
        keys = self._constructor_keys() | dict.fromkeys(CREDITS, False)
        for key, is_required in keys.items():
            value = self._key_as_json(key, getattr(self, key))
            is_left_out = value is None or (self.has_compact_form and value in ([], {}))
            if is_required or not is_left_out:
                data[key] = value
        return data

    def _hashed_content(self) -> tuple[object, ...]:
        if self.has_compact_form:
            return self.content()
        return tuple(sorted((key, value) for key, value in self.data().items() if key not in CREDITS))

    @classmethod
    @cache
    def _constructor_keys(cls) -> dict[str, bool]:
        """Return the kind's keys other than the credits, each with whether it is required."""
        return _keywords_of(cls)

    def _key_as_json(self, key: str, value: Any) -> object:
        """Return the value of a key as JSON can hold it."""
        return sorted(value) if isinstance(value, set | frozenset) else value

    # For constructors and readers, which have just made the puzzle

    @classmethod
    def __construct(cls, values: dict[str, Any]) -> Self:
        # A kind's constructor need not take the credits.
        credits = values.pop("name", None), values.pop("author", None), values.pop("copyright", None)
        puzzle = cls(**values)
        if credits != (None, None, None):
            puzzle._set_credits(*credits)
        return puzzle

    def _set(self, **attributes: object) -> None:
        vars(self).update(attributes)

    def _set_credits(self, name: object, author: object, copyright: object) -> None:
        self._set(
            name=optional_text(name, "name"),
            author=optional_text(author, "author"),
            copyright=optional_text(copyright, "copyright"),
        )

    def _annotate(self, notes: dict[str, Any], *credits: str | None) -> Self:
        """Change the puzzle in place, and return it. Only code that has just made the puzzle may call this.

        It sets the notes, unless they are empty. `credits` are the name, author and copyright, and all three
        are set if any is given.
        """
        if notes:
            object.__setattr__(self, "_notes", notes)
        if any(credits):
            self._set_credits(*credits)
        return self

    # A puzzle is an immutable value. It is not a dataclass, since a kind's attributes need not be declared.

    def __setattr__(self, name: str, value: object) -> None:
        """Let the constructor set each attribute once. A model that `has_compact_form` must use `_set`."""
        if name in vars(self) or self.has_compact_form:
            raise AttributeError(f"a {type(self).__name__} cannot be changed; use replace({name}=...)")
        vars(self)[name] = value

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __getstate__(self) -> object:
        notes = self.notes
        return vars(self) | {"_notes": notes} if notes else vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set(**state)
        self._annotate(vars(self).pop("_notes", {}))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({shown})"

    def __str__(self) -> str:
        return display_hook.display(self, "text") or repr(self)

    def _repr_svg_(self) -> str | None:
        return display_hook.display(self, "svg")


def _keywords_of(model: type) -> dict[str, bool]:
    """Return the keywords of a model's constructor, each with whether it is required.

    It is the constructor of the class that names the kind, whatever a mere subclass of that takes. If it
    takes `**keywords`, those of the constructor that it inherits count too. The credits are left out.
    """
    model = next((base for base in model.__mro__ if "kind" in vars(base)), model)
    keys: dict[str, bool] = {}
    for base in model.__mro__[:-1]:  # the last is `object`
        if "__init__" not in vars(base):
            continue
        constructor = signature(vars(base)["__init__"], follow_wrapped=False)
        _, *parameters = constructor.parameters.values()  # the first is `self`
        for parameter in parameters:
            is_named = parameter.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
            if is_named and parameter.name not in CREDITS:
                keys.setdefault(parameter.name, parameter.default is Parameter.empty)
        hands_on_the_rest = any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters)
        if not hands_on_the_rest:
            break
    return keys


def _unknown_key(key: str, known: list[str]) -> PuzzleError:
    from difflib import get_close_matches

    nearest = get_close_matches(key[:100].lower(), known, n=1)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"the keys are {', '.join(known)}"
    return PuzzleError(f"unknown key {quoted(key)}; {advice} (keys of your own start with x-)")
