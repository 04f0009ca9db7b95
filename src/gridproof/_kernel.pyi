"""The C++ kernel. Its headers, in kernel/, explain the algorithms.

For nonograms, colour 0 is blank and the inks are 1 and up. Lines are numbered from 0, the rows and then the
columns, and cells from 0 in reading order. A picture has one byte for each cell: its colour, or 255 if the
cell is open, which means that it has more than one colour left.
"""

from collections.abc import Callable, Sequence
from enum import Enum

SOURCE_HASH: str
"""A hash of the kernel's source, by which the machines of a cluster compare their kernels."""

# Limits

class Terminator:
    """Let a limit or Ctrl-C end a long call. The object that was working must not be used after that."""

    def __init__(self, check: Callable[[int], None], /) -> None:
        """Call `check(0)` about every 10 ms of work, and `check(size)` before a large allocation.

        The size is in bytes. `check` stops the work by raising an exception.
        """

# Nonograms: line logic and probing

class PartialGrid:
    """Hold the colours that each cell of a nonogram may still have, and narrow them by line logic."""

    def __init__(
        self,
        rows: tuple[tuple[tuple[int, str], ...], ...],
        columns: tuple[tuple[tuple[int, str], ...], ...],
        color_keys: str,
        /,
    ) -> None:
        """Allow every colour in every cell. `color_keys` has a character for each colour, blank first.

        A clue is a tuple of (length, character) blocks. A length of 0 is blotted, which means unknown, and
        the single block (0, "?") is a missing clue.
        """

    def assign(self, cells: bytes, /) -> None:
        """Give the cells a picture's colours, skipping its open cells. `propagate` draws the consequences."""

    def forbid(self, line: int, position: int, color: int, /) -> None:
        """Remove one colour from one cell. `propagate` draws the consequences."""

    def copy(self) -> PartialGrid:
        """Return an independent copy."""

    def propagate(self, terminator: Terminator, /) -> bool:
        """Run line logic to its fixed point. Return False if a line is broken: it has no placement left."""

    def probe(self, max_idle_revisions: int, terminator: Terminator, known_solution: bytes = b"") -> int:
        """Forbid the colours that would lead line logic to a broken line, and return how many there were.

        It stops when no such colour is left, or after `max_idle_revisions` revisions without finding one.
        A revision is one run of line logic on one line. The colours of a `known_solution` are not tried.
        `propagate` must have run first.
        """

    def domains(self, line: int, /) -> list[list[int]]:
        """Return, for each cell of a line, the colours that it has left."""

    def line_picture(self, line: int, /) -> bytes:
        """Return the picture of one line."""

    def picture(self) -> bytes:
        """Return the picture of the whole grid."""

    def revisions(self) -> int:
        """Return how often line logic has been run on a single line, which is a measure of work."""

    def broken_line(self) -> int:
        """Return the line that was found to have no placement, or -1."""

    def is_solved(self) -> bool:
        """Return whether no cell is open, and `propagate` has confirmed every line."""

# Nonograms: deductions one at a time

def line_eliminations(grid: PartialGrid, line: int, overlap_only: bool, /) -> list[tuple[int, int]] | None:
    """Return the (position, colour) pairs that one line rules out, or None if it has no placement.

    With `overlap_only`, return only what its leftmost and rightmost placements show. The grid is not changed.
    """

def narrow_in_rounds(grid: PartialGrid, terminator: Terminator, /) -> int:
    """Narrow all the lines at once, round after round, and return how many rounds changed something.

    The puzzle must have a solution.
    """

class Stage:
    """One round of `narrow_easiest_first`."""

    @property
    def rule(self) -> int:
        """The rule used: 0 for full or complete lines, 1 for overlap, and 2 for any other line logic."""

    @property
    def steps(self) -> int:
        """The number of lines that the round narrowed."""

    @property
    def blocks(self) -> int:
        """The number of blocks in those lines' clues."""

    @property
    def open_lines(self) -> int:
        """The number of lines that had open cells before the round."""

def narrow_easiest_first(grid: PartialGrid, terminator: Terminator, /) -> list[Stage]:
    """Narrow like `narrow_in_rounds`, but use in each round only the easiest rule that gives anything."""

def quickest_contradiction(grid: PartialGrid, terminator: Terminator, /) -> tuple[int, int, int] | None:
    """Return the cell and colour that break a line in the fewest revisions, and that line; or None.

    `propagate` must have run first.
    """

# SAT

class Outcome(Enum):
    """How a slice of search ended."""

    FOUND = 0
    """There is a solution."""
    EXHAUSTED = 1
    """There is no solution, apart from those that were excluded."""
    UNFINISHED = 2
    """The limit on conflicts was reached."""

class CdclSolver:
    """Solve formulas in DIMACS literals with the kernel's clause-learning solver. It is bound for tests."""

    def new_variable(self) -> int:
        """Add a variable, and return its number. The first is 1."""

    def add_clause(self, distinct_literals: Sequence[int], /) -> None:
        """Add a clause over variables that exist."""

    def solve(self, max_conflicts: int, terminator: Terminator, /) -> Outcome:
        """Go on searching for about `max_conflicts` more conflicts."""

    def is_true(self, literal: int, /) -> bool:
        """Return whether a literal is true in the model that was just found."""

    def exclude_model(self) -> None:
        """Forbid the model that was just found."""

    def conflicts(self) -> int:
        """Return the number of conflicts so far."""

    def restarts(self) -> int:
        """Return the number of restarts so far."""

# Nonograms: search

class ClauseSearch:
    """Find, exclude and count a nonogram's solutions with the kernel's SAT solver."""

    def __init__(self, grid: PartialGrid, seed: int, terminator: Terminator, /) -> None:
        """Encode a grid on which `propagate` has succeeded. A seed other than 0 shuffles the search."""

    def search(self, max_conflicts: int, terminator: Terminator, /) -> Outcome:
        """Go on looking for a solution that has not been excluded."""

    def picture(self) -> bytes:
        """Return the solution that was just found."""

    def exclude(self, cells: bytes, /) -> None:
        """Forbid every solution that has the colours of this picture, which may leave cells open."""

    def enumerate(self, effort: int, terminator: Terminator, /) -> bool:
        """Count and exclude solutions, and return True once there are no more.

        It pauses when this call's conflicts and solutions together come to about `effort`.
        """

    def solutions_counted(self) -> int:
        """Return the number of solutions that `enumerate` has counted so far."""

    def conflicts(self) -> int:
        """Return the number of conflicts so far."""

    def work(self) -> int:
        """Return the number of literals propagated and long clauses read so far."""

    def set_phases(self, cells: bytes, force_phases: bool) -> None:
        """Try the colours of this picture first, and with `force_phases` keep returning to them."""

class BeliefPropagation:
    """Guess a nonogram's solutions by reinforced belief propagation. It proves nothing."""

    def __init__(self, grid: PartialGrid, seed: int, terminator: Terminator, /) -> None:
        """Prepare for a grid whose clues tell every length, and on which `propagate` has succeeded."""

    def run(self, iterations: int, favours_drawings: bool, terminator: Terminator, /) -> int:
        """Make a fresh guess, and return how many of its lines miss their clues.

        Lines are compared by their hashes, so a guess that scores 0 must still be checked.
        """

    def work_per_iteration(self) -> int:
        """Return the rough cost of one iteration, in units of some ten nanoseconds."""

    def picture(self) -> bytes:
        """Return the guess of the last `run`."""

# Nonograms: counting

class Group:
    """A set of open cells whose colours are independent of all the other cells'."""

    @property
    def cells(self) -> list[int]:
        """The cells, in reading order."""

def independent_groups(grid: PartialGrid, terminator: Terminator, /) -> list[Group]:
    """Split the open cells of a grid on which `propagate` has succeeded.

    The puzzle's number of solutions is the product of the groups' numbers.
    """

class SweepCounter:
    """Count a group's solutions by dynamic programming, one cell at a time."""

    def __init__(self, group: Group, terminator: Terminator, /) -> None:
        """Choose the order of the cells."""

    def advance(self, effort: int, max_bytes: int, terminator: Terminator, /) -> bool:
        """Go on for about `effort` table updates, and return True once `count` is ready."""

    def is_out_of_memory(self) -> bool:
        """Return whether the sweep has given up for good, because its tables would pass `max_bytes`."""

    def last_effort(self) -> int:
        """Return the effort that the last `advance` spent, which may exceed what it was given."""

    def cell_order(self) -> list[int]:
        """Return the cells in the order in which they are swept."""

    def progress(self) -> float:
        """Return the fraction of the cells that have been swept."""

    def count(self) -> int:
        """Return the number of solutions. The sweep must have finished."""

# Mudcraft. Cells are numbered from 0 in the order of decision, and each list has an entry for each cell.
# A cell is "wrong" if it would end unlike the target.

class MudcraftInstance:
    """A Mudcraft puzzle as the kernel sees it."""

    def __init__(
        self,
        neighbours: Sequence[Sequence[int]],
        differs: Sequence[int],
        target_is_forest: Sequence[int],
        max_clicks: Sequence[int],
        /,
    ) -> None:
        """Copy the lists. `differs` is 1 where start and target differ, and 0 elsewhere."""

def anneal(
    task: MudcraftInstance, penalties: Sequence[float], moves_per_cell: int, terminator: Terminator, /
) -> list[int]:
    """Return a short sequence of cells to click, found by simulated annealing. It may leave cells wrong.

    `penalties` say how many clicks it is worth to get each cell right.
    """

BEAM_SLOTS: int
"""The most cells that beam search can track at once: those on the frontier or beside it.

The frontier is the decided cells that still have an undecided neighbour.
"""

class BeamInstance:
    """A Mudcraft board, or a part of one, for `beam_search`."""

    def __init__(
        self,
        neighbours: list[list[int]],
        starts_wrong: list[int],
        target_is_forest: list[int],
        fixed_times: list[int],
        repairs: list[int],
        /,
    ) -> None:
        """Copy the lists.

        `starts_wrong` is 1 where a cell is wrong unless it or a neighbour is clicked. `fixed_times` is -1
        for a cell to decide, 0 for no click, or the time of a click from 1 to 254. `repairs` says how a cell
        that is left wrong can be put right: 0 not at all, 1 by a double click, 2 by cells outside the task.
        """

def beam_search(task: BeamInstance, width: int, terminator: Terminator, /) -> list[int]:
    """Return the time of each cell's click, or 0 for no click. It may leave cells wrong.

    The search keeps up to `width` sets of choices after each cell.
    """

IMPOSSIBLE: int
"""The cost of what cannot be done, in a `BandSolution` or a `MultisetSearch`."""

class BandSolution:
    """The least cost of a band, and clicks that have that cost."""

    @property
    def cost(self) -> int:
        """The least cost, or IMPOSSIBLE."""

    @property
    def clicks(self) -> list[int]:
        """For each cell 0, 1 or 2: no clicks, an odd or an even number. It is empty unless wanted."""

def solve_band(
    task: MudcraftInstance,
    is_inside: list[int],
    click_costs: list[tuple[int, int, int, int]],
    wants_clicks: bool,
    terminator: Terminator,
    /,
) -> BandSolution:
    """Find the least cost at which the cells inside a band meet the parity rule and the flip rule.

    docs/mudcraft.md states the rules. `click_costs` has the costs of 0, 1, 2 and 3 clicks on each cell, none
    negative. With `wants_clicks` the whole table is held in memory, and otherwise two steps of it.
    """

class SearchPlan:
    """How much time and memory a `MultisetSearch` spends on pruning."""

    def __init__(self, keeps_layer: list[int], has_flip_rule: list[int], cache_bytes: int, /) -> None:
        """Copy the lists, which have a 1 or a 0 for each cell.

        The search can prune just before the cells in `keeps_layer`. The cells in `has_flip_rule` make the
        parity table's bounds higher, and its filling slower.
        """

class MultisetSearch:
    """List the multisets of clicks that solve a Mudcraft puzzle in some order.

    A multiset meets the parities if it flips every unclicked cell to its target.
    """

    def __init__(self, task: MudcraftInstance, plan: SearchPlan, terminator: Terminator, /) -> None:
        """Fill the parity table, by which the search prunes."""

    def parity_minimum(self) -> int:
        """Return the fewest clicks that meet the table's rules, or IMPOSSIBLE. No solution is shorter."""

    def branchings(self) -> int:
        """Return how often the search has branched on a cell to compute a bound."""

    def parity_solutions(self, clicks: int, max_listed: int, terminator: Terminator, /) -> list[list[int]]:
        """Return multisets of this size that meet the parities, with or without an order, as cell lists."""

    def enumerate(
        self,
        clicks: int,
        visit: Callable[[list[int], list[tuple[int, int]]], bool],
        terminator: Terminator,
        /,
    ) -> bool:
        """Call `visit` for each multiset of this size that has an order. Return False if `visit` stopped it.

        `visit` is given the clicks on each cell, and a (clicks, orders) pair for each connected group of
        clicked cells. It returns whether to go on.
        """

# Lights Out

class MinWeightSums:
    """The result of `min_weight_sums` and of `lightest_pairs`."""

    @property
    def weight(self) -> int:
        """The least Hamming weight."""

    @property
    def count(self) -> int:
        """The number of sums that give that weight."""

    @property
    def sums(self) -> list[int]:
        """Up to `max_listed` of those sums. Bit i of each is set if it includes basis vector i."""

def min_weight_sums(
    signatures: Sequence[int],
    offset: Sequence[int],
    dimension: int,
    max_listed: int,
    terminator: Terminator,
    /,
) -> MinWeightSums:
    """Find the vectors of least weight among `offset` + any sum of `dimension` basis vectors, over GF(2).

    Both lists have an entry for each cell. Bit i of a cell's signature is its bit in basis vector i.
    """

class Patterns:
    """The patterns of one part. kinds/lightsout/by_parts.py defines part, half, pattern and image."""

    def __init__(
        self,
        signatures: Sequence[int],
        offset: Sequence[int],
        images: Sequence[int],
        shared: int,
        max_listed: int,
        terminator: Terminator,
        /,
    ) -> None:
        """Weigh every pattern, and list those of as many of the least weights as fit within `max_listed`.

        The first two lists are as in `min_weight_sums`. `images` has an entry for each of up to 32 basis
        vectors. The last `shared` of these vectors are also in the basis of the other part of the half.
        """

    def counts(self) -> list[int]:
        """Return the number of patterns of each weight from 0, as far as they are listed."""

def lightest_pairs(
    half: tuple[Patterns, Patterns],
    weights: tuple[int, int],
    other_half: tuple[Patterns, Patterns],
    min_weight: int,
    max_weight: int,
    max_listed: int,
    terminator: Terminator,
    /,
) -> MinWeightSums:
    """Among the vectors whose two patterns on `half` have these weights, find the lightest on the other half.

    A vector is left out unless it weighs from `min_weight` to `max_weight` there. The result has the weight
    on the other half, and the vectors' images as its sums. Its count is 0 if every vector was left out.
    """

class HowellForm:
    """Keep the span of some rows modulo k in Howell form, the echelon form that works for every k.

    A row has one byte for each column. Its pivot is its last column that is not zero.
    """

    def __init__(self, modulus: int, columns: int, /) -> None:
        """Start with no rows. The modulus is from 2 to 10."""

    def add(self, row: bytes, terminator: Terminator, /) -> None:
        """Add a row to the span."""

    def reduce(self, row: bytes, first_column: int, terminator: Terminator, /) -> bytes:
        """Return `row` with its columns cleared from the last down to `first_column`, by subtracting rows.

        The reduction stops at a column that cannot be cleared.
        """

    def row_at(self, pivot: int, /) -> bytes:
        """Return the row that has this pivot, up to and including the pivot, or b"" if there is none."""

class CosetSearchResult:
    """The result of `CosetSearch.find_minimum`."""

    @property
    def is_complete(self) -> bool:
        """Whether the search finished. If not, the other fields describe only what it saw."""

    @property
    def weight(self) -> int:
        """The least weight, if `count` is not 0."""

    @property
    def count(self) -> int:
        """The number of vectors of that weight."""

    @property
    def vectors(self) -> list[list[int]]:
        """Up to `max_listed` of those vectors."""

class CosetSearch:
    """Search `offset` + any combination of the generators, modulo k, by branch and bound.

    A vector's weight is the sum of its entries.
    """

    def __init__(
        self,
        modulus: int,
        max_entry: int,
        offset: list[int],
        generators: list[list[int]],
        terminator: Terminator,
        /,
    ) -> None:
        """Prepare the search, which leaves out each vector that has an entry above `max_entry`.

        The generators are rows of a Howell form, the last pivot first.
        """

    def find_minimum(
        self, max_weight: int, max_listed: int, effort: float, terminator: Terminator, /
    ) -> CosetSearchResult:
        """Find the vectors of least weight among those that weigh at most `max_weight`.

        `effort` limits how many entries of cost tables the search may compute.
        """

# Any click puzzle

class Census:
    """Count the positions of a click puzzle by their distance from the start, by breadth-first search.

    A position is a number in base `states`, with a digit for each cell; cell 0 has the lowest. The frontier
    is the set of positions at the greatest distance so far.
    """

    def __init__(
        self, states: int, cells: int, clicks: list[list[list[int]]], terminator: Terminator, /
    ) -> None:
        """Start from position 0. `clicks[i][cell][state]` is the state that click i leaves that cell in."""

    def advance(self, terminator: Terminator, /) -> int:
        """Go one click further, and return how many positions are new. If none is, the frontier stays."""

    def sample_frontier(self, max_positions: int, /) -> list[int]:
        """Return up to `max_positions` positions of the frontier, evenly spaced over it."""
