"""Turning files into lines, values, images and sheets, within limits. Nothing here knows of puzzles."""
