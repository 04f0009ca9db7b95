"""What a batch is made of: one task, and a job for each item that the task is applied to."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from gridproof.system.budget import Budget
from gridproof.system.limits import Limits, Postponed

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# What a spawned worker calls before its first job, by name. A forked worker has this process's state already.
worker_set_up: dict[str, Callable[[], None]] = {}


class Task(ABC, Generic[Item, Outcome]):
    """A function from an item to its outcome. Tasks, items and outcomes must all be picklable."""

    @abstractmethod
    def run(self, item: Item, budget: Budget) -> Outcome:
        """Do the work on one item."""

    @abstractmethod
    def failed(self, item: Item, error: Exception, seconds: float) -> Outcome:
        """Return the outcome of an item for which `run` raised `error`, or whose worker died.

        `seconds` is the time to record for the item. It may be 0 if the worker died.
        """

    def prepare(self, item: Item) -> None:
        """Do in a worker what should not count against the item's time, such as importing a library."""

    @property
    def is_hard_to_stop(self) -> bool:
        """Whether `run` calls a library that may ignore a limit. It then runs where it can be killed."""
        return False


class Job(NamedTuple, Generic[Item, Outcome]):
    number: int  # its place in the batch, from 0
    item: Item
    known_outcome: Outcome | None = None  # if this is given, the task is not run


class Done(NamedTuple, Generic[Item, Outcome]):
    job: Job[Item, Outcome]
    outcome: Outcome


Reply = tuple[Any, float]  # a job's outcome, and the seconds that it took


class Work(NamedTuple):
    """A task, with the limits and the cores that it gets for each item."""

    task: Task[Any, Any]
    limits: Limits
    cores: int

    def do(
        self, item: object, postpone_after: float | None, report: Callable[[str], None] | None
    ) -> Reply | None:
        """Run the task on one item. Return None if it was given up after `postpone_after` seconds.

        If `postpone_after` is None, it is never postponed. `report` hears of a long search's progress.
        """
        began = monotonic()
        budget = Budget(self.limits, self.cores, postpone_after=postpone_after, report=report)
        try:
            outcome = self.task.run(item, budget)
        except Postponed:
            return None
        except Exception as error:  # one item never stops the others
            return self.failed(item, error, monotonic() - began)
        return outcome, monotonic() - began

    def failed(self, item: object, error: Exception, seconds: float = 0.0) -> Reply:
        return self.task.failed(item, error, round(seconds, 6)), seconds


class Chunk(NamedTuple):
    """Some jobs that are sent to a worker together."""

    work: Work
    jobs: list[Job[Any, Any]]


Replies = list[Reply | None]  # one for each job of a chunk; None for a job that must be sent again
