"""Many puzzles: workers, their order, and results files."""
