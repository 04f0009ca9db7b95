"""Ctrl-C stops every engine in the middle of its search."""

import pytest
import samples
from hard_puzzles import HARD_PUZZLES
from processes import call_in_child, is_stopped_by_ctrl_c

from gridproof import Mudcraft, check, count
from gridproof.core.registry import kind_named

KINDS_AND_ENGINES = [
    (kind, engine) for kind in ("nonogram", "mudcraft") for engine in kind_named(kind).engines
]


@pytest.mark.parametrize(("kind", "engine"), KINDS_AND_ENGINES)
def test_ctrl_c_stops_every_engine_and_leaves_it_sound(kind, engine):
    easy = samples.rooks(3) if kind == "nonogram" else Mudcraft(1, 10)
    hard = HARD_PUZZLES[kind]()

    def interrupt_and_count_again():
        count_before = count(easy, engine=engine).count
        assert is_stopped_by_ctrl_c(lambda: check(hard, engine=engine), cpu_seconds=0.5)
        return count(easy, engine=engine).count == count_before

    assert call_in_child(interrupt_and_count_again)
