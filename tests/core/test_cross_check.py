"""With one part of one engine broken, the cross-check must object."""

import pytest
import samples

from gridproof import InternalFault, LightsOut, Mudcraft, MudcraftPuzzle, count
from gridproof.encoders import MudcraftParityModel, NonogramEncoding, NonogramModel
from gridproof.kinds.lightsout.lightest import Coset
from gridproof.kinds.mudcraft import forward_orders, orders
from gridproof.kinds.mudcraft.cpsat import ParitySearch
from gridproof.models.click_rules import MudcraftRules

TREE = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
TRIPLE = Mudcraft(1, 4, 5, 7, 8, 11)  # its shortest solutions click one cell three times
ALL_ON = LightsOut(board="square:5x5", start=range(1, 26))


def changed(function, change):
    """Wrap a function, so that it returns `change(its result, *its arguments)`."""
    return lambda *arguments: change(function(*arguments), *arguments)


# For each part: a puzzle, the first engine, and the owner, the name and the broken version of a function.
BREAKAGES = {
    "native's binomials": (TREE, "native", orders, "comb", lambda n, k: 1),
    "the cap on clicks": (TRIPLE, "native", MudcraftPuzzle, "most_clicks_on", lambda self, cell: 2),
    "cpsat's factorials": (TREE, "native", forward_orders, "factorial", lambda n: 1),
    "the same, against sat": (TREE, "cpsat", forward_orders, "factorial", lambda n: 1),
    "cpsat's bounds": (TREE, "native", ParitySearch, "_tail_bounds", lambda self: {1: 7}),
    "cpsat's rules": (
        TREE, "cpsat", MudcraftParityModel, "add_rules_of",
        changed(MudcraftParityModel.add_rules_of, lambda _, self, c: self.model.add(self.clicks[c] < 2)),
    ),
    "the clauses": (
        samples.rooks(3), "native", NonogramEncoding, "clauses",
        changed(NonogramEncoding.clauses, lambda clauses, self: [*clauses, [1]]),
    ),
    "the automaton": (
        samples.rooks(3), "cpsat", NonogramModel, "_automaton",
        changed(NonogramModel._automaton, lambda automaton, *_: (automaton[0], automaton[1][1:])),
    ),
    "the weights": (
        ALL_ON, "native", Coset, "count_lightest", changed(Coset.count_lightest, lambda ways, self: ways - 1),
    ),
}  # fmt: skip


@pytest.mark.parametrize("part", BREAKAGES)
def test_a_broken_part_is_noticed(monkeypatch, part):
    puzzle, engine, *breakage = BREAKAGES[part]
    assert "+" in count(puzzle, engine=engine, cross_check=True).engine
    monkeypatch.setattr(*breakage)
    with pytest.raises(InternalFault, match="disagree"):
        count(puzzle, engine=engine, cross_check=True)


def test_mudcrafts_cpsat_engine_needs_neither_the_kernel_nor_the_cap(monkeypatch):
    for name in "MudcraftInstance", "solve_band", "MultisetSearch", "anneal":
        monkeypatch.delattr(f"gridproof._kernel.{name}")
    monkeypatch.delattr(MudcraftRules, "most_clicks_on")
    assert count(TREE, engine="cpsat").count == count(TREE, engine="sat").count == 120
