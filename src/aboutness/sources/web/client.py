"""Concurrent fetching for ordinary, blocking code."""

import asyncio
import sys
import threading
from collections.abc import Coroutine, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, Self, TypeVar
from urllib.parse import quote, urlencode

from aboutness.sources.inputs import Network
from aboutness.sources.web.addresses import parse
from aboutness.sources.web.records import Api, Request, Response
from aboutness.sources.web.session import Session

Value = TypeVar("Value")


class Client:
    """Use it in a `with` block. It keeps each host's robots.txt and pace between calls, and threads may share it.

    `named` has the addresses that the user gave. Their hosts alone get the headers and `ignore_robots` of `network`,
    and they alone may be private. Without `keep_cookies`, a cookie lasts only through one request's redirects.
    """

    def __init__(
        self, network: Network | None = None, named: Iterable[str] = (), *, keep_cookies: bool = False
    ) -> None:
        # A loop of its own goes on reading while the caller computes, and works where one is running already.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self.session = self.start(_open(network or Network(), keep_cookies)).result()
        except BaseException:
            self._stop()
            raise
        for url in filter(None, map(parse, named)):
            self.session.name(url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        # A generator left open is closed as Python exits, when threads no longer run and a wait would never end.
        return self._thread.is_alive() and not sys.is_finalizing()

    def close(self) -> None:
        if self.is_running:
            self.start(self._finish()).result()
            self._stop()

    def fetch(self, request: Request) -> Future[Response]:
        """Starts the request and returns at once. A failure is a response too."""
        return self.start(self.session.fetch(request))

    def call(
        self,
        api: Api,
        url: str,
        query: Mapping[str, str | int] | None = None,
        *,
        form: Mapping[str, str | int] | None = None,
    ) -> Response:
        """Ask a service whose address comes from the user or from our own code. With a `form`, it is a POST."""
        if query:
            url += ("&" if "?" in url else "?") + urlencode(query, quote_via=quote, errors="replace")
        headers = {"accept": "application/json, */*;q=0.8"}
        if form is not None:
            headers["content-type"] = "application/x-www-form-urlencoded"
        request = Request(url, None, api, headers=headers)
        if form is not None:
            request = replace(request, method="POST", body=urlencode(form, errors="replace").encode())
        return self.fetch(request).result()

    def start(self, work: Coroutine[Any, Any, Value]) -> Future[Value]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _finish(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.session.close()

    def _stop(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _open(network: Network, keep_cookies: bool) -> Session:
    return Session(network, keep_cookies=keep_cookies)
