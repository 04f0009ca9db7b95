"""Results that arrive in any order are released in the order of their jobs."""

from gridproof.batch import ordering
from gridproof.batch.tasks import Done, Job


def test_results_that_wait_go_to_disk_and_come_back_in_order(monkeypatch, rng):
    monkeypatch.setattr(ordering, "_MOST_IN_MEMORY", 5)
    sorter = ordering.Sorter()
    results = [Done(Job(number, None), f"result {number}") for number in range(200)]
    released = []
    for arrival in rng.sample(results, len(results)):
        released += sorter.in_order([arrival])
    assert released == results
