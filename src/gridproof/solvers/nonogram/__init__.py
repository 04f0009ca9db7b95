"""Engines for nonograms."""
