"""A kind of puzzle: all that the rest of gridproof needs to know about one."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, cast

from gridproof.batch.tasks import worker_set_up
from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.core.search import Search
from gridproof.core.view import View
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.lights_out import LightsOut
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Census, Explanation, Generated, Repair, WorstPosition
    from gridproof.encoders.cnf import Encoding
    from gridproof.encoders.cpsat import CpSatEncoding
    from gridproof.verifier.claims import Claim

# The kinds that come with gridproof, by name. No other kind may take one of these names.
BUILT_IN: Mapping[str, type[Puzzle]] = {model.kind: model for model in (Nonogram, MudcraftPuzzle, LightsOut)}

# The options of a question that mean something only for some kinds.
KIND_OPTIONS = ("grade", "require", "ambiguity", "groups", "replay")

Engine = Callable[[Any, Budget, str | None], Search[Any]]  # it takes a puzzle, a budget and a solver's name
PuzzleWriter = Callable[[Iterator[Puzzle]], object]

loaded: dict[str, "Kind"] = {}  # every kind that has been made in this process, by name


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


_explain_by_clues = Lazy("gridproof.core.clues.explaining:explain")
_repair_by_clues = Lazy("gridproof.core.clues.repairing:repair")


class Kind:
    """Makes a kind of puzzle known: its `model`, and an encoder for SAT or for CP-SAT, or both.

    An encoder is called with the puzzle. If the model seeks the shortest solution, `sat` is also given the
    most steps that a solution may take.

    That is enough to solve, check, count and prove. A subclass declares what more its kind can do, by setting
    the attributes and overriding the methods below. The built-in kinds are such subclasses.
    """

    own_engines: ClassVar[Mapping[str, Engine]] = {}  # by name; `auto` takes the first
    kernel_engines: ClassVar[frozenset[str]] = frozenset()  # those of them that need the C++ kernel
    # The engine that cross-checks each engine. By default it is the first of `engines` with another name.
    second_opinions: ClassVar[Mapping[str, str]] = {}
    options: ClassVar[frozenset[str]] = frozenset(["ambiguity"])  # those of KIND_OPTIONS that it takes
    generator_options: ClassVar[frozenset[str]] = frozenset()  # the keywords of `generate` and `census`

    def __init__(
        self,
        model: type[Puzzle],
        *,
        sat: "Callable[..., Encoding] | None" = None,
        cpsat: "Callable[..., CpSatEncoding] | None" = None,
    ) -> None:
        is_a_model = isinstance(model, type) and issubclass(model, Puzzle)
        name = vars(model).get("kind") if is_a_model else None
        if not isinstance(name, str) or not re.fullmatch("[a-z][-_a-z0-9]*", name):
            raise TypeError("a model is a subclass of Puzzle with its own `kind`, a name in lower case")
        if name in BUILT_IN and (model is not BUILT_IN[name] or type(self) is Kind):
            raise ValueError(f"the kind {name!r} is built in, so give yours another name")
        if not (sat or cpsat):
            raise TypeError("a kind needs an encoder: give sat=, cpsat= or both")
        self.name = name
        self.model = model
        self.sat = sat
        self.cpsat = cpsat
        self.engines = {
            name: engine
            for name, engine in self.own_engines.items()
            if HAS_KERNEL or name not in self.kernel_engines
        }
        if sat:
            self.engines.setdefault("sat", Lazy("gridproof.core.sat_search:SatSearch"))
        if cpsat:
            self.engines.setdefault("cpsat", Lazy("gridproof.core.cpsat_search:CpSatSearch"))
        self._register()
        if name not in BUILT_IN:
            worker_set_up[name] = self._register

    def _register(self) -> None:
        loaded[self.name] = self
        self.model._kind = self  # type: ignore[attr-defined]  # so that the kind travels with its puzzles

    def __repr__(self) -> str:
        return f"Kind({self.model.__name__})"

    # Showing

    @property
    def title(self) -> str:
        """What a message calls one puzzle of this kind."""
        return f"a {self.name} puzzle"

    def view(self) -> View | None:
        """Return how people see this kind. None means the view of the kind it extends, or the plain one."""
        return None

    # Deciding

    def first_engine(self, engine: str) -> str:
        """Return the name of the engine that runs when `engine` is asked for, which may be "auto"."""
        return next(iter(self.engines)) if engine == "auto" else engine

    def second_opinion(self, engine: str) -> str | None:
        """Return the name of the engine that cross-checks `engine`, or None if there is no other."""
        if engine in self.second_opinions:
            return self.second_opinions[engine]
        return next((other for other in self.engines if other != engine), None)

    def add_grade_and_ambiguity(
        self, puzzle: Any, question: Question, result: Result, budget: Budget
    ) -> Result:
        """Add to a result what the options `grade` and `ambiguity` ask for."""
        if not question.ambiguity or "ambiguity" not in self.options:
            return result
        if result.verdict is Verdict.UNIQUE:  # no cell is in doubt
            return result.replace(ambiguous=result.solutions[0])
        if result.verdict is not Verdict.MULTIPLE:
            return result
        try:
            return result.replace(ambiguous=self.ambiguous_places(puzzle, question, result, budget))
        except Stopped as stop:
            return result.left_unfinished("ambiguity", "it is ambiguous, in cells not all known", stop)

    def ambiguous_places(self, puzzle: Any, question: Question, result: Result, budget: Budget) -> Solution:
        """Return the field `ambiguous` for a result that has several solutions."""
        from gridproof.core.ambiguity import ambiguous_places
        from gridproof.core.sampling import CpSatSampler, Sampler, SatSampler

        engine = self.first_engine(question.engine)
        length = len(result.solutions[0]) if puzzle.seeks_shortest else None
        sampler: Sampler
        if engine == "cpsat" or not self.sat:
            sampler = CpSatSampler(self.exported_model(puzzle), length, budget)
        else:
            sampler = SatSampler(self.exported_clauses(puzzle, length), budget)
        with closing(self.engines[engine](puzzle, budget, question.solver)) as search:
            return ambiguous_places(result.solutions, search, sampler, budget)

    def canonical_form(self, puzzle: Any) -> object:
        """Return a value whose `repr` is the same for two puzzles exactly if they count as duplicates."""
        return puzzle_id(puzzle)

    # Proving and exporting

    @property
    def can_prove(self) -> bool:
        """Whether `evidence` may be called."""
        return self.sat is not None

    def evidence(self, puzzle: Any, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        """Find the evidence for a claim. With `compact`, prefer the smallest evidence."""
        from gridproof.core.evidence import from_clauses

        assert self.sat
        return from_clauses(claim, self.sat, compact, budget)

    def exported_clauses(self, puzzle: Any, steps: int | None) -> "Encoding":
        """Return the formula that `convert` writes. Each solution satisfies it.

        `steps` is the most steps that a solution may take, if the puzzle seeks the shortest.
        """
        if self.sat is None:
            raise PuzzleError(f"the format cnf cannot hold {self.title}")
        return self.sat(puzzle, steps) if puzzle.seeks_shortest else self.sat(puzzle)

    def exported_model(self, puzzle: Any) -> "CpSatEncoding":
        """Return the CP-SAT model that `convert` writes."""
        if self.cpsat is None:
            raise PuzzleError(f"the format cpsat cannot hold {self.title}")
        return self.cpsat(puzzle)

    # The tools for authors

    def explain(self, puzzle: Any, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        """Solve step by step, from a player's `progress` if there is any. With `hint`, take only one step."""
        return cast("Explanation", _explain_by_clues(puzzle, progress, hint, budget))

    def repair(self, puzzle: Any, grade: str, givens: bool, exact: bool, budget: Budget) -> "Repair":
        """Make a puzzle unique and at most as hard as `grade`, or find why it is impossible.

        With `givens`, reveal cells of the solution to the player, and leave the picture as it is. With
        `exact`, search on until the repair is proved smallest or the budget runs out.
        By default, clues are added and the solution stays as it is, whatever `givens` says.
        """
        if grade != "search" or exact:
            raise PuzzleError("grade and exact apply only to a nonogram that has all its clues in full")
        return cast("Repair", _repair_by_clues(puzzle, budget))

    def generate(self, rng: "Random", unique: bool, budget: Budget, **options: Any) -> "Generated":
        """Make a puzzle, the same for the same state of `rng`. `options` are among `generator_options`.

        `unique` asks for a click puzzle that has a single shortest solution.
        """
        raise PuzzleError(
            f"{self.title} is generated --from a source, such as an empty board, "
            "if its kind has the methods clues(), without() and with_all_clues()"
        )

    def number_of_levels(self, budget: Budget, **options: Any) -> int | None:
        """Return how many distinct puzzles `generate` can make with these options.

        A level here is one puzzle, and not a degree of difficulty. Return None if the number is not cheap to
        compute.
        """
        return None

    def number_of_orientations(self, puzzle: Any) -> int:
        """Return how many of the puzzles that `number_of_levels` counts are this one, turned or mirrored."""
        return 1

    def census(self, budget: Budget, write: PuzzleWriter | None = None, **options: Any) -> "Census":
        """Count the positions of a board by the clicks that they take. `write` is given all the hardest."""
        raise PuzzleError(f"{self.title} has no census")

    def worst_position(self, budget: Budget, **options: Any) -> "WorstPosition":
        """Find the most clicks that any position of a board needs, without counting the positions."""
        raise PuzzleError(f"the worst position is found only for Lights Out, and not for {self.title}")
