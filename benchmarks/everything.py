"""Every benchmark whose puzzles can be made from a seed, in about ten minutes. The options add to those."""

import argparse
import subprocess
import sys
from pathlib import Path

# For each script, its title and the options that it takes.
SCRIPTS = {
    "nonograms": ("Nonograms", ["--tournament", "--published", "--survey", "--peer", "--peer-limit"]),
    "counting": ("Counting", ["--long", "--survey"]),
    "certificates": ("Certificates", ["--long", "--published", "--survey", "--drat-trim"]),
    "clicks": ("Click puzzles", ["--long", "--baseline"]),
    "variants": ("More states, the census and blots", ["--long", "--published"]),
    "batches": ("Batches", ["--long", "--tournament"]),
    "authoring": ("Authoring", []),
    "collection": ("Collections", ["--published"]),
    "page": ("The page", []),
}
HELP = {
    "--tournament": "a tournament's question file",
    "--published": "a folder of .non files",
    "--survey": "the folder of Jan Wolter's survey puzzles",
    "--peer": "a command that checks one .non file",
    "--peer-limit": "seconds for it on one puzzle",
    "--drat-trim": "that program",
    "--baseline": "a program that solves Mudcraft, as clicks.py describes",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes each")
    for option, help in HELP.items():
        parser.add_argument(option, help=help)
    given = {
        f"--{name.replace('_', '-')}": value for name, value in vars(parser.parse_args()).items() if value
    }
    failed = False
    for script, (title, options) in SCRIPTS.items():
        print(f"\n## {title}\n", flush=True)
        words = [
            name if given[name] is True else f"{name}={given[name]}" for name in options if name in given
        ]
        failed |= subprocess.call([sys.executable, Path(__file__).with_name(f"{script}.py"), *words]) != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
