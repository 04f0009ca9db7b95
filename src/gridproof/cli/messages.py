"""What several subcommands print: messages on standard error, and one outcome on standard output."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping

from gridproof.formats.input.folders import IN_A_CERTIFICATE
from gridproof.models.puzzle import Puzzle
from gridproof.system.watchdog import restart_limits
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural


def complain(message: str) -> None:
    """Print a message on standard error."""
    print(f"gridproof: {printable(message)}", file=sys.stderr)


def warn(warning: str) -> None:
    complain(f"warning: {warning}")


def name_skipped_files(skipped: Mapping[str, str]) -> None:
    """Name each file that held no puzzle, with the reason. The files of certificates share one line."""
    if skipped:
        complain(f"skipped {plural(len(skipped), 'file')} that held no puzzle")
    of_certificates = [path for path, reason in skipped.items() if reason == IN_A_CERTIFICATE]
    if of_certificates:  # there may be thousands
        files = plural(len(of_certificates), "file")
        complain(f"skipped: {files} of certificates, such as {of_certificates[0]}")
    for path, reason in skipped.items():
        if reason != IN_A_CERTIFICATE:
            complain(f"{path}: skipped: {reason}")


def show(options: Namespace, record: dict[str, object], lines: Iterable[str] = ()) -> None:
    """Print an outcome: its record if `--json` is given, and otherwise its lines for people."""
    if options.json:
        lines = [json.dumps(record)]
        restart_limits()  # restart the time limit, so that it does not cut the JSON line short
    sys.stdout.writelines(f"{line}\n" for line in lines)


def record_head(options: Namespace, puzzle: Puzzle) -> dict[str, object]:
    """Return the first keys of the record of a subcommand that works on one puzzle."""
    return {
        "source": options.sources[0],
        "name": puzzle.name,
        "author": puzzle.author,
        "kind": puzzle.kind,
        "command": options.command,
    }


def announce_output(options: Namespace, warnings: Iterable[str]) -> None:
    """Print the warnings from writing `--output` and, unless `--json` is given, say that it is written."""
    for warning in warnings:
        warn(warning)
    if not options.json:
        print(f"Written to {printable(options.output)}.")
