"""Which engines take which puzzles. An engine's module is loaded when it is first used."""

from functools import cache
from importlib import import_module

from gridproof.models.puzzle import Puzzle
from gridproof.solvers.budget import Budget, Stopped
from gridproof.solvers.question import Question
from gridproof.solvers.search import Search

# The first engine of a kind is the one that `auto` takes, and each is cross-checked by the next.
_ENGINES = {
    "nonogram": {"native": "nonogram.native.NativeSearch", "sat": "nonogram.sat.SatSearch"},
    "lightsout": {"native": "lightsout.native.NativeSearch", "cpsat": "lightsout.cpsat.CpSatSearch"},
    "mudcraft": {
        "native": "mudcraft.native.NativeSearch",
        "cpsat": "mudcraft.cpsat.CpSatSearch",
        "sat": "mudcraft.sat.SatSearch",
    },
}


def open_search(puzzle: Puzzle, engine: str, budget: Budget) -> Search[Puzzle]:
    return _search_class(puzzle.kind, engine)(puzzle, budget)


def first_engine(kind: str, engine: str) -> str:
    return next(iter(_ENGINES[kind])) if engine == "auto" else engine


def second_opinion(kind: str, engine: str) -> str:
    names = list(_ENGINES[kind])
    return names[names.index(engine) + 1] if engine != names[-1] else names[0]


def load_libraries(kind: str, question: Question) -> None:
    """Import now what the engines for this question would import while the clock runs."""
    engines = {first_engine(kind, question.engine)} & _ENGINES[kind].keys()
    if question.cross_check:
        engines |= {second_opinion(kind, engine) for engine in engines}
    for engine in engines - {"native"}:
        import_module(f"{__package__}.{engine}_solver")


@cache
def _search_class(kind: str, engine: str) -> type[Search[Puzzle]]:
    engines = _ENGINES[kind]
    path = next(iter(engines.values())) if engine == "auto" else engines.get(engine)
    if path is None:
        raise Stopped(f"the {engine} engine cannot take a {kind} puzzle; use auto, {' or '.join(engines)}")
    module, _, name = path.rpartition(".")
    search_class: type[Search[Puzzle]] = getattr(import_module(f"{__package__}.{module}"), name)
    return search_class
