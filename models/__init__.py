"""What a puzzle is: its data, its rules, and the checkers that judge an answer. Nothing here searches."""

if __name__ != "gridproof.models":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.models")
