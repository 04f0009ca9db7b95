"""Finding certificates, and reading their files.

The files are untrusted input: one may be missing, malformed, huge or endless. So it is read in chunks, and
its size is checked before it is parsed. Each reader takes the `part` of the certificate to blame for a fault.
"""

import gzip
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO, TextIOWrapper
from typing import BinaryIO, NamedTuple, TypeVar

from gridproof.models.validation import MAX_PUZZLE_BYTES
from gridproof.verifier import CertificateError

T = TypeVar("T")

PUZZLE_FILE = "puzzle.json"
CLAIM_FILE = "claim.json"
SOLUTION_FILE = "solution.json"
FORMULA_FILE = "formula.cnf"
PROOF_FILE = "proof.drat"
PACKED_PROOF_FILE = "proof.drat.gz"
LRAT_FILE = "proof.lrat"
ALGEBRA_FILE = "algebra.json"
SWEEP_FILE = "sweep.json"
FILES = (
    PUZZLE_FILE,
    CLAIM_FILE,
    SOLUTION_FILE,
    FORMULA_FILE,
    PROOF_FILE,
    PACKED_PROOF_FILE,
    LRAT_FILE,
    ALGEBRA_FILE,
    SWEEP_FILE,
)

_CHUNK_LENGTH = 2**16  # characters that are read at a time
_BYTES_PER_TOKEN = 100  # for a literal or a JSON value, once it is parsed and held in a list or two
_TYPE_NAMES: dict[type, str] = {int: "whole numbers", str: "strings", list: "lists"}


class Folder(NamedTuple):
    """The files of one certificate, on disk or in memory."""

    path: str
    contents: Mapping[str, bytes] | None = None  # by name, if the files were sent from another machine
    on_read: Callable[[str], None] | None = None  # is called with the name of each file that is read
    require_room: Callable[[int], None] | None = None  # raises if so many more bytes would pass a limit

    def has(self, name: str) -> bool:
        """Tell whether there is a regular file of this name. A pipe or a device might never end."""
        if self.contents is not None:
            return name in self.contents
        return os.path.isfile(os.path.join(self.path, name))

    def read_lines(self, name: str, part: str) -> Iterator[str]:
        """Yield the lines of a text file, which may be compressed."""
        with self._open_text(name, part) as text:
            while line := text.readline(_CHUNK_LENGTH):
                if len(line) == _CHUNK_LENGTH:  # the line may have been cut short
                    chunks = _chunks_of_line(line, text)
                    line = self._join_within_limits(chunks, part, f"{name} has a line that is too long")
                yield line

    def read_json(self, name: str, part: str) -> dict[str, object]:
        """Return the JSON object in a file."""
        with self._open_text(name, part) as text:
            chunks = iter(partial(text.read, _CHUNK_LENGTH), "")
            content = self._join_within_limits(chunks, part, f"{name} is too large")
        try:
            data = json.loads(content, object_pairs_hook=_dict_with_unique_keys)
        except (ValueError, RecursionError) as error:
            raise CertificateError(part, f"{name} is not valid JSON: {error}") from None
        if not isinstance(data, dict):
            raise CertificateError(part, f"{name} must hold a JSON object")
        return data

    @contextmanager
    def _open_text(self, name: str, part: str) -> Iterator[TextIOWrapper]:
        """Open a file as text, and turn any failure to read it into a CertificateError."""
        if not self.has(name):
            raise CertificateError(part, f"{name} is missing")
        if self.on_read:
            self.on_read(name)
        try:
            with self._open_binary(name) as file:
                unpacked = gzip.GzipFile(fileobj=file, mode="rb") if name.endswith(".gz") else file
                yield TextIOWrapper(unpacked, encoding="utf-8-sig", errors="replace")
        except (OSError, EOFError, zlib.error) as error:
            raise CertificateError(part, f"{name} cannot be read: {error}") from None

    def _open_binary(self, name: str) -> BinaryIO:
        if self.contents is not None:
            return BytesIO(self.contents[name])
        return open(os.path.join(self.path, name), "rb")

    def _join_within_limits(self, chunks: Iterable[str], part: str, reason_if_too_long: str) -> str:
        """Join the chunks of a text, if there is memory to parse it. Parsing it cannot be interrupted."""
        chunks_read = []
        length = 0
        bytes_needed = 0
        for chunk in chunks:
            chunks_read.append(chunk)
            length += len(chunk)
            if length > MAX_PUZZLE_BYTES:
                raise CertificateError(part, reason_if_too_long)
            bytes_needed += _bytes_to_parse(chunk)
            if self.require_room and length > _CHUNK_LENGTH:  # one chunk is too small to be worth a check
                self.require_room(bytes_needed)
        return "".join(chunks_read)


def certificates_under(path: str, ancestors: frozenset[str] = frozenset()) -> Iterator[Folder]:
    """Yield each folder, from this one down, that has a certificate's file or has no subfolder.

    So at least one is yielded, and a folder without certificates fails instead of passing unchecked. Hidden
    subfolders are ignored, and so are links that lead back to `ancestors`, the real paths above this folder.
    """
    ancestors |= {os.path.realpath(path)}
    children = [child for child in visible_subfolders(path) if os.path.realpath(child) not in ancestors]
    if not children or any(map(Folder(path).has, FILES)):
        yield Folder(path)
    for child in children:
        yield from certificates_under(child, ancestors)


def visible_subfolders(path: str) -> list[str]:
    """Return the sorted paths of the subfolders that are not hidden. An unreadable folder has none."""
    if not os.path.isdir(path) or not os.access(path, os.R_OK):
        return []
    children = [os.path.join(path, name) for name in sorted(os.listdir(path)) if not name.startswith(".")]
    return list(filter(os.path.isdir, children))


def list_of(item_type: type[T], value: object, part: str) -> tuple[T, ...]:
    """Return the items of a JSON list, which must have exactly this type. So `true` is not an int."""
    if not isinstance(value, list) or not all(type(item) is item_type for item in value):
        wanted = _TYPE_NAMES[item_type]
        raise CertificateError(part, f"a list of {wanted} is needed where there is something else")
    return tuple(value)


def _chunks_of_line(first_chunk: str, text: TextIOWrapper) -> Iterator[str]:
    """Yield the first chunk of a line, and then read the others."""
    chunk = first_chunk
    yield chunk
    while chunk and not chunk.endswith("\n"):
        chunk = text.readline(_CHUNK_LENGTH)
        yield chunk


def _bytes_to_parse(chunk: str) -> int:
    """Estimate the memory for two copies of a chunk of a clause or of JSON, and for its parsed tokens."""
    bytes_per_character = 1 if chunk.isascii() else 4
    words = len(chunk.split())
    json_values = sum(map(chunk.count, ",[{"))
    return 2 * len(chunk) * bytes_per_character + max(words, json_values) * _BYTES_PER_TOKEN


def _dict_with_unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Build a JSON object. Refuse a repeated key, since a person and a program might read different ones."""
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError("a key is given twice")
    return data
