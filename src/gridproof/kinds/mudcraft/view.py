"""Mudcraft in a terminal: also its shortest solutions as groups."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from textwrap import wrap

from gridproof.core.result import Result
from gridproof.kinds.clicks.view import ClickView
from gridproof.kinds.mudcraft.orders import Click, Orders
from gridproof.models.board import tally_drawing
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.output.panels import GAP
from gridproof.system.budget import Budget
from gridproof.utilities.wording import decimal_digits, listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_TEXT_WIDTH = 60


class MudcraftView(ClickView):
    def __init__(self) -> None:
        super().__init__(on="#2e7d32", off="#e8d9bd", order_matters=True)

    def solution_lines(
        self, puzzle: ClickPuzzle, result: Result, *, color: bool, replay: bool
    ) -> Iterator[str]:
        assert isinstance(puzzle, MudcraftPuzzle)
        shown = result.replace(solutions=()) if result.groups else result
        yield from super().solution_lines(puzzle, shown, color=color, replay=replay)
        for group in result.groups or ():
            clicks, orders = group["clicks"], group["orders"]
            amount = f"{decimal_digits(orders, ',')} order{'s' * (orders != 1)}"
            yield from ("", f"{{{', '.join(map(str, clicks))}}}: {amount}")
            board = tally_drawing(puzzle.board, clicks).split("\n")
            words = [
                line for sentence in _rules(puzzle, Counter(clicks)) for line in wrap(sentence, _TEXT_WIDTH)
            ]
            for row, line in zip_longest(board, words, fillvalue=""):
                yield f"{row:{max(map(len, board))}}{GAP}{line}"
        if result.groups and (rest := (result.count or 0) - sum(group["orders"] for group in result.groups)):
            yield from ("", f"Other multisets have the remaining {decimal_digits(rest, ',')}.")


def _rules(puzzle: MudcraftPuzzle, multiset: Mapping[int, int]) -> Iterator[str]:
    rules, are_enough = Orders(puzzle, multiset, Budget()).shared_rules()
    for later, own in groupby(sorted(rules, key=lambda rule: rule[::-1]), lambda rule: rule[1]):
        earlier = [_named(click, multiset) for click, _ in own]
        yield f"{listed(earlier)} before {_named(later, multiset)}"
    if are_enough:
        yield "Any order that keeps to that works." if rules else "Any order works."
    else:
        yield (
            "Not every order that keeps to that works."
            if rules
            else "Not every order works, but they share no rule."
        )


def _named(click: Click, multiset: Mapping[int, int]) -> str:
    cell, number = click
    if multiset[cell] == 1:
        return str(cell)
    ordinal = _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"{number}th"
    return f"the {'last' if number == multiset[cell] else ordinal} {cell}"
