"""Repairing a whole collection on the batch runner, and writing its copy."""

import gzip
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.api.files import save
from gridproof.batch.jobs import Done, Job, attachment_of, jobs_for
from gridproof.batch.runner import in_order
from gridproof.core.budget import Budget
from gridproof.core.decide import decide
from gridproof.core.outcomes import Repair
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Result, Verdict
from gridproof.core.standards import expectation_of
from gridproof.formats.catalogue import WRITABLE, Format, by_extension, named
from gridproof.formats.fitting import what_is_lacking
from gridproof.formats.sources import Entry, Listener
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.proofs.folders import require_free
from gridproof.writing.drafts import draft_of, resolved


class Mended(NamedTuple):
    job: Job
    result: Result  # where the puzzle came from, with the repair's verdict and reason
    repair: Repair

    @property
    def copy(self) -> Puzzle | None:
        """The cure of an impossible puzzle is a guess, so that is left as it is."""
        if self.repair.changes and self.repair.puzzle:
            return self.repair.puzzle
        return self.job.puzzle if isinstance(self.job.puzzle, Puzzle) else None


def each_repaired(
    entries: Iterable[Entry],
    grade: str,
    givens: bool,
    exact: bool,
    question: Question,
    progress: Callable[[list[Done]], None] = lambda arrived: None,
) -> Iterator[Mended]:
    task = partial(_repaired, grade, givens, exact)
    jobs = (job._replace(task=task) for job in jobs_for(entries, question))
    with closing(in_order(jobs, question, progress=progress)) as done:
        for job, result in done:
            repair = attachment_of(result) or Repair(result.verdict, result.reason)
            yield Mended(job, result.replace(reason=repair.reason), repair)


def _repaired(grade: str, givens: bool, exact: bool, puzzle: Any, budget: Budget) -> tuple[Verdict, Repair]:
    kind = kind_of(puzzle)
    require = grade if grade != "search" and "require" in kind.options else None
    result = decide(puzzle, Question("check", require=require, expect=True), budget)
    if result.unmet and not _is_meant_to_be_unique(puzzle):
        repair = Repair(Verdict.WRONG, f"it is left as it is, and falls short: {'; '.join(result.unmet)}")
    elif result.unmet == () or (result.verdict is Verdict.UNIQUE and not require):
        repair = Repair(result.verdict, None, puzzle, proved_smallest=True, lower_bound=0)
    elif result.verdict is Verdict.UNDECIDED:
        repair = Repair(result.verdict, result.reason)
    else:
        try:
            repair = kind.repair(puzzle, grade, givens, exact, budget)
        except PuzzleError as error:  # it is not of a sort that can be repaired
            repair = Repair(result.verdict, str(error))
    if repair.puzzle and repair.changes and "expect" in puzzle.notes:  # which it now meets
        repair = repair._replace(puzzle=repair.puzzle.with_notes({"expect": puzzle.notes["expect"]}))
    return repair.verdict, repair


def _is_meant_to_be_unique(puzzle: Puzzle) -> bool:
    if puzzle.seeks_shortest:
        return False
    expected = expectation_of(puzzle)
    return expected.get("count", 1) == 1 and expected.get("verdict") not in (Verdict.MULTIPLE, Verdict.NONE)


def is_for_a_folder(output: str, format_name: str | None) -> bool:
    return resolved(output).is_dir() or not (format_name or by_extension(output, WRITABLE))


def write_copy(
    mended: Iterable[Mended], sources: list[str], listener: Listener, output: str, format_name: str | None
) -> list[str]:
    """One file with all the puzzles, or a folder that is laid out as the sources are. Returns warnings."""
    if not is_for_a_folder(output, format_name):
        return list(save(filter(None, (each.copy for each in mended)), output, format=format_name))
    if format_name:
        raise ValueError(f"{output}: each file in a folder keeps its own format")
    require_free(output, resume=False, advises_resume=False)
    warnings: list[str] = []
    is_rewritten = False
    with draft_of(Path(output)) as draft:
        draft.mkdir()
        # These need a new name, so they wait until every file that keeps its name has its place.
        in_another_format: list[tuple[str, list[Puzzle]]] = []
        for source, group in groupby(mended, lambda each: str(each.job.source)):
            own = list(group)
            puzzles = [each.copy for each in own if each.copy]
            is_changed = any(each.repair.changes for each in own)
            is_rewritten |= is_changed
            name = _name_in_copy(source, sources)
            if not is_changed and os.path.isfile(source) and os.access(source, os.R_OK):
                shutil.copyfile(source, _free_place(draft, name))
            elif puzzles:
                if len(puzzles) < len(own):
                    warnings.append(f"{source}: what could not be read is not in the copy")
                if format := _own_format(name, own, puzzles):
                    found = _write_file(puzzles, _free_place(draft, name), format)
                    warnings += [f"{source}: {warning}" for warning in found]
                else:
                    in_another_format.append((source, puzzles))
        for path in listener.files_skipped:
            shutil.copyfile(path, _free_place(draft, _name_in_copy(path, sources)))
        for source, puzzles in in_another_format:
            place = _free_place(draft, f"{_name_in_copy(source, sources)}.jsonl")
            _write_file(puzzles, place, named("jsonl", WRITABLE))
            warnings.append(f"{source}: the repair cannot be written in its format, so it is in {place.name}")
    if is_rewritten:
        warnings.append("a repaired file loses its comments, and any keys that gridproof does not read")
    return warnings + [f"{path}: it is hidden, and not in the copy" for path in _hidden_in(sources)]


def _hidden_in(sources: list[str]) -> Iterator[str]:
    for source in sources:
        for folder, folders, files in os.walk(source):
            yield from (os.path.join(folder, name) for name in folders + files if name.startswith("."))
            folders[:] = [name for name in folders if not name.startswith(".")]


def _name_in_copy(path: str, sources: list[str]) -> str:
    """Return a file's path inside the copy. Of several sources, each folder keeps its name."""
    for source in sources:
        if path.startswith(os.path.join(source, "")):
            folder = os.path.basename(os.path.abspath(source)) if len(sources) > 1 else ""
            return os.path.join(folder, os.path.relpath(path, source))
    return os.path.basename(path) if os.path.isfile(path) else "puzzles.jsonl"


def _free_place(folder: Path, name: str) -> Path:
    """Return `folder / name`, with a number added to each part of the name that is taken."""
    *subfolders, file_name = Path(name).parts
    for subfolder in subfolders:
        folder = next(path for path in _numbered(folder / subfolder) if not path.is_file())
        folder.mkdir(exist_ok=True)
    return next(path for path in _numbered(folder / file_name) if not path.exists())


def _numbered(path: Path) -> Iterator[Path]:
    """Yield `a.non`, `a~2.non`, `a~3.non` and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}~{number}")


def _own_format(name: str, mended: list[Mended], puzzles: list[Puzzle]) -> Format | None:
    """Return the format that a file was read in, if that holds the puzzles and suits the file's name."""
    name = name.removesuffix(".gz")
    read_as = next((each.result.format for each in mended if each.result.format), None)
    if name.endswith(".jsonl"):  # JSON Lines are read as JSON
        read_as = "jsonl"
    for format in WRITABLE:
        if format.name == read_as and format.readable and by_extension(name) in (None, format):
            return None if any(what_is_lacking(format, puzzle) for puzzle in puzzles) else format
    return None


def _write_file(puzzles: list[Puzzle], place: Path, format: Format) -> tuple[str, ...]:
    with (gzip.open if place.suffix == ".gz" else open)(place, "xb") as file:
        return save(puzzles, file, format=format.name)  # type: ignore[arg-type]
