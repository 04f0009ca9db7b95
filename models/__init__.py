"""What a puzzle is: its data, its rules, and the checkers that judge an answer. Nothing here searches."""
