"""Making many puzzles, all different, on the batch runner."""

import os
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.batch.jobs import Done, Job, attachment_of
from gridproof.batch.runner import in_order
from gridproof.core.budget import Budget
from gridproof.core.kind import BUILT_IN
from gridproof.core.outcomes import Generated
from gridproof.core.question import Question
from gridproof.core.registry import kind_named
from gridproof.core.result import Cause, InternalFault, Result, Verdict
from gridproof.formats.sources import files_of
from gridproof.models.puzzle import puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".ppm", ".pgm", ".pbm")
# The search for another puzzle ends after so many repeats in a row. If all puzzles are equally likely,
# the chance that one has been missed is then below 1 in 10^8.
_REPEATS_FOR_EACH_FOUND, _FEWEST_REPEATS = 20, 30


def wishes_for(kind: str, **given: object) -> dict[str, Any]:
    if kind not in BUILT_IN:
        raise ValueError(f"the kind must be {', '.join(BUILT_IN[:-1])} or {BUILT_IN[-1]}, not {kind!r}")
    wishes = {name: value for name, value in given.items() if value is not None and value is not False}
    if foreign := wishes.keys() - kind_named(kind).wishes:
        raise ValueError(f"a {kind} puzzle takes no {min(foreign)}")
    return wishes


def made(kind: str, unique: bool, wishes: dict[str, Any], seed: int, budget: Budget) -> Generated:
    name, image = f"Seed {seed}", wishes.get("image")
    if isinstance(image, str | os.PathLike):
        name, wishes = Path(image).stem, wishes | {"image": Path(image).read_bytes()}
    generated = kind_named(kind).generate(random.Random(seed), unique, budget, **wishes)
    return generated._replace(puzzle=generated.puzzle.replace(name=name))


def _task(make: Callable[[Budget], Generated], puzzle: None, budget: Budget) -> tuple[Verdict, Generated]:
    try:
        return Verdict.SOLVED, make(budget)
    except OSError as error:
        raise PuzzleError(f"cannot be read: {error.strerror}") from None


class Pack:
    """The puzzles come from successive seeds, and a seed that repeats an earlier puzzle is passed over.

    Once they have all come, `troubles` says why there are fewer than were asked for, if there are.
    """

    def __init__(
        self,
        kind: str,
        unique: bool,
        wishes: dict[str, Any],
        seed: int,
        count: int | None,
        question: Question,
        progress: Callable[[list[Done]], None] = lambda arrived: None,
    ) -> None:
        self._kind, self._unique, self._wishes, self._seed = kind, unique, wishes, seed
        self._count, self._question, self._progress = count, question, progress
        self.troubles: list[Result] = []
        self.files_skipped: dict[str, str] = {}
        if count is not None and count < 1:
            raise ValueError(f"count must be at least 1, not {count!r}")

    @property
    def is_many(self) -> bool:
        return bool(self._count or self._folder or isinstance(self._wishes.get("clicks"), tuple | list))

    @property
    def _folder(self) -> str | None:
        return path if (path := _path_in(self._wishes)) and os.path.isdir(path) else None

    def __iter__(self) -> Iterator[Generated]:
        if self._folder:
            return self._of_images(self._folder)
        clicks = self._wishes.get("clicks")
        return (
            self._rising(*clicks)
            if isinstance(clicks, tuple | list)
            else self._different(self._wishes, self._count or 1)
        )

    def _of_images(self, folder: str) -> Iterator[Generated]:
        if (self._count or 1) > 1:
            raise ValueError("a folder gives one puzzle for each image, so it takes no count")
        paths = {path: path.lower().endswith(_IMAGES) for path in files_of(folder)}
        self.files_skipped = {path: "it is not an image" for path, is_image in paths.items() if not is_image}
        if not any(paths.values()):
            raise PuzzleError(f"{folder}: the folder holds no images")
        for result in self._results(
            [(self._wishes | {"image": path}, self._seed) for path in filter(paths.get, paths)]
        ):
            if generated := attachment_of(result):
                yield generated
            else:
                self.troubles.append(result)

    def _rising(self, fewest: int, most: int) -> Iterator[Generated]:
        """What one minimum has too few levels for, the next makes up."""
        if not 1 <= fewest <= most:
            raise ValueError(f"clicks must rise from at least 1, and not go from {fewest} to {most}")
        count = self._count or most - fewest + 1
        pars = Counter(fewest + round(level * (most - fewest) / max(1, count - 1)) for level in range(count))
        given = 0
        while pars:
            clicks = min(pars)
            owed, earlier_troubles = pars.pop(clicks), len(self.troubles)
            wanted = owed
            for generated in self._different(self._wishes | {"clicks": clicks}, wanted):
                owed, given = owed - 1, given + 1
                yield generated
            if owed == wanted and not (self._unique and self.troubles[-1].cause):
                break  # a higher minimum is no easier to reach
            if owed and clicks < most:
                pars[clicks + 1] += owed
                del self.troubles[earlier_troubles:]
        if 0 < given < count:
            last = self.troubles.pop()
            self.troubles.append(
                last.replace(reason=f"{given:,} of {count:,} levels were made: {last.reason}")
            )

    def _different(self, wishes: dict[str, Any], wanted: int) -> Iterator[Generated]:
        found, repeats = set[str](), 0
        while len(found) < wanted:
            seeds = range(self._seed, self._seed + max(wanted - len(found), repeats))
            with closing(self._results((wishes, seed) for seed in seeds)) as results:
                for result in results:
                    self._seed += 1
                    if not (generated := attachment_of(result)):
                        self.troubles.append(result)
                        wanted = wanted - 1 if found else 0  # if the first fails, so will the others
                    elif (its_id := puzzle_id(generated.puzzle)) not in found:
                        repeats = 0
                        found.add(its_id)
                        yield generated
                    elif (repeats := repeats + 1) > _FEWEST_REPEATS + _REPEATS_FOR_EACH_FOUND * len(found):
                        self.troubles.append(self._no_more(wishes, wanted := len(found)))
                    if len(found) >= wanted:
                        return

    def _no_more(self, wishes: dict[str, Any], found: int) -> Result:
        which = plural(found, "different puzzle")
        which += (
            f" that take{'s' * (found == 1)} {plural(wishes['clicks'], 'click')}"
            if "clicks" in wishes
            else ""
        )
        if kind_named(self._kind).number_of_levels(Budget(), **wishes) == found:
            return Result(reason=f"there {'is' if found == 1 else 'are'} only {which}")
        return Result(reason=f"only {which} could be found", cause=Cause.ENGINE)

    def _results(self, orders: Iterable[tuple[dict[str, Any], int]]) -> Generator[Result, None, None]:
        jobs = (
            Job(
                number,
                _path_in(wishes),
                1,
                None,
                task=partial(_task, partial(made, self._kind, self._unique, wishes, seed)),
            )
            for number, (wishes, seed) in enumerate(orders)
        )
        with closing(in_order(jobs, self._question, progress=self._progress)) as done:
            for _, result in done:
                if result.cause is Cause.FAULT:
                    raise InternalFault(str(result.reason).partition(": ")[2])
                yield result


def _path_in(wishes: dict[str, Any]) -> str | None:
    image = wishes.get("image")
    return os.fspath(image) if isinstance(image, str | os.PathLike) else None
