"""Reading puzzles: one module a format, all listed in `table`."""
