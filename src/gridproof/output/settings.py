"""The settings for a print, which is a drawing of a puzzle for paper."""

from dataclasses import dataclass

from gridproof.utilities.errors import UsageError

CLUE_SIDES = ("left-above", "right-below", "all")  # here and in ORDERS, the first value is the default
PAPERS = {"a4": (210, 297), "a5": (148, 210), "letter": (215.9, 279.4)}  # in millimetres
ORDERS = ("given", "difficulty")


@dataclass(frozen=True)
class PrintSettings:
    show: str = "puzzle"  # or "solution", or "ambiguity"
    clues: str = CLUE_SIDES[0]
    # The others are only for a booklet. None stands for the default.
    paper: str | None = None  # a key of PAPERS, in either case; the default is A4
    per_page: int | None = None  # puzzles; the default is 1
    order: str | None = None  # one of ORDERS
    font: str | None = None  # a TrueType file, for letters that the usual fonts lack
    title: str | None = None  # of the whole booklet, which then has a cover and a page of rules

    def __post_init__(self) -> None:
        if self.show not in ("puzzle", "solution", "ambiguity"):
            raise UsageError(f"show must be puzzle, solution or ambiguity, not {self.show!r}")
        if self.clues not in CLUE_SIDES:
            raise UsageError(f"clues must be one of {', '.join(CLUE_SIDES)}, not {self.clues!r}")
        if self.paper and self.paper.lower() not in PAPERS:
            raise UsageError(f"the paper must be one of {', '.join(PAPERS)}, not {self.paper.lower()!r}")
        if self.order and self.order not in ORDERS:
            raise UsageError(f"the order must be {' or '.join(ORDERS)}, not {self.order!r}")

    @property
    def is_for_a_booklet(self) -> bool:
        """Whether any of the settings that only a booklet takes has been given."""
        return bool(self.paper or self.per_page or self.order or self.font or self.title)
