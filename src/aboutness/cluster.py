"""Runs a function on a Dask cluster, and says so when the cluster cannot."""

import logging
import operator
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.comm import resolve_address
from distributed.protocol.pickle import dumps

from aboutness.errors import AboutnessError
from aboutness.extras import extra_with, missing_extra

CONNECT_SECONDS = 10
# Long enough for a cluster that starts its workers on demand, or a scheduler that is busy.
PATIENCE_SECONDS = 60
CHECK_SECONDS = 2


@contextmanager
def on_cluster(function: Callable[[Any], Any], address: str) -> Iterator[tuple[Callable[[Any], Any], int]]:
    """Gives what starts the work on an item, and the number of threads that there are to do it."""
    with _quiet():
        try:
            client = Client(resolve_address(address), timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AboutnessError(f"cannot reach the Dask scheduler at {address}: {error}") from error
        try:
            cluster = _Cluster(client, address)
            # As a task's result, unlike scattered data, the function is made again if its worker dies.
            shared = cluster.submit(_unpickled, dumps(function))
            cluster.wait(shared)
            if isinstance(refusal := shared.exception(), AboutnessError):
                raise refusal
            threads = max(1, cluster.threads())
            yield (lambda item: partial(cluster.result, cluster.submit(operator.call, shared, item))), threads
        finally:
            # A scheduler that is gone does not answer a goodbye.
            with suppress(OSError, CancelledError):
                client.close(timeout=CHECK_SECONDS)


class _Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future:
        with self._explained():
            future: Future = self._client.submit(function, *arguments, pure=False)
            return future

    def result(self, future: Future) -> Any:
        self.wait(future)
        with self._explained():
            return future.result()

    def threads(self) -> int:
        with self._explained():
            try:
                return sum(self._client.nthreads(callback_timeout=PATIENCE_SECONDS).values())
            except OSError as error:
                raise self._lost() from error

    def wait(self, future: Future) -> None:
        """Dask itself waits for ever when no worker is there."""
        idle_since = None
        while not future.done():
            with self._explained(), suppress(TimeoutError):
                future.exception(timeout=CHECK_SECONDS)
            if future.done() or self.threads():
                idle_since = None
            elif idle_since is None:
                idle_since = monotonic()
                message = f"the Dask scheduler has no workers; waiting up to {PATIENCE_SECONDS} seconds for one"
                logging.getLogger("aboutness").warning(message)
            elif monotonic() - idle_since > PATIENCE_SECONDS:
                cure = f"start some with `dask worker {self._address}`"
                raise AboutnessError(f"the Dask scheduler has no workers; {cure}")
        if future.cancelled():
            raise self._lost()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise AboutnessError(f"one task killed several Dask workers: {error}") from error
        except Exception as error:
            # A client that has lost its scheduler raises errors of many kinds, the plain Exception among them.
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise self._lost() from error
            raise

    def _lost(self) -> AboutnessError:
        return AboutnessError(f"the Dask scheduler at {self._address} stopped before the work was done")


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each call that a lost connection breaks. The error that we raise says it all."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado", "asyncio")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _unpickled(function: bytes) -> object:
    """Runs on a Dask worker, whose install may be lighter than ours."""
    try:
        return pickle.loads(function)
    except ModuleNotFoundError as error:
        if extra := extra_with(error.name or ""):
            raise missing_extra(extra, "each Dask worker") from error
        raise
