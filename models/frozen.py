"""Puzzles and results that an earlier release pickled look for FrozenDict in this module."""

from gridproof.utilities.frozen_dict import FrozenDict

__all__ = ["FrozenDict"]
