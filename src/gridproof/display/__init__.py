"""Puzzles and results as people see them."""
