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
    """The puzzles of a reference file, as JSON objects with their answers under `expect`."""
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def runs(line):
    return tuple((len(list(run)), key) for key, run in itertools.groupby(line) if key != ".")


@cache
def lines_by_clue(length, keys):
    found = {}
    for line in map("".join, itertools.product(keys, repeat=length)):
        found.setdefault(runs(line), []).append(line)
    return found


def lines_with(clue, length, keys):
    """A block of length 0 is blotted, and one of the colour ? stands for a missing clue."""
    by_clue = lines_by_clue(length, keys)
    if all(size for size, _ in clue):
        return by_clue.get(clue, [])
    pattern = re.compile(
        "".join(rf"{size or '[0-9]+'}:{re.escape(key)}," for size, key in clue).replace(r"[0-9]+:\?,", ".*")
    )
    matching = (shown for shown in by_clue if pattern.fullmatch("".join(f"{n}:{key}," for n, key in shown)))
    return [line for shown in matching for line in by_clue[shown]]


def keys_of(puzzle):
    return "." + ("".join(sorted({"#", *puzzle.colors})) if puzzle.is_exact else puzzle.inks)


def fits(line, known):
    return all(k in ("?", cell) for cell, k in zip(line, known, strict=True))


def all_grids(puzzle):
    """Every solution of a small nonogram: each placement of each row, kept while the columns can follow."""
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
    """For each cell, the colours that some placement gives it, or None. `cells` are sets of colours."""
    size, options = len(cells), [set() for _ in cells]
    if clue == ((0, "?"),):
        return cells if all(cells) else None

    @cache
    def completes(at, block):
        if at == size:
            return block == len(clue)
        works = "." in cells[at] and completes(at + 1, block)
        if works:
            options[at].add(".")
        for length in (
            [clue[block][0]]
            if clue[block:] and clue[block][0]
            else range(1, size + 1)
            if clue[block:]
            else ()
        ):
            key = clue[block][1]
            gap = block + 1 < len(clue) and clue[block + 1][1] == key
            wanted = [key] * length + ["."] * gap
            room = at + len(wanted) <= size and all(k in cells[i] for i, k in enumerate(wanted, at))
            if room and completes(at + len(wanted), block + 1):
                for i, k in enumerate(wanted, at):
                    options[i].add(k)
                works = True
        return works

    return options if completes(0, 0) else None


def open_cells(puzzle):
    """For each (x, y), the colours that the givens leave it."""
    givens = puzzle.givens or ["?" * puzzle.width] * puzzle.height
    keys = {"."} | {key for clue in puzzle.rows + puzzle.columns for _, key in clue}
    keys = set(keys_of(puzzle)) if not puzzle.is_exact else keys if len(keys) > 1 else {".", "#"}
    return {(x, y): set(keys if k == "?" else k) for y, row in enumerate(givens) for x, k in enumerate(row)}


def lines_of(puzzle):
    """For each line's name, its clue and its places."""
    rows = [[(x, y) for x in range(puzzle.width)] for y in range(puzzle.height)]
    names = [f"row {y + 1}" for y in range(puzzle.height)] + [f"column {x + 1}" for x in range(puzzle.width)]
    lines = zip(puzzle.rows + puzzle.columns, rows + list(zip(*rows, strict=True)), strict=True)
    return dict(zip(names, lines, strict=True))


def narrowed(puzzle, cells):
    """What line logic leaves of `cells`, or None."""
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
    return "".join(min(cells[place]) if len(cells[place]) == 1 else "?" for place in places)


def line_logic(puzzle):
    """The picture that line logic reaches, with ? for open cells, or None."""
    cells = narrowed(puzzle, open_cells(puzzle))
    return cells and tuple(
        as_text(cells, places) for _, places in list(lines_of(puzzle).values())[: puzzle.height]
    )


def grade(puzzle):
    """Of a puzzle that has a solution: the first method that finishes it."""
    cells, name = narrowed(puzzle, open_cells(puzzle)), "line"
    while trials := [(place, key) for place, keys in cells.items() if len(keys) > 1 for key in sorted(keys)]:
        refuted = next(((p, key) for p, key in trials if not narrowed(puzzle, cells | {p: {key}})), None)
        if refuted is None:
            return "search"
        cells, name = narrowed(puzzle, cells | {refuted[0]: cells[refuted[0]] - {refuted[1]}}), "probe"
    return name


@cache
def _breadth_first(neighbour_lists, start):
    flips = [sum(1 << other for other in near) for near in neighbour_lists]
    layer = Counter({sum(1 << cell for cell in start): 1})
    answers = {}
    for clicks in itertools.count():
        answers.update((state, (clicks, ways)) for state, ways in layer.items())
        following = Counter()
        for state, ways in layer.items():
            for cell, flip in enumerate(flips, 1):
                if (after := (state | 1 << cell) ^ flip) not in answers:
                    following[after] += ways
        if not (layer := following):
            return answers


def shortest_mudcraft(puzzle):
    """The fewest clicks and the number of shortest sequences, by breadth-first search; (None, 0) if none."""
    answers = _breadth_first(puzzle.board.neighbour_lists, puzzle.start)
    return answers.get(sum(1 << cell for cell in puzzle.target), (None, 0))


def shortest_constrained_mudcraft(puzzle):
    """The same with side constraints: where there is a cap, the state includes each cell's clicks."""
    cap, cells = puzzle.max_clicks_per_cell, puzzle.board.cells
    layer, seen = Counter({(puzzle.start, ()): 1}), set()
    for clicks in itertools.count():
        if ways := sum(ways for (on, _), ways in layer.items() if on == puzzle.target):
            return clicks, ways
        seen.update(layer)
        following = Counter()
        for ((on, used), ways), cell in itertools.product(layer.items(), cells):
            if cell not in puzzle.forbidden and used.count(cell) != cap:
                after = (on | {cell}) ^ set(puzzle.board.neighbours(cell))
                state = after, () if cap is None else tuple(sorted((*used, cell)))
                if state not in seen:
                    following[state] += ways
        if not (layer := following):
            return None, 0


def shortest_lights_out(puzzle):
    """Tries every number of clicks on every button.

    It takes the effects from the puzzle, and nothing else.
    """
    states, cap, cells = puzzle.states, puzzle.max_clicks_per_cell, puzzle.board.cells
    reached = [((), tuple(map(puzzle.start.state_of, cells)))]
    for button in puzzle.buttons:
        is_barred = button in puzzle.forbidden or (
            button in puzzle.holes and len(puzzle.buttons) == len(cells)
        )
        effect = [cell in puzzle.effect(button) for cell in cells]
        reached = [
            (clicks + (button,) * n, tuple((s + n * e) % states for s, e in zip(now, effect, strict=True)))
            for n in range(1 if is_barred else states if cap is None else min(states, cap + 1))
            for clicks, now in reached
        ]
    target = tuple(map(puzzle.target.state_of, cells))
    solutions = [clicks for clicks, now in reached if now == target]
    return {clicks for clicks in solutions if len(clicks) == min(map(len, solutions))}
