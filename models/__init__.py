"""What a puzzle is: its data, its rules, and the checker that judges an answer. Nothing here searches.

puzzle.py           the base class of every kind of puzzle
validation.py       the size limits, and the errors for input that is not a puzzle

nonogram.py         nonograms
clues.py            their clues
pictures.py         their pictures and colours

click_puzzles.py    what Mudcraft and Lights Out share, and the Mudcraft puzzle
mudcraft.py         the Mudcraft game, as a map to play on
lights_out.py       the Lights Out puzzle
board.py            which cells a click puzzle has, and which of them touch
positions.py        the state of each of those cells

from_pictures.py, clue_tools.py and board_text.py have conveniences. The rules need neither them nor
mudcraft.py, so the verifier does not load them, and the other files import them only inside functions.
"""

# In a clone, `import models` finds this folder too. Both names must give the same modules.
if __name__ != "gridproof.models":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.models")
