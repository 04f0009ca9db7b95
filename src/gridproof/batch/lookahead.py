"""Looking ahead in the input of a batch, which may come slowly through a pipe."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Lookahead(Generic[T]):
    """An iterator whose items can be put back, and that knows whether its next item would have to wait."""

    def __init__(self, items: Iterator[T], has_input: Callable[[], bool] = lambda: True) -> None:
        """`has_input` tells whether `items` can give its next item without waiting for a pipe."""
        self._items = items
        self._has_input = has_input
        self._put_back: deque[T] = deque()
        self._is_exhausted = False

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        if self._put_back:
            return self._put_back.popleft()
        try:
            return next(self._items)
        except StopIteration:
            self._is_exhausted = True
            raise

    @property
    def has_ended(self) -> bool:
        """Whether the end has been seen, and every item before it has been taken."""
        return self._is_exhausted and not self._put_back

    def is_ready(self) -> bool:
        """Tell whether the next item, or the end, can be reached without waiting. False once `has_ended`."""
        return bool(self._put_back) or (not self._is_exhausted and self._has_input())

    def take(self, most: int) -> list[T]:
        """Return up to `most` items. Wait for the first, and take the others only if they are ready.

        `most` must be at least 1. The list is empty only at the end.
        """
        taken = []
        for item in self:
            taken.append(item)
            if len(taken) == most or not self.is_ready():
                break
        return taken

    def put_back(self, items: list[T]) -> None:
        """Make these the next items."""
        self._put_back.extendleft(reversed(items))
