"""Fewest clicks, uniqueness and exact counts for nonograms and click puzzles.

The names in `__all__`, here and in `gridproof.encoders`, are public. Everything else is private.
"""

from gridproof.api import check, count, load, prove, run_batch, save, solve, verify
from gridproof.batch.jobs import BatchError
from gridproof.models.click_puzzles import LightsOut, MudcraftPuzzle
from gridproof.models.clues import Block, placements
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.result import CertificateError, InternalFault, Result, Verdict

__all__ = [
    "BatchError",
    "Block",
    "CertificateError",
    "InternalFault",
    "LightsOut",
    "Mudcraft",
    "MudcraftPuzzle",
    "Nonogram",
    "PuzzleError",
    "Result",
    "Verdict",
    "check",
    "count",
    "load",
    "placements",
    "prove",
    "run_batch",
    "save",
    "solve",
    "verify",
]
