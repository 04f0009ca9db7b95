"""The files of a certificate, which may hold anything at all."""

import gzip
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO, StringIO, TextIOWrapper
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


class Folder(NamedTuple):
    path: str
    contents: Mapping[str, bytes] | None = None  # by name, if the files were sent from another machine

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
        if not self.has(name):
            raise CertificateError(part, f"{name} is missing")
        try:
            with self.open(name) as file:
                unpacked: Any = gzip.open(file) if name.endswith(".gz") else file  # noqa: SIM115
                text = TextIOWrapper(unpacked, encoding="utf-8-sig", errors="replace")
                while line := text.readline(MAX_PUZZLE_BYTES):
                    if len(line) == MAX_PUZZLE_BYTES:
                        raise CertificateError(part, f"{name} has a line that is too long")
                    yield line
        except (OSError, EOFError, zlib.error) as error:
            raise CertificateError(part, f"{name} cannot be read: {error}") from None

    def data(self, name: str, part: str) -> dict[str, Any]:
        text = StringIO()
        for line in self.lines(name, part):
            text.write(line)
            if text.tell() > MAX_PUZZLE_BYTES:
                raise CertificateError(part, f"{name} is too large")
        try:
            data = json.loads(text.getvalue(), object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise CertificateError(part, f"{name} is not valid JSON: {error}") from None
        if not isinstance(data, dict):
            raise CertificateError(part, f"{name} must hold a JSON object")
        return data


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
