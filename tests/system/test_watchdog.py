"""The watchdog holds any work to its limits, even work that never looks at them."""

import sys
import time

import pytest
from processes import spin

import gridproof
from gridproof import MudcraftPuzzle
from gridproof.kinds.mudcraft.native import NativeSearch
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import restart_limits, within_limits


def test_a_search_that_is_cut_off_keeps_its_bounds(monkeypatch):
    def solutions(search):
        search.lower_bound, search.best = 1, (1, 1, 1)
        yield spin()

    monkeypatch.setattr(NativeSearch, "solutions", solutions)
    result = gridproof.solve(MudcraftPuzzle(target=[1, 2, 4, 5]), time_limit=0.1)
    assert (result.cause, result.lower_bound, result.solutions) == ("time", 1, ((1, 1, 1),))


def test_waiting_for_a_pipe_is_not_work():
    def wait():
        time.sleep(1)
        return "done"

    assert within_limits(wait, Limits(0.1)) == "done"


def test_the_time_starts_afresh_for_each_puzzle():
    def work(restarts):
        end = time.process_time() + 1.5
        while time.process_time() < end:
            if restarts:
                restart_limits()

    within_limits(lambda: work(restarts=True), Limits(0.5))
    with pytest.raises(Stopped):
        within_limits(lambda: work(restarts=False), Limits(0.1))


def test_an_import_is_never_interrupted(saved, monkeypatch):
    slow = "import time\nend = time.monotonic() + 0.7\nwhile time.monotonic() < end: pass\n"
    monkeypatch.syspath_prepend(saved(slow, "slow_library.py").parent)
    with pytest.raises(Stopped):
        within_limits(lambda: spin(__import__("slow_library")), Limits(0.01))
    assert sys.modules.pop("slow_library")


def test_a_caller_that_is_being_imported_is_held_to_its_limits(saved, monkeypatch):
    job = """
from gridproof.system.watchdog import Limits, within_limits
def spin():
    while True: pass
within_limits(spin, Limits(0.01))
"""
    monkeypatch.syspath_prepend(saved(job, "job.py").parent)
    with pytest.raises(Stopped):
        __import__("job")
