import samples

from gridproof import Nonogram
from gridproof.kinds.nonogram.codec import OPEN, encode_grid
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.kinds.nonogram.switching import switched
from gridproof.system.budget import Budget


def test_blocks_slide_in_both_directions():
    for first, second in (["##.", ".##"], [".##", "##."]), ([".#", ".#", "#."], ["#.", ".#", ".#"]):
        one, other = encode_grid(first, ".#"), encode_grid(second, ".#")
        expected = other if Nonogram.from_picture(first).fault_in(second) is None else None
        assert switched(one, bytes([OPEN]) * len(one), len(first[0])) == expected


def test_a_switched_picture_is_another_solution(rng):
    found = 0
    for _ in range(300):
        picture = samples.picture(rng, rng.randint(2, 9), rng.randint(2, 9), 0.35, rng.choice(["#", "#r"]))
        givens = ["".join(cell if rng.random() < 0.1 else "?" for cell in row) for row in picture]
        puzzle = Nonogram.from_picture(picture, colors={"r": "#cc2222"}, givens=givens)
        logic = LineLogic(puzzle, Budget())
        solution = logic.encode(puzzle.goal)
        if other := switched(solution, logic.grid.picture(), puzzle.width):
            assert other != solution
            assert puzzle.fault_in(logic.decode(other)) is None
            found += 1
    assert found > 30
