"""The verifier: the code that must be trusted for a certificate to prove its claim.

It is independent of the searches. Of gridproof it imports only the rules of the puzzles, which are in
models/, the encoders, and a few utilities. Start reading at verifying.py.

    __main__.py      the command `python -P -m gridproof.verifier DIR...`
    verifying.py     reads a certificate, checks its solutions, and chooses the check for its evidence
    claims.py        what a certificate can claim
    folder.py        finds the certificates and reads their files, which are untrusted input
    puzzle_file.py   reads puzzle.json strictly, for __main__.py
    formulas.py      the formula that is unsatisfiable if a claim is true
    refutation.py    checks a refutation of such a formula, with unit_propagation.cpp or plain_checker.py
    lrat.py          checks a refutation that has hints
    nonogram.py      the other evidence for nonograms, with line_logic.py and recount.py
    mudcraft.py      finds Mudcraft's minimum and count again, with parity_table.py and groups.py
    lightsout.py     checks the linear algebra of Lights Out, with binary.py and residues.py
    other_kinds.py   checks the evidence for a kind that is not built in

docs/certificates.md describes the files, and gives the argument for each sort of evidence.
"""


class CertificateError(ValueError):
    """A certificate does not hold. `part` names what failed, such as the claim or the proof."""

    def __init__(self, part: str, reason: str) -> None:
        super().__init__(part, reason)
        self.part = part
        self.reason = reason

    def __str__(self) -> str:
        return f"the {self.part} fails: {self.reason}"
