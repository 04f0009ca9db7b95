"""What the page can ask for. Each takes the JSON of a request, and gives the JSON of its answer."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any, cast

import gridproof
from gridproof import Puzzle, PuzzleError
from gridproof.core.faults import described, fault_in_a_kind
from gridproof.core.registry import view_of
from gridproof.formats.sources import Entry, read_content
from gridproof.models.wording import plural

Data = dict[str, Any]


def check(request: Data, limits: Data) -> Data:
    grade, ambiguity = bool(request.get("grade")), bool(request.get("ambiguity"))
    return gridproof.check(_puzzle(request), grade=grade, ambiguity=ambiguity, **limits).record()


def count(request: Data, limits: Data) -> Data:
    return gridproof.count(_puzzle(request), **limits).record()


def repair(request: Data, limits: Data) -> Data:
    puzzle = cast(gridproof.Nonogram, _puzzle(request))
    return gridproof.repair(
        puzzle, givens=bool(request.get("givens")), grade=request.get("grade"), **limits
    ).record()


def explain(request: Data, limits: Data) -> Data:
    progress, hint = request.get("progress"), bool(request.get("hint"))
    return gridproof.explain(_puzzle(request), progress=progress, hint=hint, **limits).record()


def board(request: Data, limits: Data) -> Data:
    """What it takes to draw a click puzzle, and to play it."""
    puzzle = _puzzle(request)
    return view_of(puzzle).board_for_page(puzzle)


def open_content(request: Data, limits: Data) -> Data:
    """One puzzle of a file's content. A nonogram gets a picture if it has a solution, and none otherwise."""
    number = int(request.get("number", 1))
    entries = _entries(b64decode(request["content"], validate=True), request)
    if not 1 <= number <= len(entries):
        raise PuzzleError(f"there is no puzzle {number}: the file has {plural(len(entries), 'puzzle')}")
    _, _, puzzle, origin = entries[number - 1]
    if isinstance(puzzle, PuzzleError):
        raise PuzzleError(f"puzzle {number} of {len(entries)}: {puzzle}") if len(entries) > 1 else puzzle
    warnings = (*origin.warnings, *_small(puzzle).warnings())
    if not puzzle.seeks_shortest and not puzzle.stored_solution():
        solutions = gridproof.solve(puzzle, **limits | {"time_limit": limits["time_limit"] / 2}).solutions
        puzzle = puzzle.with_stored_solution(solutions[0] if solutions else None)
    gridproof.save(puzzle, file := BytesIO(), format="json")
    return {"puzzle": json.loads(file.getvalue()), "warnings": warnings, "total": len(entries)}


def _entries(content: bytes, request: Data) -> list[Entry]:
    """A bare picture can be more than one kind of puzzle. `picture_as` names the format to try for it."""
    entries = list(read_content(content, request.get("format") or None))
    is_in_doubt = all(
        entry.origin.format == "grid" or isinstance(entry.puzzle, PuzzleError) for entry in entries
    )
    if request.get("picture_as") and not request.get("format") and is_in_doubt:
        boards = list(read_content(content, request["picture_as"]))
        if not any(isinstance(entry.puzzle, PuzzleError) for entry in boards):
            return boards
    return entries


def export(request: Data, limits: Data) -> Data:
    """A puzzle file; or, with `show`, a picture to print."""
    puzzle, format, file = _puzzle(request), str(request["format"]), BytesIO()
    warnings: list[str] = []
    if "show" in request:
        show = request["show"]
        result = gridproof.render(
            puzzle, file, show=show, format=format, on_warning=warnings.append, **limits
        )
        if result and not file.tell():
            raise PuzzleError(f"there is nothing to draw: {result.reason}")
        if result:
            warnings = list(result.warnings)  # they include those of the print
    else:
        warnings += gridproof.save(puzzle, file, format=format, **limits)
    return {"content": b64encode(file.getvalue()).decode(), "warnings": warnings}


OPERATIONS: dict[str, Callable[[Data, Data], Data]] = {
    "check": check,
    "count": count,
    "repair": repair,
    "explain": explain,
    "board": board,
    "open": open_content,
    "export": export,
}


def answer(name: str, body: bytes, limits: Data) -> tuple[int, Data]:
    """An HTTP status, and the answer or the error."""
    try:
        request = json.loads(body)
        if not isinstance(request, dict):
            raise ValueError("a request is a JSON object")
        return 200, OPERATIONS[name](request, limits)
    except gridproof.Undecided as error:
        return 503, {"error": str(error)}
    except MemoryError:
        return 503, {"error": "it needs more memory than the page allows"}
    except Exception as error:
        if isinstance(error, PuzzleError) or not fault_in_a_kind(error):
            if isinstance(error, KeyError):
                return 400, {"error": f"the request lacks {error}"}
            if isinstance(error, ValueError | TypeError | OverflowError | RecursionError):
                return 400, {"error": str(error)}
        return 500, {"error": described(error)}


def _puzzle(request: Data) -> Puzzle:
    """It is read as a file would be, so the same limits hold."""
    if not isinstance(request["puzzle"], dict):
        raise PuzzleError('"puzzle" must be a JSON object')
    puzzle = next(read_content(json.dumps(request["puzzle"]).encode(), "json")).puzzle
    if isinstance(puzzle, PuzzleError):
        raise PuzzleError(str(puzzle).removeprefix("line 1: "))  # of a text that the user has not seen
    return _small(puzzle)


def _small(puzzle: Puzzle) -> Puzzle:
    view_of(puzzle).require_fit_for_page(puzzle)
    return puzzle
