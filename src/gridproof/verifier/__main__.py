"""`python -P -m gridproof.verifier DIR...` checks certificates, and loads only the trusted files.

It has the exit statuses of `gridproof verify`. It sets no limits, and knows only the built-in kinds.
Python's option -P keeps it from importing modules of the current folder, which may be the prover's.
"""

import os
import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper

from gridproof.models.rules import puzzle_id
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import evidence_in_words
from gridproof.verifier.folder import Folder, certificates_under
from gridproof.verifier.puzzle_file import read_puzzle
from gridproof.verifier.verifying import checked_claim

# A run exits with the largest status that applies.
OK, NEGATIVE, BAD_INPUT, UNDECIDED, INTERNAL_FAULT, INTERRUPTED = 0, 1, 2, 3, 4, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    parser = ArgumentParser("python -P -m gridproof.verifier", description="Check gridproof's certificates.")
    parser.add_argument("folders", nargs="+", metavar="DIR", help="a folder with one certificate or many")
    paths = parser.parse_args(arguments).folders
    for path in paths:
        if not os.path.isdir(path):
            print(printable(f"{path}: it is not a folder"), file=sys.stderr)
            return BAD_INPUT
    if isinstance(sys.stdout, TextIOWrapper):  # a name may have characters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        statuses = [_verify(folder) for path in paths for folder in certificates_under(path)]
        print(f"{statuses.count(OK):,} of {plural(len(statuses), 'certificate')} verified.", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # a folder cannot be listed, or the output cannot be written
        print(printable(str(error)), file=sys.stderr)
        return BAD_INPUT
    except Exception:  # Python's own status would be 1, which says that a certificate is false
        traceback.print_exc()
        return INTERNAL_FAULT
    return max(statuses)


def _verify(folder: Folder) -> int:
    """Check one certificate, print the outcome, and return its status."""
    try:
        claim = checked_claim(folder, lambda data: (read_puzzle(data), {}))
    except CertificateError as error:
        print(printable(f"{folder.path}: NOT verified: {error}"))
        return NEGATIVE
    except (MemoryError, RecursionError):
        print(printable(f"{folder.path}: undecided: its evidence is too large or too deep to follow"))
        return UNDECIDED
    print(printable(f"{folder.path}: verified"))
    print(printable(f"  name:      {claim.puzzle.name or '(none)'}"))
    print(f"  puzzle_id: {puzzle_id(claim.puzzle)}")
    print(printable(f"  claim:     {claim.statement}"))
    print(f"  evidence:  {evidence_in_words(claim.evidence, claim.methods)}")
    return OK


if __name__ == "__main__":
    sys.exit(main())
