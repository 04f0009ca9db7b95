"""Slow and obvious answers, which use nothing of gridproof's engines."""

import itertools
import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def reference(name):
    """Return the puzzles of a reference file, as JSON objects with their answers under `expect`."""
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


def runs(line):
    """Return a line's clue: the length and the key of each block."""
    return tuple((len(list(run)), key) for key, run in itertools.groupby(line) if key != ".")


@cache
def lines_by_clue(length, keys):
    """Return every line of this length over these keys, grouped by its clue."""
    lines = {}
    for line in map("".join, itertools.product(keys, repeat=length)):
        lines.setdefault(runs(line), []).append(line)
    return lines


def lines_with(clue, length, keys):
    """Return the lines that fit a clue. A block of length 0 is blotted, and colour ? means a missing clue."""
    by_clue = lines_by_clue(length, keys)
    if all(size for size, _ in clue):
        return by_clue.get(clue, [])
    # Each exact clue is spelled like "3:#,1:r,", and matched against a regular expression.
    pattern = ""
    for size, key in clue:
        if key == "?":
            pattern += ".*"
        else:
            pattern += f"{size or '[0-9]+'}:{re.escape(key)},"
    matches = re.compile(pattern).fullmatch
    lines = []
    for exact_clue, its_lines in by_clue.items():
        if matches("".join(f"{size}:{key}," for size, key in exact_clue)):
            lines += its_lines
    return lines


def keys_of(puzzle):
    """Return the keys that a nonogram's cells may have, the blank first."""
    return "." + ("".join(sorted({"#", *puzzle.colors})) if puzzle.is_exact else puzzle.inks)


def fits(line, known):
    """Tell whether a line agrees with what is known of it, where ? is an open cell."""
    return all(k in ("?", cell) for cell, k in zip(line, known, strict=True))


def all_grids(puzzle):
    """Return every solution of a small nonogram: place row after row, while the columns can follow."""
    keys = keys_of(puzzle)
    columns = [lines_with(clue, puzzle.height, keys) for clue in puzzle.columns]
    beginnings = [{line[:n] for line in lines for n in range(puzzle.height + 1)} for lines in columns]
    givens = puzzle.givens or ["?" * puzzle.width] * puzzle.height
    grids = [()]
    for clue, known in zip(puzzle.rows, givens, strict=True):
        rows = [row for row in lines_with(clue, puzzle.width, keys) if fits(row, known)]
        grids = [
            (*grid, row)
            for grid in grids
            for row in rows
            if all("".join(c) in b for c, b in zip(zip(*grid, row, strict=True), beginnings, strict=True))
        ]
    return set(grids)


def line_options(clue, cells):
    """Return for each cell the colours that some placement of the clue gives it, or None if none fits.

    `cells` holds the set of colours that each cell may still have.
    """
    if clue == ((0, "?"),):
        return cells if all(cells) else None
    size = len(cells)
    options = [set() for _ in cells]

    def ways_to_place(block):
        """List the cells that a block may take, with the blank that must follow it, if any."""
        if block == len(clue):
            return []
        length, key = clue[block]
        needs_gap = block + 1 < len(clue) and clue[block + 1][1] == key
        gap = ["."] if needs_gap else []
        lengths = [length] if length else range(1, size + 1)
        return [[key] * length + gap for length in lengths]

    @cache
    def completes(start, block):
        """Tell whether the blocks from `block` on fit in the cells from `start` on, and note the colours."""
        if start == size:
            return block == len(clue)
        is_possible = False
        if "." in cells[start] and completes(start + 1, block):
            options[start].add(".")
            is_possible = True
        for keys in ways_to_place(block):
            end = start + len(keys)
            has_room = end <= size and all(key in cells[place] for place, key in enumerate(keys, start))
            if has_room and completes(end, block + 1):
                for place, key in enumerate(keys, start):
                    options[place].add(key)
                is_possible = True
        return is_possible

    return options if completes(0, 0) else None


def open_cells(puzzle):
    """Return for each (x, y) the colours that the givens leave it."""
    if puzzle.is_exact:
        inks = {key for clue in puzzle.rows + puzzle.columns for _, key in clue}
        keys = {"."} | (inks or {"#"})
    else:
        keys = keys_of(puzzle)
    givens = puzzle.givens or ["?" * puzzle.width] * puzzle.height
    return {
        (x, y): set(keys) if given == "?" else {given}
        for y, row in enumerate(givens)
        for x, given in enumerate(row)
    }


def lines_of(puzzle):
    """Return for each line's name its clue and its cells, as (x, y)."""
    rows = [[(x, y) for x in range(puzzle.width)] for y in range(puzzle.height)]
    names = [f"row {y + 1}" for y in range(puzzle.height)] + [f"column {x + 1}" for x in range(puzzle.width)]
    lines = zip(puzzle.rows + puzzle.columns, rows + list(zip(*rows, strict=True)), strict=True)
    return dict(zip(names, lines, strict=True))


def narrowed(puzzle, cells):
    """Return the colours that line logic leaves of each cell's set, or None at a contradiction."""
    cells, before = dict(cells), None
    while cells != before:
        before = dict(cells)
        for clue, places in lines_of(puzzle).values():
            options = line_options(clue, [cells[place] for place in places])
            if options is None:
                return None
            cells.update(zip(places, options, strict=True))
    return cells


def as_text(cells, places):
    """Spell the cells at these places, with ? for one that has several colours left."""
    return "".join(min(cells[place]) if len(cells[place]) == 1 else "?" for place in places)


def line_logic(puzzle):
    """Return the picture that line logic reaches, with ? for open cells, or None at a contradiction."""
    cells = narrowed(puzzle, open_cells(puzzle))
    if cells is None:
        return None
    return tuple(as_text(cells, [(x, y) for x in range(puzzle.width)]) for y in range(puzzle.height))


def grade(puzzle):
    """Return the first method that finishes a solvable puzzle: "line", "probe" or "search"."""
    cells = narrowed(puzzle, open_cells(puzzle))
    method = "line"
    while trials := [(place, key) for place, keys in cells.items() if len(keys) > 1 for key in sorted(keys)]:
        for place, key in trials:
            if narrowed(puzzle, cells | {place: {key}}) is None:
                cells = narrowed(puzzle, cells | {place: cells[place] - {key}})
                method = "probe"
                break
        else:
            return "search"
    return method


@cache
def _breadth_first(neighbour_lists, start):
    """Return the fewest clicks and the number of ways to each reachable map. Bit c of a map is cell c."""
    flips = [sum(1 << neighbour for neighbour in neighbours) for neighbours in neighbour_lists]
    layer = Counter({sum(1 << cell for cell in start): 1})
    answers = {}
    clicks = 0
    while layer:
        answers.update((state, (clicks, ways)) for state, ways in layer.items())
        next_layer = Counter()
        for state, ways in layer.items():
            for cell, flip in enumerate(flips, 1):
                after = (state | 1 << cell) ^ flip
                if after not in answers:
                    next_layer[after] += ways
        layer = next_layer
        clicks += 1
    return answers


def shortest_mudcraft(puzzle):
    """Return the fewest clicks and the number of shortest sequences, or (None, 0) if there is none."""
    answers = _breadth_first(puzzle.board.neighbour_lists, puzzle.start)
    return answers.get(sum(1 << cell for cell in puzzle.target), (None, 0))


def shortest_constrained_mudcraft(puzzle):
    """Do the same under forbidden cells and a cap. With a cap, a state includes the clicks made so far."""
    cap = puzzle.max_clicks_per_cell
    layer = Counter({(puzzle.start, ()): 1})
    seen = set()
    clicks = 0
    while layer:
        ways_to_target = sum(ways for (forest, _), ways in layer.items() if forest == puzzle.target)
        if ways_to_target:
            return clicks, ways_to_target
        seen.update(layer)
        next_layer = Counter()
        for ((forest, clicked), ways), cell in itertools.product(layer.items(), puzzle.board.cells):
            if cell not in puzzle.forbidden and clicked.count(cell) != cap:
                forest_after = (forest | {cell}) ^ set(puzzle.board.neighbours(cell))
                clicked_after = () if cap is None else tuple(sorted((*clicked, cell)))
                if (forest_after, clicked_after) not in seen:
                    next_layer[forest_after, clicked_after] += ways
        layer = next_layer
        clicks += 1
    return None, 0


def shortest_lights_out(puzzle):
    """Return the shortest solutions, by trying every number of clicks on every button.

    It takes the effects from the puzzle, and nothing else.
    """
    states = puzzle.states
    cells = puzzle.board.cells

    def most_clicks_on(button):
        is_a_hole = button in puzzle.holes and len(puzzle.buttons) == len(cells)
        if is_a_hole or button in puzzle.forbidden:
            return 0
        if puzzle.max_clicks_per_cell is None:
            return states - 1
        return min(states - 1, puzzle.max_clicks_per_cell)

    def after_clicks(position, effect, times):
        return tuple((state + times * step) % states for state, step in zip(position, effect, strict=True))

    reached = [((), tuple(map(puzzle.start.state_of, cells)))]
    for button in puzzle.buttons:
        effect = [int(cell in puzzle.effect(button)) for cell in cells]
        reached = [
            (clicks + (button,) * times, after_clicks(position, effect, times))
            for times in range(most_clicks_on(button) + 1)
            for clicks, position in reached
        ]
    target = tuple(map(puzzle.target.state_of, cells))
    solutions = [clicks for clicks, position in reached if position == target]
    fewest = min(map(len, solutions), default=None)
    return {clicks for clicks in solutions if len(clicks) == fewest}
