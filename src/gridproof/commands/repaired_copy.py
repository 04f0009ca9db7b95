"""`repair --output`: write a copy of a collection, with the repaired puzzles in it."""

import gzip
import os
import shutil
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path
from typing import BinaryIO, cast

from gridproof.commands.convert import format_for, write_puzzles
from gridproof.commands.inputs import Inputs
from gridproof.commands.repair import RepairOutcome
from gridproof.formats.catalogue import WRITABLE, by_extension
from gridproof.formats.fitting import unsupported_features
from gridproof.models.puzzle import Puzzle
from gridproof.proofs.folders import require_free
from gridproof.system.files import draft_of, resolved
from gridproof.system.paths import joined
from gridproof.utilities.errors import UsageError


def names_a_folder(output: str, format_name: str | None) -> bool:
    """Tell whether the copy is to be a folder, and not one file."""
    return resolved(output).is_dir() or format_for(output, format_name) is None


def write_copy(
    outcomes: Iterable[RepairOutcome], inputs: Inputs, output: str, format_name: str | None = None
) -> list[str]:
    """Write one file with all the puzzles, or a folder laid out as the sources are. Return warnings."""
    if not names_a_folder(output, format_name):
        puzzles = (outcome.puzzle for outcome in outcomes if outcome.puzzle)
        return list(write_puzzles(puzzles, output, format_name))
    if format_name:
        raise UsageError(f"{output}: each file in a folder keeps its own format")
    require_free(output, resume=False, advises_resume=False)
    with draft_of(Path(output)) as draft:
        draft.mkdir()
        copy = _FolderCopy(draft, inputs.sources)
        for source, of_one_file in groupby(outcomes, lambda outcome: str(outcome.entry.source)):
            copy.add_file(source, list(of_one_file))
        for path in inputs.reader.files_skipped:
            copy.add_unchanged(path)
        copy.finish()
    return copy.warnings


class _FolderCopy:
    """A folder that gets a file for each file of the sources."""

    def __init__(self, folder: Path, sources: list[str]) -> None:
        self._folder = folder
        self._sources = sources
        self._has_repairs = False
        # These need a new name, so they wait until every file that keeps its name has its place.
        self._in_another_format: list[tuple[str, list[Puzzle]]] = []
        self.warnings: list[str] = []

    def add_unchanged(self, path: str) -> None:
        shutil.copyfile(path, self._free_place(self._name_of(path)))

    def add_file(self, source: str, outcomes: list[RepairOutcome]) -> None:
        """Add the copy of one source file. It is rewritten only if one of its puzzles was changed."""
        is_changed = any(outcome.repair.has_changed_the_puzzle for outcome in outcomes)
        self._has_repairs |= is_changed
        if not is_changed and os.path.isfile(source) and os.access(source, os.R_OK):
            self.add_unchanged(source)
            return
        puzzles = [outcome.puzzle for outcome in outcomes if outcome.puzzle]
        if not puzzles:
            return
        if len(puzzles) < len(outcomes):
            self.warnings.append(f"{source}: what could not be read is not in the copy")
        name = self._name_of(source)
        read_as = next((outcome.result.format for outcome in outcomes if outcome.result.format), None)
        if format_name := _format_to_keep(name, read_as, puzzles):
            warnings = _write_file(puzzles, self._free_place(name), format_name)
            self.warnings += [f"{source}: {warning}" for warning in warnings]
        else:
            self._in_another_format.append((source, puzzles))

    def finish(self) -> None:
        """Write the files that had to wait, and warn of what the copy lacks."""
        for source, puzzles in self._in_another_format:
            place = self._free_place(f"{self._name_of(source)}.jsonl")
            _write_file(puzzles, place, "jsonl")
            self.warnings.append(
                f"{source}: the repair cannot be written in its format, so it is in {place.name}"
            )
        if self._has_repairs:
            self.warnings.append(
                "a repaired file loses its comments, and any keys that gridproof does not read"
            )
        for source in self._sources:
            for path in _hidden_under(source):
                if not self._folder.is_relative_to(os.path.realpath(path)):  # the draft is hidden too
                    self.warnings.append(f"{path}: it is hidden, and not in the copy")

    def _name_of(self, path: str) -> str:
        """Return a file's path inside the copy. Of several sources, each folder keeps its name."""
        for source in self._sources:
            if path.startswith(joined(source, "")):
                folder = os.path.basename(os.path.abspath(source)) if len(self._sources) > 1 else ""
                return os.path.join(folder, os.path.relpath(path, source))
        return os.path.basename(path) if os.path.isfile(path) else "puzzles.jsonl"

    def _free_place(self, name: str) -> Path:
        """Return the path for `name`, with a number added to each part of the name that is taken."""
        folder = self._folder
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


def _hidden_under(source: str) -> Iterator[str]:
    """Yield the hidden files and folders under a source, and not what is in those folders."""
    for folder, subfolders, files in os.walk(source):
        yield from (joined(folder, name) for name in subfolders + files if name.startswith("."))
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]


def _format_to_keep(name: str, read_as: str | None, puzzles: list[Puzzle]) -> str | None:
    """Return the format that a file was read in, if that can hold the puzzles and suits the file's name."""
    name = name.removesuffix(".gz")
    if name.endswith(".jsonl"):  # JSON Lines are read as JSON
        read_as = "jsonl"
    for format in WRITABLE:
        if format.name == read_as and format.readable and by_extension(name) in (None, format):
            return None if any(unsupported_features(format, puzzle) for puzzle in puzzles) else format.name
    return None


def _write_file(puzzles: list[Puzzle], place: Path, format_name: str) -> tuple[str, ...]:
    with gzip.open(place, "xb") if place.suffix == ".gz" else open(place, "xb") as file:
        return write_puzzles(puzzles, cast(BinaryIO, file), format_name)
