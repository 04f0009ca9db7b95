"""Which of the optional methods a kind has written, and what its author is told about the others."""

from inspect import signature

from gridproof.core.registry import kind_of
from gridproof.encoders.cnf import Encoding
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import join_with_and

# Each optional method, with the class that declares it and the names of its arguments.
_METHODS: dict[str, tuple[type, tuple[str, ...]]] = {
    "rules": (Encoding, ()),
    "clues": (Encoding, ()),
    "clauses": (Encoding, ()),
    "fact": (Encoding, ("literal",)),
    "without": (Puzzle, ("names",)),
    "with_all_clues": (Puzzle, ("solution",)),
}


def encoding_of(puzzle: Puzzle) -> Encoding:
    """Return a new encoding of a puzzle that has passed `require`."""
    encoder = kind_of(puzzle).sat
    assert encoder
    return encoder(puzzle)


def require(puzzle: Puzzle, done: str, *methods: str) -> None:
    """Raise PuzzleError unless the kind names its clues, and has these further methods.

    `done` says what is to be done to the puzzle, such as "repaired".
    """
    kind = kind_of(puzzle)
    refusal = f"{kind.title} cannot be {done}"
    if puzzle.seeks_shortest:
        raise PuzzleError(f"{refusal}, since a puzzle that seeks the shortest solution has no clues")
    if kind.sat is None:
        raise PuzzleError(f"{refusal}; give its kind a sat= encoder with the methods rules() and clues()")
    encoding = encoding_of(puzzle)
    missing = [] if _has_all_its_rules(encoding) else [f"{type(encoding).__name__}.rules()"]
    for name in "clues", *methods:
        declarer, arguments = _METHODS[name]
        owner = encoding if declarer is Encoding else puzzle
        if not has_written(owner, name):
            missing.append(f"{type(owner).__name__}.{name}({', '.join(arguments)})")
    if missing:
        noun = "method" if len(missing) == 1 else "methods"
        raise PuzzleError(f"{refusal}; write the {noun} {join_with_and(missing)}")


def has_written(owner: Encoding | Puzzle, name: str) -> bool:
    """Tell whether a kind has its own version of an optional method.

    A kind of an earlier release may use the name for data, or for a method with other arguments.
    """
    declarer, arguments = _METHODS[name]
    method = getattr(owner, name, None)
    if not callable(method) or getattr(method, "__func__", None) is getattr(declarer, name):
        return False
    try:
        signature(method).bind(*arguments)
    except TypeError:
        return False
    return True


def _has_all_its_rules(encoding: Encoding) -> bool:
    """Tell whether the rules and the clues can be taken for the whole formula.

    An encoder that has its own `clauses` must have `rules` too. If a subclass overrides only `clauses`, it
    may add a rule of which the inherited `rules` knows nothing.
    """
    if not has_written(encoding, "clauses"):
        return True
    for base in type(encoding).__mro__:
        if "rules" in vars(base) or "clues" in vars(base):
            return has_written(encoding, "rules")
        if "clauses" in vars(base):
            break
    return False
