"""`gridproof verify`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter

from gridproof.cli import options as shared
from gridproof.cli.inputs import CommandLineInputs
from gridproof.cli.messages import complain, name_skipped_files
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.verify import Subject, Verification, verify_all
from gridproof.core.status import Status, status_of
from gridproof.output.result_text import label
from gridproof.system.paths import joined
from gridproof.utilities.errors import UsageError
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural
from gridproof.verifier.claims import evidence_in_words
from gridproof.verifier.folder import PUZZLE_FILE


def add_options(parser: ArgumentParser, name: str) -> None:
    add = parser.add_argument
    add("folders", nargs="+", metavar="DIR", help="a folder that prove wrote, with one certificate or many")
    add(
        "--against",
        dest="sources",
        nargs="+",
        action="extend",
        default=[],
        metavar="SOURCE",
        help="each of these puzzles must have a certificate that holds",
    )
    shared.add_flag(parser, "--expect", "the claims must also show each of those puzzles' expect")
    shared.add_reading(parser, "what those sources are, where their content cannot tell")
    shared.add_json(parser, "print a line of JSON for each outcome")
    shared.add_jobs(parser)
    shared.add_scheduler(parser)


def run(options: Namespace) -> Status:
    if options.expect and not options.sources:
        raise UsageError("--expect needs --against SOURCE, whose puzzles say what is expected")
    against = CommandLineInputs(options)
    printer = _TextPrinter(has_sources=bool(options.sources))
    status = Status.OK
    with ProgressLine() as progress:
        runner = runner_of(options, progress)
        for verification in verify_all(options.folders, against, runner, expect=options.expect):
            progress.erase()
            status = max(status, status_of(verification.result))
            if options.json:
                print(json.dumps(verification.record()))
            else:
                printer.show(verification)
    name_skipped_files(against.reader.files_skipped)
    if not options.json:
        printer.sum_up(against.number_read)
    return status


class _TextPrinter:
    """Prints each claim beside the puzzle that it is about, since a folder's name does not prove which."""

    def __init__(self, *, has_sources: bool) -> None:
        self._has_sources = has_sources
        self._tally: Counter[Subject] = Counter()
        self._verified = 0
        self._claims_shown: set[tuple[str | None, str]] = set()  # a puzzle may have several certificates

    def show(self, verification: Verification) -> None:
        """Print a failure, or a verified claim, with its warnings. A repeated claim is only counted."""
        subject, result, statement, _, matches, *_ = verification
        self._tally[subject] += 1
        if statement is None:  # nothing is proved
            print(f"{label(result)}: {_failure_in_words(verification)}: {printable(str(result.reason))}")
        elif not matches:  # no puzzle of `--against` is this one, so name the certificate's own copy
            self._verified += 1
            own_puzzle = result.replace(source=joined(str(result.source), PUZZLE_FILE))
            remark = " (this puzzle is not in the sources)" if self._has_sources else ""
            print(f"{label(own_puzzle)}: {_success_in_words(verification)}{remark}")
        elif (result.puzzle_id, statement) in self._claims_shown:
            self._verified += 1
            verification = verification._replace(matches=())  # their warnings have been printed already
        else:
            self._verified += 1
            self._claims_shown.add((result.puzzle_id, statement))
            for match in matches:
                print(f"{label(match)}: {_success_in_words(verification)}")
        for about, warning in verification.warnings():
            complain(f"{label(about)}: warning: {warning}")

    def sum_up(self, puzzles_in_sources: int) -> None:
        """Print how many certificates hold, and how many of the sources' puzzles are certified."""
        certificates = self._tally[Subject.CERTIFICATE]
        if certificates > 1 or self._has_sources:
            print(f"\n{self._verified:,} of {plural(certificates, 'certificate')} verified.")
        if self._has_sources:
            certified = puzzles_in_sources - self._tally[Subject.UNCERTIFIED_PUZZLE]
            print(f"{certified:,} of {plural(puzzles_in_sources, 'puzzle')} certified.")
        if falling_short := self._tally[Subject.EXPECTATION]:
            print(f"The certificates do not show what is expected of {plural(falling_short, 'puzzle')}.")


def _success_in_words(verification: Verification) -> str:
    """Return a verified claim, with the evidence that it rests on."""
    evidence = evidence_in_words(str(verification.evidence), verification.methods)
    return f"verified: {printable(str(verification.statement))} ({evidence})"


def _failure_in_words(verification: Verification) -> str:
    """Return the heading for a verification that did not succeed."""
    if verification.failed is None:
        return "undecided"
    if verification.subject is Subject.CERTIFICATE:
        return f"NOT verified: the {verification.failed} fails"
    return "FALLS SHORT" if verification.subject is Subject.EXPECTATION else "NOT certified"
