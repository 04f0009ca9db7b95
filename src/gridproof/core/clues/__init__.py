"""The author's tools for any kind that names its clues: conflicts, repair, generating and explaining.

Each clue's clauses get a *selector*, a variable that switches them on. One incremental solver then answers
every question under assumptions. Its answers are confirmed on real puzzles, made by `Puzzle.without`.

    contract.py     which of the optional methods a kind has written
    formula.py      the solver with its selectors
    deletion.py     the clues that a verdict needs
    solutions.py    random solutions, and the puzzle that has all their clues
    repairing.py    `repair`, with and without `--minimal`
    generating.py   `generate --from`
    meanings.py     which literal says what in a solution
    progress.py     a player's partly filled solution
    supports.py     the fewest clues and facts that force a literal
    explaining.py   `explain`
"""
