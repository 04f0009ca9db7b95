"""Every benchmark whose puzzles can be made from a seed, in about ten minutes. The options add to those."""

import argparse
import subprocess
import sys
from pathlib import Path

# For each script, its title and the options that it takes.
SCRIPTS = {
    "nonograms": ("Nonograms", ["--tournament", "--published", "--survey", "--peer", "--peer-limit"]),
    "small_pictures": ("Every small picture", []),
    "counting": ("Counting", ["--long", "--survey"]),
    "certificates": ("Certificates", ["--long", "--published", "--survey", "--drat-trim"]),
    "clicks": ("Click puzzles", ["--long", "--baseline"]),
    "variants": ("More states, the census and blots", ["--long", "--published"]),
    "without_kernel": ("Without the kernel", ["--tournament", "--survey"]),
    "batches": ("Batches", ["--long", "--tournament"]),
    "authoring": ("Authoring", []),
    "clues": ("Clues of any kind", ["--puzzlekit"]),
    "collection": ("Collections", ["--published"]),
    "page": ("The page", []),
}
HELP = {
    "--tournament": "a tournament's question file",
    "--published": "a folder of .non files",
    "--survey": "the folder of Jan Wolter's survey puzzles",
    "--puzzlekit": "the folder assets/data of SmilingWayne/puzzlekit-dataset",
    "--peer": "a command that checks one .non file",
    "--peer-limit": "seconds for it on one puzzle",
    "--drat-trim": "that program",
    "--baseline": "a program that solves Mudcraft, as clicks.py describes",
}


def given_options(parsed: argparse.Namespace) -> dict[str, str]:
    """Return, for each option that was given, the argument that passes it on to a script."""
    arguments = {}
    for name, value in vars(parsed).items():
        option = "--" + name.replace("_", "-")
        if value is True:
            arguments[option] = option
        elif value:
            arguments[option] = f"{option}={value}"
    return arguments


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes each")
    for option, help_text in HELP.items():
        parser.add_argument(option, help=help_text)
    given = given_options(parser.parse_args())
    status = 0
    for script, (title, options) in SCRIPTS.items():
        print(f"\n## {title}\n", flush=True)
        arguments = [given[option] for option in options if option in given]
        if subprocess.call([sys.executable, Path(__file__).with_name(f"{script}.py"), *arguments]) != 0:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
