"""Reading and writing puzzles. `catalogue.py` lists the formats, and `sources.py` reads a SOURCE."""
