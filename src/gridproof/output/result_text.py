"""A result as one line of text, which the terminal, the reports and the notebook share."""

from collections.abc import Mapping
from typing import Any

from gridproof.core.result import Result, Verdict
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import decimal_digits, plural

_USUALLY_UNWANTED = (Verdict.MULTIPLE, Verdict.NONE)


def format_tally(tally: Mapping[Verdict, int]) -> str:
    """Say how many puzzles have each verdict, as in "12 unique, 1 multiple"."""
    return ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict if tally.get(verdict))


def label(result: Result) -> str:
    """Say which puzzle a result is about, as in "book.jsonl #3 (Anchor)"."""
    text = result.source or "puzzle"
    if result.index and result.index > 1:
        text += f" #{result.index}"
    if result.name:
        text += f" ({result.name})"
    return printable(text)


def describe_duplicate(original: Mapping[str, Any]) -> str:
    """Put a result's `duplicate_of` into words."""
    if original["source"] is None:  # it was given as a Python object
        return f"it is the same as puzzle #{original['index']}"
    return f"it is the same as {label(Result(**original))}"


def outcome(result: Result) -> str:
    """State the verdict and then its details, as in "unique: 4 clicks, proved minimal; exactly 1 way"."""
    if result.command == "check" and result.verdict is Verdict.SOLVED:  # a player's answer was checked
        if result.clicks is None:
            return "solved: the answer is right"
        return f"solved: the answer is right; the fewest clicks are {result.clicks:,}"

    details = []
    if result.reason:
        details.append(printable(result.reason))
    if about_clicks := _describe_clicks(result):
        details.append(about_clicks)
    if about_solutions := _describe_solutions(result):
        details.append(about_solutions)
    # `unmet` lists the requirements that the puzzle fails. It is empty if all are met, and None if there
    # are none or the verdict is `undecided`.
    if result.unmet:
        details += [f"FALLS SHORT: {printable(text)}" for text in result.unmet]
    elif result.unmet is not None and result.verdict in _USUALLY_UNWANTED:
        details.append("as expected")
    return f"{result.verdict}: {'; '.join(details)}" if details else result.verdict.value


def answer_first(result: Result) -> str:
    """Return `outcome`, but with the verdict last if the question was for a number and that is known."""
    asks_for_number = result.command == "count" or (result.command == "prove" and result.clicks is not None)
    if not asks_for_number or result.verdict not in (Verdict.UNIQUE, Verdict.MULTIPLE):
        return outcome(result)
    verdict, _, details = outcome(result).partition(": ")
    return f"{details} (verdict: {verdict})"


def is_about_clicks(result: Result) -> bool:
    """Tell whether a result has a minimum number of clicks, or a bound on it."""
    return result.clicks is not None or result.lower_bound is not None


def _describe_clicks(result: Result) -> str | None:
    """State the minimum, or the bounds that are known for it. Return None if there is no lower bound."""
    if result.clicks is not None:
        return f"{plural(result.clicks, 'click')}, proved minimal"
    if result.lower_bound is None:
        return None
    text = f"it takes at least {plural(result.lower_bound, 'click')}"
    if result.solutions:
        text += f", and {len(result.solutions[0]):,} will do"
    return text


def _describe_solutions(result: Result) -> str | None:
    """State how hard the one solution is to find, or else how many solutions there are, if known."""
    if result.difficulty:
        score = f", score {result.difficulty['score']:,}" if "score" in result.difficulty else ""
        return f"grade {result.grade}{score} ({_describe_difficulty(result.difficulty)})"
    if result.line_solvable is not None and result.verdict is Verdict.UNIQUE:
        return "line logic solves it" if result.line_solvable else "it needs more than line logic"
    if number := result.count or result.at_least:
        qualifier = "exactly" if result.count else "at least"
        noun = "way" if is_about_clicks(result) else "solution"
        ending = "" if number == 1 else "s"
        return f"{qualifier} {decimal_digits(number, ',')} {noun}{ending}"
    if result.verdict is Verdict.MULTIPLE:
        return "more than one way" if is_about_clicks(result) else "it is ambiguous"
    return None


def _describe_difficulty(difficulty: Mapping[str, float]) -> str:
    """State the measurements behind a nonogram's grade."""
    rounds = plural(int(difficulty["rounds"]), "round")
    if difficulty["settled"] == 1:  # the share of the cells that line logic settles, from 0 to 1
        enough = "enough" if difficulty["overlap"] else "not enough"
        return f"{rounds} of line logic, overlap alone is {enough}"
    percent = min(99, round(100 * difficulty["settled"]))  # never round up to 100
    # A probe is a colour that was ruled out for a cell, because line logic refutes it once it is assumed.
    probes = plural(int(difficulty["probes"]), "probe")
    return f"line logic settles {percent}% in {rounds}, then {probes}"
