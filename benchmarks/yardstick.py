"""Runs the yardstick as a command: `yardstick.py MODULE solve|check FILE...` prints a verdict a line.

MODULE is a Python file with `read_non(text)`, `read_tournament(text)`, `solutions(puzzle, most)` and
`verdict(puzzle)`. Ours is a plain order encoding handed to Glucose 4.2, with no other reasoning.
"""

import runpy
import sys


def main(module: str, command: str, *paths: str) -> None:
    yardstick = runpy.run_path(module)
    for path in paths:
        with open(path, encoding="latin-1") as file:
            text = file.read()
        many = text.startswith("$")
        for puzzle in yardstick["read_tournament"](text) if many else [yardstick["read_non"](text)]:
            if command == "check":
                print(yardstick["verdict"](puzzle))
            else:
                print("solved" if yardstick["solutions"](puzzle, 1) else "none")


if __name__ == "__main__":
    main(*sys.argv[1:])
