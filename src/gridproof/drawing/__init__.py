"""Means of drawing that know nothing of puzzles: colours, figures and text."""
