"""What the page can ask for. Each operation takes the JSON of a request, and gives the JSON of its answer."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any, NamedTuple, TypedDict

import gridproof
from gridproof import Puzzle, PuzzleError
from gridproof.core.faults import describe_fault, fault_in_a_kind
from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.registry import view_of
from gridproof.formats.layouts.words import check_layout, parse_layout
from gridproof.formats.sources import Entry, SourceReader
from gridproof.output.reading_text import is_a_picture, read_as
from gridproof.system.limits import Limits
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

Json = dict[str, Any]

_BARE_MATRIX = re.compile(rb"""[\s\[\](),"'01]+""")


class LimitKeywords(TypedDict):
    """The limits, as the public functions take them."""

    time_limit: float | None
    memory_limit: float | None


class Reply(NamedTuple):
    status: int  # of HTTP
    body: bytes  # JSON


def check(request: Json, limits: LimitKeywords) -> Json:
    grade = bool(request.get("grade")) and HAS_KERNEL  # a verdict without a grade is better than none
    ambiguity = bool(request.get("ambiguity"))
    return gridproof.check(_puzzle_in(request), grade=grade, ambiguity=ambiguity, **limits).record()


def count(request: Json, limits: LimitKeywords) -> Json:
    return gridproof.count(_puzzle_in(request), **limits).record()


def repair(request: Json, limits: LimitKeywords) -> Json:
    puzzle = _puzzle_in(request)
    givens = bool(request.get("givens"))
    return gridproof.repair(puzzle, givens=givens, grade=request.get("grade"), **limits).record()


def explain(request: Json, limits: LimitKeywords) -> Json:
    hint = bool(request.get("hint"))
    return gridproof.explain(
        _puzzle_in(request), progress=request.get("progress"), hint=hint, **limits
    ).record()


def board(request: Json, limits: LimitKeywords) -> Json:
    """Return what the page needs to draw a click puzzle, and to play it."""
    puzzle = _puzzle_in(request)
    return view_of(puzzle).board_for_page(puzzle)


def open_content(request: Json, limits: LimitKeywords) -> Json:
    """Read one puzzle of a file's content. A nonogram with no stored solution is solved, if possible.

    The request has the file as `content`, in base64, and the `number` of the puzzle, counted from 1.
    """
    number = int(request.get("number", 1))
    entries = _entries_in(b64decode(request["content"], validate=True), request)
    if not 1 <= number <= len(entries):
        raise PuzzleError(f"there is no puzzle {number}: the file has {plural(len(entries), 'puzzle')}")
    entry = entries[number - 1]
    puzzle = entry.puzzle
    if isinstance(puzzle, PuzzleError):
        raise PuzzleError(f"puzzle {number} of {len(entries)}: {puzzle}") if len(entries) > 1 else puzzle
    view_of(puzzle).require_fit_for_page(puzzle)
    reading = read_as(puzzle, entry.format, entry.layout)  # before a solution is stored, which is no picture
    warnings = (*entry.warnings, *puzzle.warnings())
    unfit_picture = None
    if not puzzle.seeks_shortest and not puzzle.stored_solution():
        unfit_picture = puzzle.data().get("goal")
        half_the_time = limits["time_limit"] / 2 if limits["time_limit"] else None
        result = gridproof.solve(puzzle, time_limit=half_the_time, memory_limit=limits["memory_limit"])
        puzzle = puzzle.with_stored_solution(result.solutions[0] if result.solutions else None)
    file = BytesIO()
    gridproof.save(puzzle, file, format="json")
    return {
        "puzzle": json.loads(file.getvalue()),
        "warnings": warnings,
        "total": len(entries),
        "layout": entry.layout,
        "read_as": reading,
        "unfit_picture": unfit_picture,
    }


def _entries_in(content: bytes, request: Json) -> list[Entry]:
    """Read a file's content, in the request's `format` and by its `layout` if it has them.

    A bare grid can be of any kind. So if no format is given, and the file gives only bare grids or errors,
    the format that the request names in `picture_as` is tried. It is used if it reads every puzzle.
    """
    format_name = request.get("format") or None
    layout = str(request.get("layout") or "").strip() or None
    entries = list(SourceReader(format_name, layout=layout).read_content(content))
    if format_name or not request.get("picture_as"):
        return entries
    if not all(_may_be_a_board(entry, content) for entry in entries):
        return entries
    if layout and not _goes_with(layout, request["picture_as"]):
        return entries
    boards = list(SourceReader(request["picture_as"], layout=layout).read_content(content))
    return entries if any(isinstance(entry.puzzle, PuzzleError) for entry in boards) else boards


def _may_be_a_board(entry: Entry, content: bytes) -> bool:
    """Tell whether an entry is an error, or a grid of marks that does not say what it shows."""
    if isinstance(entry.puzzle, PuzzleError):
        return True
    if entry.layout:
        return is_a_picture(entry.layout)
    is_bare_matrix = bool(_BARE_MATRIX.fullmatch(content) and entry.puzzle.stored_solution())
    # The readers of data files suggest a board themselves, but only where the matrix is small.
    is_suggested = any("--format lightsout" in warning for warning in entry.warnings)
    return entry.format == "grid" or is_bare_matrix or is_suggested


def _goes_with(layout: str, format_name: str) -> bool:
    """Tell whether a layout may be given together with a format. A board has no clues, for example."""
    try:
        check_layout(parse_layout(layout), format_name)
    except UsageError:
        return False
    return True


def export(request: Json, limits: LimitKeywords) -> Json:
    """Write a puzzle file; or, with `show`, an image to print. The answer has the file in base64."""
    puzzle = _puzzle_in(request)
    format = str(request["format"])
    file = BytesIO()
    warnings: list[str] = []
    if "show" in request:
        result = gridproof.render(
            puzzle, file, show=request["show"], format=format, on_warning=warnings.append, **limits
        )
        # `result` is that of the search for what to draw, or None if no search was needed.
        if result and not file.tell():
            raise PuzzleError(f"there is nothing to draw: {result.reason}")
        if result:
            warnings = list(result.warnings)  # they include the warnings about printing
    else:
        warnings += gridproof.save(puzzle, file, format=format, **limits)
    return {"content": b64encode(file.getvalue()).decode(), "warnings": warnings}


OPERATIONS: dict[str, Callable[[Json, LimitKeywords], Json]] = {
    "check": check,
    "count": count,
    "repair": repair,
    "explain": explain,
    "board": board,
    "open": open_content,
    "export": export,
}


def answer(operation: str, body: bytes, limits: Limits) -> Reply:
    """Carry out an operation on the body of a request. An exception becomes a reply too."""
    try:
        request = json.loads(body)
        if not isinstance(request, dict):
            raise ValueError("a request is a JSON object")
        keywords = LimitKeywords(time_limit=limits.seconds, memory_limit=limits.megabytes)
        return Reply(200, json.dumps(OPERATIONS[operation](request, keywords)).encode())
    except gridproof.Undecided as error:
        return error_reply(503, str(error))
    except MemoryError:
        return error_reply(503, "it needs more memory than the page allows")
    except Exception as error:
        # An error from the code of another package's kind is that kind's bug, unless it is a PuzzleError.
        may_be_the_requests_fault = isinstance(error, PuzzleError) or not fault_in_a_kind(error)
        if may_be_the_requests_fault and isinstance(error, KeyError):
            return error_reply(400, f"the request lacks {error}")
        if may_be_the_requests_fault and isinstance(
            error, ValueError | TypeError | OverflowError | RecursionError
        ):
            return error_reply(400, str(error))
        return error_reply(500, describe_fault(error))


def error_reply(status: int, message: str) -> Reply:
    return Reply(status, json.dumps({"error": message}).encode())


def _puzzle_in(request: Json) -> Puzzle:
    """Read the request's puzzle as a file would be read, so that the same limits hold."""
    if not isinstance(request["puzzle"], dict):
        raise PuzzleError('"puzzle" must be a JSON object')
    puzzle = next(SourceReader("json").read_content(json.dumps(request["puzzle"]).encode())).puzzle
    if isinstance(puzzle, PuzzleError):
        raise PuzzleError(str(puzzle).removeprefix("line 1: "))  # the user has not seen that text
    view_of(puzzle).require_fit_for_page(puzzle)
    return puzzle
