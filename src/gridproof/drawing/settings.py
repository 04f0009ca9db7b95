"""The choices that a print has."""

CLUE_SIDES = ("left-above", "right-below", "all")
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # in millimetres
ORDERS = ("given", "difficulty")
