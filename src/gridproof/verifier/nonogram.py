"""The compact evidence for a nonogram: line logic, and a refutation of what that leaves open.

A *pattern* is a grid as one string. Each cell has the *key* of a colour, which is the character that stands
for it, or a ? for any colour. There are two sorts of evidence, and both first prove that every solution
matches one of some patterns.

- For "line logic", the patterns are the listed solutions. So there are no others.
- For "sweep", the one pattern has the `forced` cells. Fixing those cells loses no solution, and recount.py
  then counts the ways to fill in the other cells.

Line logic never rules out a colour that a cell has in some solution. A cell is *open* if it has more than one
colour left, and *settled* if it has one. If the colours that are left do not imply a pattern, the certificate
must refute this formula:

    the clues of the lines that have an open cell
    and, for each pattern, some cell differs from it
    and no cell has a colour that line logic has ruled out

A solution that matched no pattern would satisfy all three parts.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from gridproof.encoders.cnf import Clause
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram_rules import NonogramRules
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import PACKED_PROOF_FILE, SWEEP_FILE, Folder, list_of
from gridproof.verifier.line_logic import Domains
from gridproof.verifier.recount import count_solutions
from gridproof.verifier.refutation import require_packed_refutation


def count_by_line_logic(folder: Folder, claim: Claim) -> int:
    """Check that the claim lists every solution, and return their number."""
    patterns = ["".join(solution) for solution in claim.solutions]
    domains = Domains(cast(NonogramRules, claim.puzzle))
    _require_every_solution_to_match(patterns, domains, folder)
    return len(claim.solutions)


def count_by_sweep(folder: Folder, claim: Claim) -> int:
    """Check that every solution has the `forced` cells, and return the number of solutions.

    `forced` and `order` are keys of sweep.json. `order` lists the cells that are still open once the forced
    ones are fixed and line logic has stalled again, in the order in which the sweep decides them.

    Where "order" is passed to `read_json`, `list_of` or CertificateError, it is not that key. It names the
    part of the certificate that is reported as failing, and it is used for every fault in sweep.json.
    """
    sweep = folder.read_json(SWEEP_FILE, "order")
    domains = Domains(cast(NonogramRules, claim.puzzle))
    forced = "".join(list_of(str, sweep.get("forced"), "order"))
    if len(forced) != len(domains.colors) or not set(forced) <= {UNKNOWN, *domains.keys}:
        raise CertificateError("order", "its forced cells are not a grid of this puzzle")
    _require_every_solution_to_match([forced], domains, folder)
    domains.restrict_to(forced)
    order = [cell - 1 for cell in list_of(int, sweep.get("order"), "order")]  # the file numbers cells from 1
    return count_solutions(domains, order)


def _require_every_solution_to_match(patterns: Sequence[str], domains: Domains, folder: Folder) -> None:
    """Raise CertificateError unless it is proved that every solution matches one of the patterns."""
    if any(map(domains.implies, patterns)):
        return
    # If line logic finds a contradiction, there is no solution, and no proof is needed. But `prove` writes a
    # proof if its own line logic missed the contradiction, and a proof that is there must be checked.
    if domains.is_contradictory() and not folder.has(PACKED_PROOF_FILE):
        return
    require_packed_refutation(folder, counterexample_clauses(domains, patterns))


def counterexample_clauses(domains: Domains, patterns: Sequence[str]) -> Iterator[Clause]:
    """Yield the formula for "there is a solution within `domains` that matches none of the patterns"."""
    encoding = NonogramEncoding(domains.puzzle)

    # The clues hold. A line whose cells are all settled has nothing to add.
    open_lines = [
        number for number, line in enumerate(domains.lines) if any(map(domains.is_open, line.cells))
    ]
    yield from encoding.clauses_of(open_lines)

    # Some cell differs from the pattern. It cannot be one that is settled to the pattern's colour.
    # `domains.colors[cell]` is a bit set, in which bit n stands for the colour `domains.keys[n]`.
    for pattern in patterns:
        yield [
            -encoding.literal(cell, key)
            for cell, key in enumerate(pattern)
            if key != UNKNOWN and domains.colors[cell] != 1 << domains.keys.index(key)
        ]

    # No cell has a colour that is ruled out.
    for cell, possible_colors in enumerate(domains.colors):
        for color, key in enumerate(domains.keys):
            if not (possible_colors >> color) & 1:
                yield [-encoding.literal(cell, key)]
