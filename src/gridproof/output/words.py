"""Results in words."""

from collections.abc import Mapping

from gridproof.core.result import Result, Verdict
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import decimal_digits, plural

_BAD = (Verdict.MULTIPLE, Verdict.NONE)


def tallied(tally: Mapping[Verdict, int]) -> str:
    return ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict if tally.get(verdict))


def label(result: Result) -> str:
    """Which puzzle a result is about."""
    where = result.source or "puzzle"
    if result.index and result.index > 1:
        where += f" #{result.index}"
    return printable(f"{where} ({result.name})" if result.name else where)


def outcome(result: Result) -> str:
    """The verdict, and what goes with it."""
    if result.command == "check" and result.verdict is Verdict.SOLVED:
        fewest = f"; the fewest clicks are {result.clicks:,}" if result.clicks is not None else ""
        return f"solved: the answer is right{fewest}"
    facts = [*_about_clicks(result), *_about_solutions(result)]
    if result.reason:
        facts.insert(0, printable(result.reason))
    if result.unmet is not None:
        facts += [f"FALLS SHORT: {printable(text)}" for text in result.unmet] or ["as expected"] * (
            result.verdict in _BAD
        )
    return f"{result.verdict}: {'; '.join(facts)}" if facts else result.verdict.value


def answer_first(result: Result) -> str:
    """Where the question was for a number, the verdict goes last."""
    verdict, _, facts = outcome(result).partition(": ")
    wants_number = result.command == "count" or (result.command == "prove" and result.clicks is not None)
    is_counted = result.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE)
    return f"{facts} (verdict: {verdict})" if wants_number and is_counted else outcome(result)


def takes_clicks(result: Result) -> bool:
    return result.clicks is not None or result.lower_bound is not None


def _about_clicks(result: Result) -> list[str]:
    if result.clicks is not None:
        return [f"{plural(result.clicks, 'click')}, proved minimal"]
    if result.lower_bound is None:
        return []
    best = f", and {len(result.solutions[0]):,} will do" if result.solutions else ""
    return [f"it takes at least {plural(result.lower_bound, 'click')}{best}"]


def _figures(difficulty: Mapping[str, float]) -> str:
    rounds = plural(int(difficulty["rounds"]), "round")
    if difficulty["settled"] == 1:
        return (
            f"{rounds} of line logic, overlap alone is {'enough' if difficulty['overlap'] else 'not enough'}"
        )
    share = min(99, round(100 * difficulty["settled"]))
    return f"line logic settles {share}% in {rounds}, then {plural(int(difficulty['probes']), 'probe')}"


def _about_solutions(result: Result) -> list[str]:
    noun = "way" if takes_clicks(result) else "solution"
    if result.difficulty:
        score = f", score {result.difficulty['score']:,}" if "score" in result.difficulty else ""
        return [f"grade {result.grade}{score} ({_figures(result.difficulty)})"]
    if result.line_solvable is not None and result.verdict is Verdict.UNIQUE:
        return ["line logic solves it" if result.line_solvable else "it needs more than line logic"]
    if number := result.count or result.at_least:
        amount = f"{'exactly' if result.count else 'at least'} {decimal_digits(number, ',')}"
        return [f"{amount} {noun}{'s' * (number != 1)}"]
    if result.verdict is Verdict.MULTIPLE:
        return ["more than one way" if takes_clicks(result) else "it is ambiguous"]
    return []
