"""The files of a certificate, which may hold anything at all."""

import gzip
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO, TextIOWrapper
from typing import Any, BinaryIO, NamedTuple

from gridproof.models.validation import MAX_PUZZLE_BYTES
from gridproof.verifier import CertificateError

PUZZLE_FILE, CLAIM_FILE, SOLUTION_FILE = "puzzle.json", "claim.json", "solution.json"
FORMULA_FILE, PROOF_FILE, PACKED_PROOF_FILE = "formula.cnf", "proof.drat", "proof.drat.gz"
ALGEBRA_FILE, SWEEP_FILE = "algebra.json", "sweep.json"
FILES = (
    *(PUZZLE_FILE, CLAIM_FILE, SOLUTION_FILE),
    *(FORMULA_FILE, PROOF_FILE, PACKED_PROOF_FILE, ALGEBRA_FILE, SWEEP_FILE),
)

_PIECE = 2**16  # characters that are read at a time
_BYTES_FOR_A_WORD = 100  # once it is parsed, and is held in a list or two


class Folder(NamedTuple):
    path: str
    contents: Mapping[str, bytes] | None = None  # by name, if the files were sent from another machine
    on_read: Callable[[str], None] | None = None  # hears the name of each file that is read
    require_room: Callable[[int], None] | None = None  # raises if so many more bytes would pass a limit

    def has(self, name: str) -> bool:
        """Only a regular file counts. A pipe or a device might never end."""
        return (
            os.path.isfile(os.path.join(self.path, name)) if self.contents is None else name in self.contents
        )

    def open(self, name: str) -> BinaryIO:
        return (
            open(os.path.join(self.path, name), "rb")
            if self.contents is None
            else BytesIO(self.contents[name])
        )

    def lines(self, name: str, part: str) -> Iterator[str]:
        with self._text(name, part) as text:
            while line := text.readline(_PIECE):
                if len(line) == _PIECE:
                    line = self._joined(
                        _pieces_of_line(line, text), part, f"{name} has a line that is too long"
                    )
                yield line

    def data(self, name: str, part: str) -> dict[str, Any]:
        with self._text(name, part) as text:
            whole = self._joined(iter(partial(text.read, _PIECE), ""), part, f"{name} is too large")
        try:
            data = json.loads(whole, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise CertificateError(part, f"{name} is not valid JSON: {error}") from None
        if not isinstance(data, dict):
            raise CertificateError(part, f"{name} must hold a JSON object")
        return data

    @contextmanager
    def _text(self, name: str, part: str) -> Iterator[TextIOWrapper]:
        if not self.has(name):
            raise CertificateError(part, f"{name} is missing")
        if self.on_read:
            self.on_read(name)
        try:
            with self.open(name) as file:
                unpacked: Any = gzip.open(file) if name.endswith(".gz") else file  # noqa: SIM115
                yield TextIOWrapper(unpacked, encoding="utf-8-sig", errors="replace")
        except (OSError, EOFError, zlib.error) as error:
            raise CertificateError(part, f"{name} cannot be read: {error}") from None

    def _joined(self, pieces: Iterable[str], part: str, if_too_long: str) -> str:
        """Join the pieces of a text, if there is room to parse it. Parsing it cannot be interrupted."""
        held, length, bytes_needed = [], 0, 0
        for piece in pieces:
            held.append(piece)
            length += len(piece)
            if length > MAX_PUZZLE_BYTES:
                raise CertificateError(part, if_too_long)
            bytes_needed += _bytes_to_parse(piece)
            if self.require_room and length > _PIECE:
                self.require_room(bytes_needed)
        return "".join(held)


def _pieces_of_line(piece: str, text: TextIOWrapper) -> Iterator[str]:
    """Yield the first piece of a line, and then read the others."""
    yield piece
    while piece and not piece.endswith("\n"):
        piece = text.readline(_PIECE)
        yield piece


def _bytes_to_parse(piece: str) -> int:
    """Estimate the memory for two copies of a piece of a clause or of JSON, and for its words or values."""
    bytes_for_a_character = 1 if piece.isascii() else 4
    words = max(len(piece.split()), sum(map(piece.count, ",[{")))
    return 2 * len(piece) * bytes_for_a_character + words * _BYTES_FOR_A_WORD


def list_of(element: type, written: object, part: str) -> tuple[Any, ...]:
    if not isinstance(written, list) or not all(type(item) is element for item in written):
        wanted = {int: "whole numbers", str: "strings", list: "lists"}[element]
        raise CertificateError(part, f"a list of {wanted} is needed where there is something else")
    return tuple(written)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person and a program might not go by the same one."""
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return data
