"""A kind of puzzle: all that the rest of gridproof needs to know about one."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.budget import Budget
from gridproof.core.question import Question
from gridproof.core.result import Findings
from gridproof.core.view import View
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.models.validation import PuzzleError

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Census, Explanation, Generated, Repair
    from gridproof.encoders.cnf import Encoding
    from gridproof.encoders.cpsat import CpSatEncoding
    from gridproof.verifier.claims import Claim

BUILT_IN = ("nonogram", "mudcraft", "lightsout")

loaded: dict[str, "Kind"] = {}  # by name


class Lazy:
    """A class or function, named as "module:name". It is imported when it is first called."""

    def __init__(self, path: str) -> None:
        self._path = path

    @cached_property
    def target(self) -> Any:
        module, _, name = self._path.partition(":")
        return getattr(import_module(module), name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.target(*arguments, **keywords)


class Kind:
    """Makes a kind of puzzle known: its `model`, and an encoder for SAT or for CP-SAT, or both.

    An encoder is called with the puzzle. If the model seeks the shortest solution, `sat` is also given the
    most steps that a solution may take.

    The built-in kinds are subclasses, which add engines of their own and the tools for authors.
    """

    own_engines: ClassVar[Mapping[str, Lazy]] = {}  # each makes a Search; `auto` takes the first
    second_opinions: ClassVar[Mapping[str, str]] = {}  # by engine, where it is not simply the first other one
    options: ClassVar[frozenset[str]] = frozenset()  # those of OPTIONAL that mean something for this kind
    wishes: ClassVar[frozenset[str]] = frozenset()  # what `generate` takes

    OPTIONAL: ClassVar = ("grade", "require", "ambiguity", "groups", "start", "replay")

    def __init__(
        self,
        model: type[Puzzle],
        *,
        sat: "Callable[..., Encoding] | None" = None,
        cpsat: "Callable[..., CpSatEncoding] | None" = None,
    ) -> None:
        name = vars(model).get("kind") if isinstance(model, type) and issubclass(model, Puzzle) else None
        if not isinstance(name, str) or not re.fullmatch("[a-z][-_a-z0-9]*", name):
            raise TypeError("a model is a subclass of Puzzle with its own `kind`, a name in lower case")
        if name in BUILT_IN and (type(self) is Kind or not model.is_built_in):
            raise ValueError(f"the kind {name!r} is built in, so give yours another name")
        if not (sat or cpsat):
            raise TypeError("a kind needs an encoder: give sat=, cpsat= or both")
        self.name, self.model, self.sat, self.cpsat = name, model, sat, cpsat
        self.engines = dict(self.own_engines)
        if sat:
            self.engines.setdefault("sat", Lazy("gridproof.core.sat_search:SatSearch"))
        if cpsat:
            self.engines.setdefault("cpsat", Lazy("gridproof.core.cpsat_search:CpSatSearch"))
        loaded[name] = self
        model._kind = self  # type: ignore[attr-defined]  # so it goes wherever its puzzles are sent

    def __repr__(self) -> str:
        return f"Kind({self.model.__name__})"

    @property
    def title(self) -> str:
        """What a message calls one puzzle of this kind."""
        return f"a {self.name} puzzle"

    def view(self) -> View:
        return View()

    def first_engine(self, engine: str) -> str:
        return next(iter(self.engines)) if engine == "auto" else engine

    def second_opinion(self, engine: str) -> str | None:
        return self.second_opinions.get(engine) or next((e for e in self.engines if e != engine), None)

    def extras(self, puzzle: Any, question: Question, findings: Findings, budget: Budget) -> Findings:
        """What `grade` and `ambiguity` add to the findings."""
        return {}

    def canonical_form(self, puzzle: Any) -> object:
        """Its `repr` is the same for two puzzles exactly if they count as duplicates."""
        return puzzle_id(puzzle)

    def evidence(self, puzzle: Any, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.core.evidence import of_another_kind

        assert self.sat
        return of_another_kind(claim, self.sat, compact, budget)

    def exported_clauses(self, puzzle: Any, steps: int | None) -> "Encoding":
        """The formula that `convert` writes, with a model for each solution."""
        if self.sat is None:
            raise PuzzleError(f"the format cnf cannot hold {self.title}")
        return self.sat(puzzle, steps) if puzzle.seeks_shortest else self.sat(puzzle)

    def exported_model(self, puzzle: Any) -> "CpSatEncoding":
        if self.cpsat is None:
            raise PuzzleError(f"the format cpsat cannot hold {self.title}")
        return self.cpsat(puzzle)

    def explain(self, puzzle: Any, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        raise PuzzleError(f"{self.title} cannot be explained")

    def repair(self, puzzle: Any, grade: str, givens: bool, exact: bool, budget: Budget) -> "Repair":
        raise PuzzleError("only a nonogram can be repaired")

    def generate(self, rng: "Random", unique: bool, budget: Budget, **wishes: Any) -> "Generated":
        raise PuzzleError(f"{self.title} cannot be generated")

    def number_of_levels(self, budget: Budget, **wishes: Any) -> int | None:
        """At most so many puzzles meet the wishes. None if that is not cheap to tell."""
        return None

    def census(self, budget: Budget, **wishes: Any) -> "Census":
        raise PuzzleError(f"{self.title} has no census")
