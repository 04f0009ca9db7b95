"""What the two click puzzles, Mudcraft and Lights Out, have in common.

A *position* is the state of every cell of a board. A *button* is what can be clicked, and is usually a cell.
A *solved* puzzle is one whose start and target are both empty; it stands for a board with its rules.
"""
