"""`generate`: make puzzles, all different. `census`: count the positions that a click board has."""

import os
import random
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Job, Task
from gridproof.commands.limited import run_limited
from gridproof.core.decide import decide
from gridproof.core.faults import stop_for
from gridproof.core.kind import PuzzleWriter
from gridproof.core.outcomes import Census, Generated, WorstPosition
from gridproof.core.question import Question
from gridproof.core.registry import kind_named
from gridproof.core.result import FAULT, InternalFault, Result, Undecided, Verdict, undecided
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.sources import SourceReader, files_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.user_input import check_size
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Limits
from gridproof.system.watchdog import restart_limits, within_limits
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".ppm", ".pgm", ".pbm")
# The search for one more puzzle ends after 30 + 20 n repeats in a row, where n have been found, counting
# their mirror images. If all puzzles are equally likely, the chance of missing one is then below 1 in 10^8.
_FEWEST_REPEATS = 30
_REPEATS_FOR_EACH_FOUND = 20

Size = tuple[int, int]  # a nonogram's width and height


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
            raise UsageError(f"the option {min(given)} is not for a puzzle that is made from a source")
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

    @property
    def has_rising_sizes(self) -> bool:
        """Whether `size` is a range, (smallest, largest), and not one size."""
        size = self.options.get("size")
        return isinstance(size, tuple | list) and any(isinstance(end, tuple | list) for end in size)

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
    kind: str,
    options: Mapping[str, object],
    worst: bool,
    write: PuzzleWriter | None,
    limits: Limits,
    report: Callable[[str], None] | None,
) -> Census | WorstPosition:
    """Count the positions of a board by the clicks that they take. Raise Undecided at a limit.

    With `worst`, find only one that takes the most, and give bounds at a limit. `write` is given all the
    hardest positions that are found.
    """
    given = _given_options(kind, options)
    if not worst:
        return run_limited(partial(kind_named(kind).census, write=write, **given), limits, report)
    outcome = run_limited(partial(kind_named(kind).worst_position, **given), limits, report)
    if write:
        restart_limits()  # the search may have used them up
        write(iter(outcome.hardest))
    return outcome


def _given_options(kind: str, options: Mapping[str, object]) -> dict[str, Any]:
    """Return the options that are not None or False. Raise UsageError for one that the kind does not take."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    if foreign := given.keys() - kind_named(kind).generator_options:
        raise UsageError(f"the option {min(foreign)} is not for {kind_named(kind).title}")
    return given


class Pack:
    """Generated puzzles, to iterate over once.

    They come from successive seeds, and a seed that gives a duplicate of an earlier puzzle, such as its
    mirror image, is passed over. If the iteration gives fewer puzzles than were asked for, `failures` then
    says why.
    """

    def __init__(self, recipe: Recipe, count: int | None, runner: Runner, order: str | None = None) -> None:
        """A `count` of None asks for one puzzle, or for one for each image, size or number of clicks.

        With the `order` "difficulty", all the puzzles are made before the easiest is yielded.
        """
        if count is not None and count < 1:
            raise UsageError(f"count must be at least 1, not {count!r}")
        if order not in (None, "difficulty"):
            raise UsageError(f'the order can only be "difficulty", not {order!r}')
        self._kind = kind_named(recipe.kind)
        if order and not ("grade" in self._kind.options or self._kind.model.seeks_shortest):
            raise UsageError(f"{self._kind.title} has no measure of difficulty to be ordered by")
        self._recipe = recipe
        self._count = count
        self._order = order
        self._canonical_forms: set[str] = set()  # of the puzzles so far
        self._runner = runner
        self._next_seed = recipe.seed
        self.failures: list[Result] = []
        self.files_skipped: dict[str, str] = {}  # each with the reason

    @property
    def is_a_list(self) -> bool:
        """Whether the user has asked for a list of puzzles, even if it turns out to have only one."""
        recipe = self._recipe
        return bool(self._count or recipe.image_folder or recipe.has_rising_clicks or recipe.has_rising_sizes)

    def __iter__(self) -> Iterator[Generated]:
        made = self._as_they_are_made()
        return iter(sorted(made, key=_difficulty)) if self._order else made

    def _as_they_are_made(self) -> Iterator[Generated]:
        recipe = self._recipe
        if recipe.has_rising_sizes:
            if "image" in recipe.options:
                raise UsageError("a puzzle that is made from an image takes one size, and not a range")
            return self._rising("size", _sizes_between(*recipe.options["size"]))
        if recipe.has_rising_clicks:
            return self._rising("clicks", _minima_between(*recipe.options["clicks"]))
        if folder := recipe.image_folder:
            return self._one_for_each_image(folder)
        return self._different(recipe, self._count or 1)  # one puzzle by default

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

    def _rising(self, option: str, values: Sequence[object]) -> Iterator[Generated]:
        """Yield puzzles for which `option` rises evenly through `values`.

        If a value has too few puzzles, the next gets more. The messages call a puzzle a level.
        """
        count = self._count or len(values)
        last_step = len(values) - 1
        # How many puzzles are wanted at each step, which is an index of `values`.
        wanted = Counter(round(index * last_step / max(1, count - 1)) for index in range(count))
        made_in_all = 0
        while wanted:
            step = min(wanted)
            wanted_here = wanted.pop(step)
            earlier_failures = len(self.failures)
            made_here = 0
            recipe = self._recipe.with_options(**{option: values[step]})
            for generated in self._different(recipe, wanted_here):
                made_here += 1
                yield generated
            made_in_all += made_here
            if made_here == 0:
                # A failure has a `cause` if the search gave up, and has none if the request is impossible.
                gave_up = bool(self.failures[-1].cause)
                # If no puzzle takes so many clicks, no puzzle takes more. But a search that gave up here may
                # succeed on a larger grid or, if it is for a unique puzzle, with more clicks.
                if not (gave_up and (option == "size" or recipe.unique)):
                    break
            if made_here < wanted_here and step < last_step:
                wanted[step + 1] += wanted_here - made_here
                del self.failures[earlier_failures:]
        if 0 < made_in_all < count:
            last = self.failures.pop()
            reason = f"{made_in_all:,} of {count:,} levels were made: {last.reason}"
            self.failures.append(last.replace(reason=reason))

    def _different(self, recipe: Recipe, wanted: int) -> Iterator[Generated]:
        """Yield up to `wanted` different puzzles, from the next seeds."""
        found = 0
        orientations = 0  # of the puzzles found, counting their rotations and mirror images
        repeats = 0  # how many seeds in a row have given a duplicate
        while found < wanted:
            # Try a seed for each missing puzzle. A run of repeats makes the batch larger, so that the last
            # few puzzles are not sought one seed at a time.
            seeds = range(self._next_seed, self._next_seed + max(wanted - found, repeats))
            with closing(self._outcomes(recipe._replace(seed=seed) for seed in seeds)) as outcomes:
                for outcome in outcomes:
                    self._next_seed += 1
                    if isinstance(outcome, Result):
                        self.failures.append(outcome)
                        wanted = wanted - 1 if found else 0  # if the first fails, give up on the rest
                    elif self._add_if_new(outcome.puzzle):
                        found += 1
                        orientations += self._kind.number_of_orientations(outcome.puzzle)
                        repeats = 0
                        yield outcome
                    else:
                        repeats += 1
                        if repeats > _FEWEST_REPEATS + _REPEATS_FOR_EACH_FOUND * orientations:
                            self.failures.append(_why_no_more(recipe, found, orientations))
                            return
                    if found >= wanted:
                        return

    def _add_if_new(self, puzzle: Puzzle) -> bool:
        """Remember a puzzle, and tell whether it is no duplicate of an earlier one."""
        form = repr(self._kind.canonical_form(puzzle))
        is_new = form not in self._canonical_forms
        self._canonical_forms.add(form)
        return is_new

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


def _minima_between(fewest: int, most: int) -> range:
    if not 1 <= fewest <= most <= sys.maxsize:
        raise UsageError(f"clicks must rise from at least 1, and not go from {fewest} to {most}")
    return range(fewest, most + 1)


def _sizes_between(smallest: int | Size, largest: int | Size) -> list[Size]:
    """List sizes that rise evenly, each with a side that is one longer than before. A number is a square."""
    width, height = (smallest, smallest) if isinstance(smallest, int) else smallest
    last_width, last_height = (largest, largest) if isinstance(largest, int) else largest
    if not (1 <= width <= last_width and 1 <= height <= last_height):
        raise UsageError(f"sizes must rise, and not go from {width}x{height} to {last_width}x{last_height}")
    check_size(last_width, last_height)
    more_width, more_height = last_width - width, last_height - height
    steps = max(more_width, more_height)
    shares = [step / max(1, steps) for step in range(steps + 1)]
    return [(width + round(share * more_width), height + round(share * more_height)) for share in shares]


def _difficulty(generated: Generated) -> float:
    """Return a puzzle's fewest clicks, or a nonogram's score. The generator has decided it once already."""
    puzzle = generated.puzzle
    question = Question("solve", most=1) if puzzle.seeks_shortest else Question("check", grade=True)
    result = decide(puzzle, question, Budget())
    measure = result.difficulty["score"] if result.difficulty else result.clicks
    return inf if measure is None else measure


def _why_no_more(recipe: Recipe, found: int, orientations: int) -> Result:
    """Say that only so many puzzles were found; or, if the kind can tell, that there are no more.

    `orientations` is their number if rotations and mirror images count too.
    """
    which = plural(found, "different puzzle")
    if "clicks" in recipe.options:
        verb = "takes" if found == 1 else "take"
        which += f" that {verb} {plural(recipe.options['clicks'], 'click')}"
    apart = ", apart from rotations and mirror images" if orientations > found else ""
    kind = kind_named(recipe.kind)
    if "source" not in recipe.options and kind.number_of_levels(Budget(), **recipe.options) == orientations:
        return Result(reason=f"there {'is' if found == 1 else 'are'} only {which}{apart}")
    return Result(reason=f"only {which} could be found{apart}", cause=Cause.ENGINE)
