"""The named formats of click puzzles."""
