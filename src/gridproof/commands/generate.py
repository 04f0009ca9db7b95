"""`generate`: make puzzles, all different. `census`: count the positions that a click board has."""

import os
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Job, Task
from gridproof.commands.limited import run_limited
from gridproof.core.faults import stop_for
from gridproof.core.outcomes import Census, Generated
from gridproof.core.registry import kind_named
from gridproof.core.result import FAULT, InternalFault, Result, Undecided, Verdict, undecided
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.sources import SourceReader, files_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Limits
from gridproof.system.watchdog import within_limits
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".ppm", ".pgm", ".pbm")
# The search for one more puzzle ends after 30 + 20 n repeats in a row, where n have been found. If all
# puzzles are equally likely, the chance that one has been missed is then below 1 in 10^8.
_FEWEST_REPEATS = 30
_REPEATS_FOR_EACH_FOUND = 20


class Recipe(NamedTuple):
    """All that determines a generated puzzle."""

    kind: str
    options: Mapping[str, Any]  # among the kind's `generator_options`; or only `source`, a puzzle
    unique: bool  # whether a click puzzle must have a single shortest solution
    seed: int

    @classmethod
    def of(
        cls, kind: str, options: Mapping[str, object], unique: bool, seed: int | None, limits: Limits
    ) -> "Recipe":
        """Make a recipe of the user's arguments. Without a seed, take a random one."""
        seed = random.randrange(10**6) if seed is None else seed
        options = dict(options)
        source = options.pop("source", None)
        if source is None and "image" not in kind_named(kind).generator_options:  # `--from` is then a source
            source = options.pop("image", None)
        given = _given_options(kind, options)
        if source is None:
            return cls(kind, given, unique, seed)
        if given:
            raise UsageError(f"a puzzle that is made from a source takes no {min(given)}")
        return cls(kind, {"source": _source_puzzle(kind, source, limits)}, unique, seed)

    @property
    def image_path(self) -> str | None:
        """The path of the image or of a folder of images; None if no image is given as a path."""
        image = self.options.get("image")
        return os.fspath(image) if isinstance(image, str | os.PathLike) else None

    @property
    def image_folder(self) -> str | None:
        path = self.image_path
        return path if path and os.path.isdir(path) else None

    @property
    def has_rising_clicks(self) -> bool:
        """Whether `clicks` is a range, (fewest, most), and not one number."""
        return isinstance(self.options.get("clicks"), tuple | list)

    def with_options(self, **changes: object) -> "Recipe":
        return self._replace(options={**self.options, **changes})

    def make(self, budget: Budget) -> Generated:
        """Make the puzzle, and name it after its image or its seed."""
        name, options = f"Seed {self.seed}", self.options
        if self.image_path is not None:
            image = Path(self.image_path)
            name, options = image.stem, {**options, "image": image.read_bytes()}
        rng = random.Random(self.seed)
        if "source" in options:
            from gridproof.core.clues.generating import generate

            generated = generate(options["source"], rng, budget)
        else:
            generated = kind_named(self.kind).generate(rng, self.unique, budget, **options)
        return generated._replace(puzzle=generated.puzzle.replace(name=name))


def _source_puzzle(kind: str, source: Any, limits: Limits) -> Puzzle:
    """Return the one puzzle of a source, which must be of this kind."""
    if not isinstance(source, Puzzle):
        first, *more = islice(SourceReader(limits=limits).read(os.fspath(source)), 2)
        if isinstance(first.puzzle, ReadingStopped):
            raise Undecided(f"{first.source}: {first.puzzle}", cause=first.puzzle.cause)
        if isinstance(first.puzzle, PuzzleError):
            raise PuzzleError(f"{first.source}: {first.puzzle}")
        if more:
            raise UsageError(f"{first.source}: there is more than one puzzle, and generate takes one")
        source = first.puzzle
    if source.kind != kind:
        raise UsageError(f"the source is a {source.kind} puzzle, and not {kind_named(kind).title}")
    return cast(Puzzle, source)


def take_census(
    kind: str, options: Mapping[str, object], limits: Limits, report: Callable[[str], None] | None
) -> Census:
    """Count the positions of a board by the clicks that they take. Raise Undecided at a limit."""
    given = _given_options(kind, options)
    return run_limited(partial(kind_named(kind).census, **given), limits, report)


def _given_options(kind: str, options: Mapping[str, object]) -> dict[str, Any]:
    """Return the options that are not None or False. Raise UsageError for one that the kind does not take."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    if foreign := given.keys() - kind_named(kind).generator_options:
        raise UsageError(f"a {kind} puzzle takes no {min(foreign)}")
    return given


class Pack:
    """Generated puzzles, to iterate over once.

    They come from successive seeds, and a seed that repeats an earlier puzzle is passed over. If the
    iteration gives fewer puzzles than were asked for, `failures` then says why.
    """

    def __init__(self, recipe: Recipe, count: int | None, runner: Runner) -> None:
        """A `count` of None asks for one puzzle, or for one for each image or each number of clicks."""
        if count is not None and count < 1:
            raise UsageError(f"count must be at least 1, not {count!r}")
        self._recipe = recipe
        self._count = count
        self._runner = runner
        self._next_seed = recipe.seed
        self.failures: list[Result] = []
        self.files_skipped: dict[str, str] = {}  # each with the reason

    @property
    def is_a_list(self) -> bool:
        """Whether the user has asked for a list of puzzles, even if it turns out to have only one."""
        return bool(self._count or self._recipe.image_folder or self._recipe.has_rising_clicks)

    def __iter__(self) -> Iterator[Generated]:
        if folder := self._recipe.image_folder:
            return self._one_for_each_image(folder)
        if self._recipe.has_rising_clicks:
            return self._rising(*self._recipe.options["clicks"])
        return self._different(self._recipe, self._count or 1)  # one puzzle by default

    def _one_for_each_image(self, folder: str) -> Iterator[Generated]:
        if (self._count or 1) > 1:
            raise UsageError("a folder gives one puzzle for each image, so it takes no count")
        recipes = []
        for path in files_of(folder):
            if path.lower().endswith(_IMAGES):
                recipes.append(self._recipe.with_options(image=path))
            else:
                self.files_skipped[path] = "it is not an image"
        if not recipes:
            raise PuzzleError(f"{folder}: the folder holds no images")
        for outcome in self._outcomes(recipes):
            if isinstance(outcome, Generated):
                yield outcome
            else:
                self.failures.append(outcome)

    def _rising(self, fewest: int, most: int) -> Iterator[Generated]:
        """Yield puzzles whose minima rise evenly. If a minimum has too few puzzles, the next gets more.

        A puzzle's minimum is the fewest clicks that solve it. The messages call a puzzle a level.
        """
        if not 1 <= fewest <= most:
            raise UsageError(f"clicks must rise from at least 1, and not go from {fewest} to {most}")
        count = self._count or most - fewest + 1
        minima = (fewest + round(index * (most - fewest) / max(1, count - 1)) for index in range(count))
        wanted = Counter(minima)  # how many puzzles are to have each minimum
        made_in_all = 0
        while wanted:
            clicks = min(wanted)
            wanted_here = wanted.pop(clicks)
            earlier_failures = len(self.failures)
            made_here = 0
            for generated in self._different(self._recipe.with_options(clicks=clicks), wanted_here):
                made_here += 1
                yield generated
            made_in_all += made_here
            if made_here == 0:
                # A failure has a `cause` if the search gave up, and has none if the request is impossible.
                gave_up = bool(self.failures[-1].cause)
                # If no puzzle takes so many clicks, no puzzle takes more. But a search for a unique puzzle
                # that gave up here may succeed with more clicks.
                if not (self._recipe.unique and gave_up):
                    break
            if made_here < wanted_here and clicks < most:
                wanted[clicks + 1] += wanted_here - made_here
                del self.failures[earlier_failures:]
        if 0 < made_in_all < count:
            last = self.failures.pop()
            reason = f"{made_in_all:,} of {count:,} levels were made: {last.reason}"
            self.failures.append(last.replace(reason=reason))

    def _different(self, recipe: Recipe, wanted: int) -> Iterator[Generated]:
        """Yield up to `wanted` different puzzles, from the next seeds."""
        found: set[str] = set()  # their ids
        repeats = 0  # how many seeds in a row have given a puzzle that was found before
        while len(found) < wanted:
            # Try a seed for each missing puzzle. A run of repeats makes the batch larger, so that the last
            # few puzzles are not sought one seed at a time.
            seeds = range(self._next_seed, self._next_seed + max(wanted - len(found), repeats))
            with closing(self._outcomes(recipe._replace(seed=seed) for seed in seeds)) as outcomes:
                for outcome in outcomes:
                    self._next_seed += 1
                    if isinstance(outcome, Result):
                        self.failures.append(outcome)
                        wanted = wanted - 1 if found else 0  # if the first fails, give up on the rest
                    elif (its_id := puzzle_id(outcome.puzzle)) not in found:
                        found.add(its_id)
                        repeats = 0
                        yield outcome
                    else:
                        repeats += 1
                        if repeats > _FEWEST_REPEATS + _REPEATS_FOR_EACH_FOUND * len(found):
                            self.failures.append(_why_no_more(recipe, len(found)))
                            return
                    if len(found) >= wanted:
                        return

    def _outcomes(self, recipes: Iterable[Recipe]) -> Generator[Generated | Result, None, None]:
        """Run the recipes as a batch. An internal fault ends the batch, and a limit does not."""
        jobs = (Job[Recipe, Generated | Result](number, recipe) for number, recipe in enumerate(recipes))
        with closing(self._runner.run(_Generating(), jobs)) as batch:
            for _, outcome in batch:
                if isinstance(outcome, Result) and outcome.cause is Cause.FAULT:
                    raise InternalFault(str(outcome.reason).removeprefix(f"{FAULT}: "))
                yield outcome


class _Generating(Task[Recipe, Generated | Result]):
    """The outcome is a puzzle, or a result that says why there is none."""

    def run(self, recipe: Recipe, budget: Budget) -> Generated:
        return within_limits(partial(recipe.make, budget), budget.limits, budget)

    def failed(self, recipe: Recipe, error: Exception, seconds: float) -> Result:
        if isinstance(error, OSError):
            result = Result(verdict=Verdict.INVALID, reason=f"cannot be read: {error.strerror}")
        elif isinstance(error, PuzzleError | UsageError):
            result = Result(verdict=Verdict.INVALID, reason=str(error))
        else:
            result = undecided(stop_for(error, recipe.options.get("source")))
        return result.replace(source=recipe.image_path)


def _why_no_more(recipe: Recipe, found: int) -> Result:
    """Say that only so many puzzles were found; or, if the kind can tell, that there are no more."""
    which = plural(found, "different puzzle")
    if "clicks" in recipe.options:
        verb = "takes" if found == 1 else "take"
        which += f" that {verb} {plural(recipe.options['clicks'], 'click')}"
    kind = kind_named(recipe.kind)
    if "source" not in recipe.options and kind.number_of_levels(Budget(), **recipe.options) == found:
        return Result(reason=f"there {'is' if found == 1 else 'are'} only {which}")
    return Result(reason=f"only {which} could be found", cause=Cause.ENGINE)
