"""Small kinds that name their clues, each in another style, and brute force for them."""

from functools import cache
from itertools import combinations, permutations, product

from gridproof import Kind, Puzzle
from gridproof.encoders import Encoding
from gridproof.encoders.cnf import at_most, exactly_one


@cache
def latin_squares(side):
    squares = [()]
    for _ in range(side):
        squares = [
            (*square, row)
            for square in squares
            for row in permutations(range(1, side + 1))
            if all(a != b for earlier in square for a, b in zip(earlier, row, strict=True))
        ]
    return squares


def is_latin(answer, side):
    return _is_latin(tuple(map(tuple, answer)), side)


@cache
def _is_latin(answer, side):
    lines = [*answer, *zip(*answer, strict=True)]
    return len(lines) == 2 * side and all(sorted(line) == list(range(1, side + 1)) for line in lines)


class LatinEncoding(Encoding):
    """One-hot cells, digit by digit. `decode` needs a proper model, and `fact` a positive literal."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.digits = range(1, puzzle.side + 1)
        self.span = range(puzzle.side)
        self.choices = list(product(self.digits, self.span, self.span))
        self.cells = self.new_variables(len(self.choices))
        self.has = {(y, x, digit): v for v, (digit, y, x) in zip(self.cells, self.choices, strict=True)}

    def rules(self):
        for a, b in product(self.span, repeat=2):
            yield from exactly_one([self.has[a, b, digit] for digit in self.digits])
            yield from exactly_one([self.has[a, x, b + 1] for x in self.span])
            yield from exactly_one([self.has[y, a, b + 1] for y in self.span])

    def fact(self, literal):
        digit, y, x = self.choices[literal - 1]
        return f"r{y + 1}c{x + 1} = {digit}"

    def decode(self, model):
        true = set(model)
        return [
            [next(d for d in self.digits if self.has[y, x, d] in true) for x in self.span] for y in self.span
        ]


class Futoshiki(Puzzle):
    """A Latin square with givens (y, x, digit) and signs (y, x, y2, x2), where the first cell is less.

    A clue's name is its tuple. Its methods make new puzzles, and so lose the credits.
    """

    kind = "test-futoshiki"

    def __init__(self, side, givens=(), less=()):
        self.side = side
        self.givens = tuple(map(tuple, givens))
        self.less = tuple(map(tuple, less))

    def candidates(self):
        return latin_squares(self.side)

    def fault_in(self, answer):
        if any(answer[y][x] != digit for y, x, digit in self.givens):
            return "a given is changed"
        if any(answer[y][x] > answer[y2][x2] for y, x, y2, x2 in self.less):
            return "a sign is broken"
        return None if is_latin(answer, self.side) else "it is no Latin square"

    def without(self, names):
        givens = [given for given in self.givens if given not in names]
        return type(self)(self.side, givens, [sign for sign in self.less if sign not in names])

    def with_all_clues(self, solution):
        cells = list(product(range(self.side), repeat=2))
        less = [
            (y, x, y2, x2)
            for (y, x), (y2, x2) in permutations(cells, 2)
            if abs(y - y2) + abs(x - x2) == 1 and solution[y][x] < solution[y2][x2]
        ]
        return type(self)(self.side, [(y, x, solution[y][x]) for y, x in cells], less)


class FutoshikiEncoding(LatinEncoding):
    def clues(self):
        clues = {given: [[self.has[given]]] for given in self.puzzle.givens}
        for y, x, y2, x2 in self.puzzle.less:
            clues[y, x, y2, x2] = [
                [-self.has[y, x, digit], *(self.has[y2, x2, other] for other in self.digits if other > digit)]
                for digit in self.digits
            ]
        return clues


class Skyscrapers(Puzzle):
    """A Latin square with views (edge, line, towers seen). All the views need not make it unique.

    A clue's name is its index in the list, so it changes when other clues come or go.
    """

    kind = "test-skyscrapers"

    def __init__(self, side, views=()):
        self.side = side
        self.views = tuple(map(tuple, views))

    def candidates(self):
        return latin_squares(self.side)

    def line(self, edge, number):
        cells = [(number, k) if edge in "WE" else (k, number) for k in range(self.side)]
        return cells[::-1] if edge in "ES" else cells

    def seen(self, answer, edge, number):
        return towers_seen(tuple(answer[y][x] for y, x in self.line(edge, number)))

    def fault_in(self, answer):
        if any(self.seen(answer, edge, number) != seen for edge, number, seen in self.views):
            return "a view is wrong"
        return None if is_latin(answer, self.side) else "it is no Latin square"

    def without(self, names):
        return self.replace(views=[view for index, view in enumerate(self.views) if index not in names])

    def with_all_clues(self, solution):
        places = product("NESW", range(self.side))
        return self.replace(views=[(*place, self.seen(solution, *place)) for place in places])


@cache
def towers_seen(heights):
    return sum(height == max(heights[: k + 1]) for k, height in enumerate(heights))


class SkyscrapersEncoding(LatinEncoding):
    def clues(self):
        return {index: self.view_clauses(*view) for index, view in enumerate(self.puzzle.views)}

    def view_clauses(self, edge, number, seen):
        for heights in permutations(self.digits):
            if towers_seen(heights) != seen:
                cells = zip(self.puzzle.line(edge, number), heights, strict=True)
                yield [-self.has[y, x, height] for (y, x), height in cells]


class Mines(Puzzle):
    """Minesweeper: a digit is no mine, and counts the mines around it. A solution has * for a mine."""

    kind = "test-mines"

    def __init__(self, rows):
        self.rows = tuple(rows)

    def places(self):
        return list(product(range(len(self.rows)), range(len(self.rows[0]))))

    def around(self, y, x):
        return [(y2, x2) for y2, x2 in self.places() if max(abs(y - y2), abs(x - x2)) == 1]

    def numbers(self):
        return {(y, x): int(self.rows[y][x]) for y, x in self.places() if self.rows[y][x] != "?"}

    def drawn(self, mark):
        return tuple("".join(mark(y, x) for x in range(len(row))) for y, row in enumerate(self.rows))

    def candidates(self):
        rows = ["".join(row) for row in product(".*", repeat=len(self.rows[0]))]
        return product(rows, repeat=len(self.rows))

    def mines_around(self, answer, y, x):
        return sum(answer[y2][x2] == "*" for y2, x2 in self.around(y, x))

    def fault_in(self, answer):
        for (y, x), number in self.numbers().items():
            if answer[y][x] == "*" or self.mines_around(answer, y, x) != number:
                return "a number is wrong"
        return None

    def without(self, names):
        return self.replace(rows=self.drawn(lambda y, x: "?" if f"{y},{x}" in names else self.rows[y][x]))

    def with_all_clues(self, solution):
        def mark(y, x):
            return "?" if solution[y][x] == "*" else str(self.mines_around(solution, y, x))

        return self.replace(rows=self.drawn(mark))

    def drawing(self):
        return [[cell.strip("?") for cell in row] for row in self.rows]


class MinesEncoding(Encoding):
    """Plain Boolean cells and no rules. A clue takes new variables while its clauses are being yielded."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        places = self.places()
        self.cells = self.new_variables(len(places))
        self.mine = dict(zip(places, self.cells, strict=True))

    def places(self):
        return self.puzzle.places()

    def clues(self):
        return {f"{y},{x}": self.number_clauses(y, x, n) for (y, x), n in self.puzzle.numbers().items()}

    def number_clauses(self, y, x, number):
        yield [-self.mine[y, x]]
        mines = [self.mine[place] for place in self.puzzle.around(y, x)]
        for limit, literals in (number, mines), (len(mines) - number, [-mine for mine in mines]):
            yield from at_most(limit, literals, [self.new_variables(limit) for _ in literals])

    def fact(self, literal):
        y, x = self.places()[abs(literal) - 1]
        return f"r{y + 1}c{x + 1} is {'a mine' if literal > 0 else 'safe'}"

    def decode(self, model):
        true = set(model)
        return self.puzzle.drawn(lambda y, x: "*" if self.mine.get((y, x)) in true else ".")


class LeanMines(Mines):
    kind = "test-lean-mines"


class LeanMinesEncoding(MinesEncoding):
    """Only the cells without a number have variables, so dropping a clue changes what the variables are."""

    def places(self):
        return [place for place in self.puzzle.places() if place not in self.puzzle.numbers()]

    def number_clauses(self, y, x, number):
        mines = [self.mine[place] for place in self.puzzle.around(y, x) if place in self.mine]
        yield from ([-mine for mine in group] for group in combinations(mines, number + 1))
        yield from combinations(mines, max(0, len(mines) - number + 1))


ENCODERS = {
    Futoshiki: FutoshikiEncoding,
    Skyscrapers: SkyscrapersEncoding,
    Mines: MinesEncoding,
    LeanMines: LeanMinesEncoding,
}
for model, encoder in ENCODERS.items():
    Kind(model, sat=encoder)

EMPTY_BOARDS = [Futoshiki(4), Skyscrapers(4), Mines(["???"] * 3), LeanMines(["???"] * 3)]


def solutions_of(puzzle):
    """List the solutions by brute force, with the puzzle's checker."""
    return [answer for answer in puzzle.candidates() if not puzzle.fault_in(answer)]


def names_in(puzzle):
    return list(ENCODERS[type(puzzle)](puzzle).clues())


def keeping(puzzle, names):
    return puzzle.without(set(names_in(puzzle)) - set(names))


def some_clues(rng, board, share):
    """Return a puzzle with about this share of the clues of a random solution."""
    full = board.with_all_clues(rng.choice(solutions_of(board)))
    return keeping(full, [name for name in names_in(full) if rng.random() < share])
