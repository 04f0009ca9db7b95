"""Nonograms: their engines, their looks, and the tools for their authors."""
