"""Several complete searches of one puzzle, on a core each."""

from collections.abc import Callable, Hashable, Iterator
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar

from gridproof.system.budget import Budget

T = TypeVar("T", bound=Hashable)


def race(searches: list[Callable[[Budget], Iterator[T]]], budget: Budget) -> Iterator[T]:
    """Run the searches side by side, and yield every solution once, from whichever finds it first.

    The searches share nothing. Each reports all that it finds, so once one ends, every solution is known.
    """
    shared = budget.branch()  # cancelling this copy stops the searches, and leaves `budget` usable
    queue: SimpleQueue[T | BaseException | None] = SimpleQueue()  # None says that a search has ended
    # This counts the free places in the queue, so that the searches cannot run far ahead of the caller.
    room = Semaphore(2 * len(searches))

    def run(search: Callable[[Budget], Iterator[T]]) -> None:
        try:
            for solution in search(shared):
                queue.put(solution)
                while not room.acquire(timeout=0.01):  # seconds; wake often to see if the race is over
                    shared.check()
            queue.put(None)
        except BaseException as error:
            queue.put(error)

    threads = [Thread(target=run, args=[search]) for search in searches]
    seen: set[T] = set()
    try:
        for thread in threads:
            thread.start()
        while (solution := budget.wait_for(queue)) is not None:
            room.release()
            if solution not in seen:
                seen.add(solution)
                yield solution
    finally:
        shared.cancel()
        for thread in threads:
            if thread.is_alive():
                thread.join()
