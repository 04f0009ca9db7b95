"""Small tools that know nothing of puzzles or of the operating system."""
