"""The code that `verify` trusts. It imports the models and the encoders, and nothing else of gridproof.

No search is made here. docs/certificates.md gives the argument for each kind of evidence.
"""


class CertificateError(ValueError):
    """A certificate does not hold. `part` names what failed, such as the claim or the proof."""

    def __init__(self, part: str, reason: str) -> None:
        super().__init__(part, reason)
        self.part = part
        self.reason = reason

    def __str__(self) -> str:
        return f"the {self.part} fails: {self.reason}"
