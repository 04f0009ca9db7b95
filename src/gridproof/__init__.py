"""Fewest clicks, uniqueness and exact counts for nonograms and click puzzles.

The names in `__all__`, here and in `gridproof.encoders`, are public. Everything else is private.
"""

from typing import TYPE_CHECKING

from gridproof.api.files import load, save
from gridproof.api.questions import check, count, run_batch, solve
from gridproof.batch.jobs import BatchError
from gridproof.core.kind import Kind, Lazy
from gridproof.core.result import InternalFault, Result, Undecided, Verdict
from gridproof.models import showing
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.clues import Block, placements
from gridproof.models.lights_out import LightsOut
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.verifier import CertificateError

if TYPE_CHECKING:
    from gridproof.api.authors import (
        Census,
        Change,
        Explanation,
        Repair,
        Step,
        Typo,
        census,
        explain,
        generate,
        repair,
        report,
    )
    from gridproof.api.certificates import prove, verify
    from gridproof.api.printing import render

__all__ = [
    "BatchError",
    "Block",
    "Census",
    "CertificateError",
    "Change",
    "Explanation",
    "InternalFault",
    "Kind",
    "LightsOut",
    "Mudcraft",
    "MudcraftPuzzle",
    "Nonogram",
    "Puzzle",
    "PuzzleError",
    "Repair",
    "Result",
    "Step",
    "Typo",
    "Undecided",
    "Verdict",
    "census",
    "check",
    "count",
    "explain",
    "generate",
    "load",
    "placements",
    "prove",
    "render",
    "repair",
    "report",
    "run_batch",
    "save",
    "solve",
    "verify",
]

showing.presenter = Lazy("gridproof.display.prompt:shown")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The certificates and the authors' tools are loaded when first used, to keep a cold start short."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gridproof.api import authors, certificates, printing

        return getattr(
            {"prove": certificates, "verify": certificates, "render": printing}.get(name, authors), name
        )

    def __dir__() -> list[str]:
        return __all__
