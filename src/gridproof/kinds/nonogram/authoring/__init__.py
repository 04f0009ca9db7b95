"""The tools for a nonogram's author. Each has a main module, which uses the others:

- explaining.py solves a puzzle step by step, with the rules of line_rules.py.
- repairing.py makes a puzzle unique. repair_problem.py states that task and defines its terms, greedy.py
  solves it quickly, and fewest_edits.py proves a lower bound. effort.py limits their work.
- diagnosis.py looks for the typo in an impossible puzzle, and ranks its guesses with compressibility.py.
- generating.py takes a picture from random_pictures.py or tracing.py, and repairs it into a puzzle.
"""
