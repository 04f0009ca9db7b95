"""Repairing a whole collection on the batch runner, and writing its copy."""

import gzip
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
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
from gridproof.writing.drafts import draft_of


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
    return os.path.isdir(output) or not (format_name or by_extension(output, WRITABLE))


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
        for source, own in groupby(mended, lambda each: each.job.source):
            found = _write_file(puzzles := list(own), str(source), _free_place(draft, str(source), sources))
            is_rewritten |= any(each.repair.changes for each in puzzles)
            warnings += [f"{source}: {warning}" for warning in found]
        for path in listener.files_skipped:
            shutil.copyfile(path, _free_place(draft, path, sources))
    if is_rewritten:
        warnings.append("a repaired file loses its comments, and any keys that gridproof does not read")
    return warnings + [f"{path}: it is hidden, and not in the copy" for path in _hidden_in(sources)]


def _hidden_in(sources: list[str]) -> Iterator[str]:
    for source in sources:
        for folder, folders, files in os.walk(source):
            yield from (os.path.join(folder, name) for name in folders + files if name.startswith("."))
            folders[:] = [name for name in folders if not name.startswith(".")]


def _free_place(folder: Path, source: str, sources: list[str]) -> Path:
    inside = os.path.basename(source) if os.path.isfile(source) else "puzzles.jsonl"
    if root := next((root for root in sources if source.startswith(os.path.join(root, ""))), None):
        own_folder = os.path.basename(os.path.abspath(root)) * (len(sources) > 1)
        inside = os.path.join(own_folder, os.path.relpath(source, root))
    place, copies = folder / inside, 1
    while place.exists():
        place = (folder / inside).with_stem(f"{Path(inside).stem}~{(copies := copies + 1)}")
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def _write_file(mended: list[Mended], source: str, place: Path) -> list[str]:
    puzzles = list(filter(None, (each.copy for each in mended)))
    if (
        os.path.isfile(source)
        and os.access(source, os.R_OK)
        and not any(each.repair.changes for each in mended)
    ):
        shutil.copyfile(source, place)
        return []
    if not puzzles:
        return []
    warnings = ["what could not be read is not in the copy"] * (len(puzzles) < len(mended))
    format = _format_of(
        place.name.removesuffix(".gz"), next(filter(None, (each.result.format for each in mended)), None)
    )
    if format is None or any(what_is_lacking(format, puzzle) for puzzle in puzzles):
        format, place = named("jsonl", WRITABLE), place.with_name(f"{place.name}.jsonl")
        warnings.append(f"the repair cannot be written in its format, so it is in {place.name}")
    with (gzip.open if place.suffix == ".gz" else open)(place, "xb") as file:
        return [*warnings, *save(puzzles, file, format=format.name)]  # type: ignore[arg-type]


def _format_of(name: str, read_as: str | None) -> Format | None:
    """JSON Lines are read as JSON. A format will not do if the file's name promises another."""
    read_as = "jsonl" if name.endswith(".jsonl") else read_as
    format = next((format for format in WRITABLE if format.name == read_as and format.readable), None)
    return format if by_extension(name) in (None, format) else None
