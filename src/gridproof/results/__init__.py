"""The results of a batch of puzzles: where each came from, and the files in which they are kept."""
