"""How Mudcraft is shown. It adds to `ClickView` the multisets that `count --groups` lists."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, zip_longest
from textwrap import wrap

from gridproof.core.result import Result
from gridproof.kinds.clicks.view import ClickView
from gridproof.kinds.mudcraft.orders import Click, Multiset, Orders
from gridproof.models.board_text import draw_counts
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.output.panels import GAP
from gridproof.system.budget import Budget
from gridproof.utilities.wording import decimal_digits, join_with_and

_FOREST_COLOR = "#2e7d32"
_MUD_COLOR = "#e8d9bd"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_TEXT_WIDTH = 60  # characters, beside the drawing of a multiset


class MudcraftView(ClickView):
    """Shows Mudcraft puzzles, and their shortest solutions as sequences or as multisets."""

    def __init__(self) -> None:
        super().__init__("Mudcraft", on_color=_FOREST_COLOR, off_color=_MUD_COLOR, order_matters=True)

    def solution_lines(
        self, puzzle: ClickPuzzle, result: Result, *, color: bool, replay: bool
    ) -> Iterator[str]:
        """Yield the usual lines. If the result lists multisets, those are shown instead of its sequences."""
        assert isinstance(puzzle, MudcraftPuzzle)
        if not result.groups:
            yield from super().solution_lines(puzzle, result, color=color, replay=replay)
            return
        yield from super().solution_lines(puzzle, result.replace(solutions=()), color=color, replay=replay)
        # Each of `result.groups` is a whole multiset, and not a connected group of clicked cells.
        for group in result.groups:
            yield ""
            yield from _multiset_lines(puzzle, group["clicks"], group["orders"])
        orders_not_shown = (result.count or 0) - sum(group["orders"] for group in result.groups)
        if orders_not_shown:
            yield ""
            yield f"Other multisets have the remaining {decimal_digits(orders_not_shown, ',')}."


def _multiset_lines(puzzle: MudcraftPuzzle, clicks: Clicks, orders: int) -> Iterator[str]:
    """Yield a heading, and then a drawing of the clicks with the rules for their order beside it.

    `clicks` is a multiset, and `orders` is the number of its working orders.
    """
    cells = ", ".join(map(str, clicks))
    noun = "order" if orders == 1 else "orders"
    yield f"{{{cells}}}: {decimal_digits(orders, ',')} {noun}"
    drawing = draw_counts(puzzle.board, clicks).split("\n")
    drawing_width = max(map(len, drawing))
    text = []
    for sentence in _describe_rules(puzzle, Counter(clicks)):
        text += wrap(sentence, _TEXT_WIDTH)
    for row, line in zip_longest(drawing, text, fillvalue=""):
        yield row.ljust(drawing_width) + GAP + line


def _describe_rules(puzzle: MudcraftPuzzle, multiset: Multiset) -> Iterator[str]:
    """Yield the rules of the working orders, as in "17 and 19 before 18", and whether they suffice."""
    rules, are_sufficient = Orders(puzzle, multiset, Budget()).shared_rules()
    by_later_click = sorted(rules, key=lambda rule: (rule.later, rule.earlier))
    for later, its_rules in groupby(by_later_click, key=lambda rule: rule.later):
        earlier = [_name_click(rule.earlier, multiset) for rule in its_rules]
        yield f"{join_with_and(earlier)} before {_name_click(later, multiset)}"
    if rules and are_sufficient:
        yield "Any order that keeps to that works."
    elif rules:
        yield "Not every order that keeps to that works."
    elif are_sufficient:
        yield "Any order works."
    else:
        yield "Not every order works, but they share no rule."


def _name_click(click: Click, multiset: Multiset) -> str:
    """Name a click as "5" if it is the only one on its cell, and else as "the first 5" or "the last 5"."""
    if multiset[click.cell] == 1:
        return str(click.cell)
    if click.number == multiset[click.cell]:
        return f"the last {click.cell}"
    if click.number <= len(_ORDINALS):
        return f"the {_ORDINALS[click.number - 1]} {click.cell}"
    return f"the {click.number}th {click.cell}"
