"""Mudcraft: a click makes its own cell forest and flips every neighbour, so the order of clicks matters.

These terms are used throughout the folder. docs/mudcraft.md derives the two rules.

- A *sequence* is a list of clicks in order. A *multiset* says only how often each cell is clicked.
- The *parity rule*: a cell that is never clicked ends as its start state XOR the parity of the clicks on its
  neighbours. A multiset *meets the parities* if this leaves every unclicked cell as the target has it.
- The *order rule*: a clicked cell ends as forest exactly if an even number of clicks on its neighbours come
  after its own last click. An order of a multiset *works* if this leaves every clicked cell right.
- A *group* is a connected set of clicked cells. The clicks of one group cannot affect the cells of another.
- The *flip rule* is the part of the order rule that needs no order: of two clicks that touch, one flips the
  other. Lower bounds let each such pair choose for itself which one that is.
- The *side constraints* are a puzzle's forbidden cells and its cap on the clicks on one cell.

The three engines are `native`, `cpsat` and `sat`.
"""
