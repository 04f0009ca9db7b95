"""The built-in kinds of puzzle, a folder each.

`kind.py` in a folder is all that the rest of gridproof sees.
"""
