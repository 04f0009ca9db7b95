"""The named formats of nonograms."""
