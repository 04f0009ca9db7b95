"""Several complete searches of one puzzle, on a core each."""

from collections.abc import Callable, Hashable, Iterator
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar

from gridproof.system.budget import Budget

T = TypeVar("T", bound=Hashable)


def race(searches: list[Callable[[Budget], Iterator[T]]], budget: Budget) -> Iterator[T]:
    """Every solution once, from whichever search finds it first.

    The searches share nothing. Each reports all that it finds, so when any one ends, all have been seen.
    """
    shared = budget.branch()
    news: SimpleQueue[T | BaseException | None] = SimpleQueue()
    room = Semaphore(2 * len(searches))  # keeps them from running far ahead of the caller

    def run(search: Callable[[Budget], Iterator[T]]) -> None:
        try:
            for solution in search(shared):
                news.put(solution)
                while not room.acquire(timeout=0.01):
                    shared.check()
            news.put(None)
        except BaseException as error:
            news.put(error)

    threads = [Thread(target=run, args=[search]) for search in searches]
    seen: set[T] = set()
    try:
        for thread in threads:
            thread.start()
        while (item := budget.wait_for(news)) is not None:
            room.release()
            if item not in seen:
                seen.add(item)
                yield item
    finally:
        shared.cancel()
        for thread in threads:
            if thread.is_alive():
                thread.join()
