"""Answers a browser's requests through our own client, so that its rules hold for scripts too."""

import asyncio
import mimetypes
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.async_api import Error, Route
from turbohtml.detect import detect

from aboutness.messages import message
from aboutness.page import Document
from aboutness.sources.paths import is_hidden, root_of
from aboutness.sources.web.addresses import parse
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Request, Response
from aboutness.sources.web.session import Session
from aboutness.urls import is_address

MOST_REQUESTS = 300
OTHER_HOSTS_SECONDS = 5
CACHE_BYTES = 64 * 2**20

# Files are shown under a name that exists nowhere, with the named folder as its root.
_FILE_ORIGIN = "http://aboutness.localhost"
_FILE_SUFFIXES = frozenset({".css", ".htm", ".html", ".js", ".json", ".md", ".mjs", ".wasm", ".xml"})
_NEEDED = frozenset({"script", "xhr", "fetch"})
_OUR_HEADERS = frozenset({"accept-encoding", "connection", "content-length", "host", "user-agent"})
_UNDONE_HEADERS = frozenset({"content-encoding", "content-length", "transfer-encoding"})


class ResourceCache:
    """Fetches each script once, since the pages of a site share their scripts."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._scripts: dict[tuple[str, NetworkZone | None, bool], asyncio.Task[Response]] = {}

    async def script(self, request: Request) -> Response:
        key = (request.url, request.found_in, request.is_users)
        if key not in self._scripts:
            if sum(len(task.result().body) + 4096 for task in self._scripts.values() if task.done()) > CACHE_BYTES:
                self._scripts.clear()
            self._scripts[key] = asyncio.create_task(self.session.fetch(request))
        return await asyncio.shield(self._scripts[key])


class BrowserRequests:
    """Serves one page. Images, styles, fonts and frames add nothing to its title or text, and are refused."""

    def __init__(self, document: Document, zone: NetworkZone, cache: ResourceCache) -> None:
        self._document, self._zone, self._cache = document, zone, cache
        on_web = document.url and is_address(document.url)
        self.url = (
            document.url
            if document.url and on_web
            else f"{_FILE_ORIGIN}/{quote(document.path or '', errors='replace')}"
        )
        self.count = 0
        self._pending: list[str] = []
        self._opened = time.monotonic()
        self.moved_to: str | None = None
        self.own_failure: str | None = None
        """Why a request to the page's own host failed, if one did."""
        self.other_failure: str | None = None

    @property
    def is_busy(self) -> bool:
        """Chat and analytics services keep calls open for ever, so other hosts are waited for only at first."""
        is_early = time.monotonic() - self._opened < OTHER_HOSTS_SECONDS
        return any(is_early or self._is_own(url) for url in self._pending)

    def _is_own(self, url: str) -> bool:
        # A staging site's pages may name production's scripts, and get its own.
        if parsed := parse(url):
            url = str(self._cache.session.aliases.local(parsed))
        return urlsplit(url)[:2] == urlsplit(self.url)[:2]

    async def answer(self, route: Route) -> None:
        self.count += 1
        self._pending.append(route.request.url)
        # The tab may close at any moment.
        with suppress(Error):
            try:
                await self._answer(route)
            finally:
                self._pending.remove(route.request.url)

    async def _answer(self, route: Route) -> None:
        asked = route.request
        if self.count == 1:
            await route.fulfill(body=self._document.html, content_type=f"text/html; charset={self._charset()}")
        elif asked.is_navigation_request() and not asked.frame.parent_frame:
            self.moved_to = asked.url.removeprefix(_FILE_ORIGIN)
            await route.abort("aborted")
        elif asked.resource_type not in _NEEDED or self.count > MOST_REQUESTS:
            await route.abort()
        else:
            headers = {name: value for name, value in asked.headers.items() if name not in _OUR_HEADERS}
            request = Request(asked.url, self._zone, headers=headers, is_users=self._is_own(asked.url))
            request = replace(request, method=asked.method, body=asked.post_data_buffer)
            response = await self._fetch(request, is_script=asked.resource_type == "script")
            self._note(response, is_script=asked.resource_type == "script")
            # A browser that is given a redirect follows it without asking us.
            if response.status is None or 300 <= response.status < 400:
                await route.abort()
            else:
                headers = {name: value for name, value in response.headers.items() if name not in _UNDONE_HEADERS}
                await route.fulfill(status=response.status, headers=headers, body=response.body)

    def _charset(self) -> str:
        html = self._document.html
        return (self._document.charset or detect(html).encoding or "") if isinstance(html, bytes) else "utf-8"

    async def _fetch(self, request: Request, *, is_script: bool) -> Response:
        if request.url.startswith(f"{_FILE_ORIGIN}/"):
            return self._file(request.url)
        return await (self._cache.script(request) if is_script else self._cache.session.fetch(request))

    def _file(self, url: str) -> Response:
        """A script gets a site's assets, and nothing hidden or outside the named folder."""
        path = Path(unquote(urlsplit(url).path).lstrip("/"))
        is_asset = path.suffix.lower() in _FILE_SUFFIXES and not is_hidden(path)
        if is_asset and self._document.path and self._document.source != "-":
            with suppress(OSError, ValueError):
                root = Path(root_of(self._document.source, self._document.path)).resolve()
                if (file := (root / path).resolve()).is_relative_to(root):
                    kind = "text/javascript" if path.suffix.endswith("js") else mimetypes.guess_type(path)[0]
                    return Response(url, url, 200, {"content-type": kind or "text/plain"}, file.read_bytes())
        return Response(url, url, 404)

    def _note(self, response: Response, *, is_script: bool) -> None:
        """Records a failed request that may have kept a script from setting the title.

        A 4xx to an API call is often normal.
        """
        if not response.problem:
            return
        failure = message("fetch.needs", path=urlsplit(response.requested).path[:200], problem=response.problem)
        is_outage = response.status is None or response.status == 429 or response.status >= 500
        if is_outage and self._is_own(response.requested):
            self.own_failure = min(failure, self.own_failure or failure)
        elif is_outage or is_script:
            self.other_failure = min(failure, self.other_failure or failure)
