"""Nonograms: their engines, their display, and the tools for their authors.

These words are used throughout the package:

- A *line* is a row or a column. Lines are numbered from 0, the rows first.
- A line's *clue* lists its *blocks*, which are runs of one *ink*. A *colour* is an ink or blank.
- A *key* is the character that stands for a colour in text, such as # or a dot.
- A *given* is a cell whose colour the puzzle reveals.
- The *stored picture* is the picture that comes with a puzzle, as its `goal`. It may not fit the clues.
- A cell is *settled* if it has one possible colour left, and *open* otherwise.
- *Line logic* settles cells by looking at one line at a time. A line is *broken* if its clue cannot fit.
- *Probing* gives an open cell a colour, runs line logic, and rules that colour out if a line breaks.
- A unique puzzle's *grade* is the weakest method that solves it: `line`, `probe` or `search`.
"""
