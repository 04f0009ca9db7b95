"""The public names of `gridproof`. The package imports this module when one of them is first used."""

from gridproof.api.authors import census, explain, generate, repair
from gridproof.api.certificates import prove, verify
from gridproof.api.files import load, render, report, save
from gridproof.api.questions import check, count, run_batch, solve
from gridproof.core.kind import Kind
from gridproof.core.outcomes import Census, Change, Explanation, Generated, Repair, Step, Typo, WorstPosition
from gridproof.core.result import InternalFault, Result, Undecided, Verdict
from gridproof.core.view import View
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.clue_tools import placements
from gridproof.models.clues import Block
from gridproof.models.lights_out import LightsOut
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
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
    "WorstPosition",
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
