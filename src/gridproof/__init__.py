"""Fewest clicks, uniqueness and exact counts for nonograms and click puzzles.

The names in `__all__`, here and in `gridproof.encoders`, are public. Everything else is private.
"""

import sys

from gridproof.api.authors import census, explain, generate, repair
from gridproof.api.certificates import prove, verify
from gridproof.api.files import load, render, report, save
from gridproof.api.questions import check, count, run_batch, solve
from gridproof.core.kind import Kind, Lazy
from gridproof.core.outcomes import Census, Change, Explanation, Generated, Repair, Step, Typo
from gridproof.core.result import InternalFault, Result, Undecided, Verdict
from gridproof.core.view import View
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.clues import Block, placements
from gridproof.models.lights_out import LightsOut
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities import display_hook, frozen_dict
from gridproof.utilities.errors import BatchError
from gridproof.verifier import CertificateError

__all__ = [
    "BatchError",
    "Block",
    "Census",
    "CertificateError",
    "Change",
    "Explanation",
    "Generated",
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
    "View",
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

display_hook.display = Lazy("gridproof.output.notebook:display")

# Puzzles and results that an earlier release pickled name the module by this path.
sys.modules["gridproof.models.frozen"] = frozen_dict
