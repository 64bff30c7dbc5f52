"""One ordered map, run in this process, on a process pool or on a Dask cluster."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from aboutness.errors import AboutnessError
from aboutness.extras import require

Item = TypeVar("Item")
Result = TypeVar("Result")
Submit = Callable[[Any], Callable[[], Any]]
"""Starts the work on an item, and gives a function that waits for the result."""

# Enough queued work to ride out one slow item, and little enough to keep memory flat.
QUEUED_PER_WORKER = 4


@dataclass(frozen=True, slots=True)
class Workers:
    """Where work runs: on `count` local processes (by default one a core), or on a Dask `scheduler`."""

    count: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise AboutnessError(f"the number of workers must be at least 1, not {self.count}")

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield results in the order of `items`. The function, which is sent once, and the items must pickle."""
        items = iter(items)
        if self.scheduler:
            require("cluster", "a Dask scheduler")
            from aboutness.cluster import on_cluster

            pool = on_cluster(function, self.scheduler)
        else:
            first = list(islice(items, self.count or cores()))
            items = chain(first, items)
            if len(first) < 2:
                yield from map(function, items)
                return
            pool = _processes(function, len(first))
        with pool as (submit, size):
            queued = deque(map(submit, islice(items, size * QUEUED_PER_WORKER)))
            while queued:
                result = queued.popleft()()
                queued.extend(map(submit, islice(items, 1)))
                yield result


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    items = iter(items)
    return iter(lambda: list(islice(items, size)), [])


def collect_rarely() -> None:
    """For processes that are ours alone. Pages make many objects and few cycles, so looking for cycles is waste."""
    gc.set_threshold(100_000)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_job: Callable[[Any], Any]


def _start_worker(function: Callable[[Any], Any]) -> None:
    import threading
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _job
    _job = function
    collect_rarely()
    # Each worker has a core already. The command has seen to this, but a program that calls us has not.
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        from threadpoolctl import threadpool_limits

        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        threadpool_limits(1)
    # Ctrl-C reaches the whole process group, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run_job(item: object) -> object:
    return _job(item)


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(function,))
    try:
        yield (lambda item: pool.submit(_run_job, item).result), count
    except BrokenProcessPool as error:
        raise AboutnessError("a worker process died, perhaps for lack of memory; try fewer workers") from error
    finally:
        pool.shutdown(cancel_futures=True)
