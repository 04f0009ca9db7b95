"""Lights Out, the click puzzle that is a linear system."""
