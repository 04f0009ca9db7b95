"""The compact evidence for nonograms: line logic, and then a refutation of what that leaves open."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridproof.encoders.cnf import Clause
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.clues import UNKNOWN
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import PACKED_PROOF_FILE, SWEEP_FILE, Folder, list_of
from gridproof.verifier.line_logic import Options
from gridproof.verifier.recount import recount
from gridproof.verifier.refutation import require_packed_refutation


def count_by_line_logic(folder: Folder, claim: Claim) -> int:
    """The claim lists every solution."""
    puzzle: Any = claim.puzzle
    _require_one_of(list(map("".join, claim.solutions)), Options(puzzle), folder)
    return len(claim.solutions)


def count_by_sweep(folder: Folder, claim: Claim) -> int:
    """Every solution has the `forced` cells, and the others are counted in their `order`."""
    puzzle: Any = claim.puzzle
    sweep, options = folder.data(SWEEP_FILE, "order"), Options(puzzle)
    forced = "".join(list_of(str, sweep.get("forced"), "order"))
    if len(forced) != len(options.colors) or not set(forced) <= {UNKNOWN, *options.keys}:
        raise CertificateError("order", "its forced cells are not a grid of this puzzle")
    _require_one_of([forced], options, folder)
    options.keep_to(forced)
    return recount(options, [cell - 1 for cell in list_of(int, sweep.get("order"), "order")])


def _require_one_of(patterns: Sequence[str], options: Options, folder: Folder) -> None:
    """Every solution must match one of the patterns."""
    if any(map(options.implies, patterns)):
        return
    # A contradiction needs no proof. But `prove` writes one if its own line logic did not find it.
    if not options.is_contradictory() or folder.has(PACKED_PROOF_FILE):
        require_packed_refutation(folder, clauses_for_the_rest(options, patterns))


def clauses_for_the_rest(options: Options, patterns: Sequence[str]) -> Iterator[Clause]:
    """There is a solution that matches none of the patterns. Lines that are settled have nothing to add."""
    encoding = NonogramEncoding(options.puzzle)
    unsettled = [number for number, line in enumerate(options.lines) if any(map(options.is_open, line.cells))]
    yield from encoding.clauses_of(unsettled)
    for pattern in patterns:
        # A solution cannot differ from the pattern in a cell that is settled to the pattern's colour.
        yield [
            -encoding.literal(cell, key)
            for cell, key in enumerate(pattern)
            if key != UNKNOWN and options.colors[cell] != 1 << options.keys.index(key)
        ]
    for cell, left in enumerate(options.colors):
        yield from (
            [-encoding.literal(cell, key)] for at, key in enumerate(options.keys) if not left >> at & 1
        )
