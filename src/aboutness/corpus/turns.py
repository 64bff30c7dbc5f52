"""Lets other topics go on while one waits for a slow host."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# How long to wait before starting another topic. Starting many at once could spend a search quota and finish none.
SECONDS_BEFORE_ANOTHER = 2
# Each running topic holds its pages in memory.
MOST_AT_ONCE = 32


class _Abandoned(BaseException):
    """Ends a waiting task's thread."""


class _Task(threading.Thread, Generic[Result]):
    """Work that can stop in the middle. It runs only while `advance` waits for it."""

    def __init__(self, work: Callable[[], Result]) -> None:
        super().__init__(daemon=True)
        self._work, self._may_go_on, self._stopped = work, SimpleQueue[bool](), SimpleQueue[None]()
        self.outcome = Future[Result]()
        self.awaited = Future[Any]()
        self.awaited.set_result(None)
        self.start()

    def run(self) -> None:
        try:
            self._await_turn()
            self.outcome.set_result(self._work())
        except BaseException as error:
            self.outcome.set_exception(error)
        self._stopped.put(None)

    def advance(self) -> None:
        self._may_go_on.put(True)
        self._stopped.get()

    def abandon(self) -> None:
        self._may_go_on.put(False)

    def pause_until(self, future: Future[Any]) -> None:
        self.awaited = future
        self._stopped.put(None)
        self._await_turn()

    def _await_turn(self) -> None:
        if not self._may_go_on.get():
            raise _Abandoned


def awaited(future: Future[Result]) -> Result:
    """The future's result. Within `in_turns`, other items are worked on during the wait."""
    if isinstance(task := threading.current_thread(), _Task) and not future.done():
        task.pause_until(future)
    return future.result()


def in_turns(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield results as they come. One thread runs at a time, so back ends and parsers need not be safe for threads."""
    unbegun = (_Task(partial(function, item)) for item in items)
    tasks: list[_Task[Result]] = []
    patience, has_more = 0.0, True
    try:
        while tasks or has_more:
            may_begin = has_more and len(tasks) < MOST_AT_ONCE
            if ready := next((task for task in tasks if task.awaited.done()), None):
                ready.advance()
                if ready.outcome.done():
                    patience = 0 if ready is tasks[-1] else patience
                    tasks.remove(ready)
                    yield ready.outcome.result()
            elif may_begin and patience <= 0:
                tasks += (begun := list(islice(unbegun, 1)))
                patience, has_more = SECONDS_BEFORE_ANOTHER, bool(begun)
            else:
                start = time.monotonic()
                wait([task.awaited for task in tasks], patience if may_begin else None, FIRST_COMPLETED)
                patience -= time.monotonic() - start
    finally:
        for task in tasks:
            task.abandon()
