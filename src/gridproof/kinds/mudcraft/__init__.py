"""Mudcraft, the click puzzle in which order matters."""
