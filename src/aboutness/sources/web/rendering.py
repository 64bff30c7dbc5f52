"""Runs pages' scripts in Chromium, for titles and text that are not in the HTML as served."""

import asyncio
import os
import re
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Self

from aboutness.errors import AboutnessError
from aboutness.extras import missing_extra
from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind
from aboutness.sources.formats.http_messages import redirected
from aboutness.sources.logins import behind_login, leads_to_login
from aboutness.sources.shards import FetchedPage, WorkItem, documents_of
from aboutness.sources.web.client import Client
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.urls import page_key, route_of

try:
    from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright
except ImportError as error:
    raise missing_extra("render", "--render") from error

from aboutness.sources.web.browser_requests import BrowserRequests, ResourceCache

TABS = 4
# A page is taken once it has asked for nothing and stayed the same for this long.
QUIET_SECONDS = 0.5
# Clocks and carousels never come to rest.
LONGEST_SETTLING = 5

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
# Every request is answered by our own client. These close the ways around it: sockets, WebRTC and lookups.
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
_SCRIPT = re.compile(rb"<script|onload", re.IGNORECASE)
_FIND_ROOTS = """
    const roots = [document];
    for (const root of roots)
        for (const element of root.querySelectorAll("*")) if (element.shadowRoot) roots.push(element.shadowRoot);
    roots.shift();
"""
_STATE = f"""() => {{ {_FIND_ROOTS}
    const sizes = [document.documentElement, ...roots].map(root => root?.textContent.length);
    return [document.readyState, document.title, location.hash, sizes];
}}"""
# Open shadow roots come out as templates, which the page reader puts in their hosts.
_WITH_SHADOW_ROOTS = f"""() => {{ {_FIND_ROOTS}
    const html = document.documentElement;
    if (!roots.length || !html.getHTML) return null;
    const opening = html.cloneNode().outerHTML.slice(0, -"</html>".length);
    return "<!doctype html>" + opening + html.getHTML({{shadowRoots: roots}});
}}"""


class Renderer:
    def __init__(self, client: Client, timeout: float) -> None:
        self._client, self._timeout = client, timeout
        self._cache = ResourceCache(client.session)
        self._playwright, self._browser = client.start(_launch()).result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client.is_running:
            self._client.start(self._close()).result()

    def rendered(self, items: Iterable[WorkItem | None]) -> Iterator[WorkItem | None]:
        tabs: deque[Future[WorkItem]] = deque()
        for item in items:
            for document in documents_of([] if item is None else [item]):
                fetched = item if isinstance(item, FetchedPage) else FetchedPage(document, NetworkZone.PUBLIC)
                tabs.append(self._client.start(self._render(fetched)))
                if len(tabs) == TABS:
                    yield tabs.popleft().result()
            if item is None:
                if tabs:
                    yield tabs.popleft().result()
                yield None
        yield from (tab.result() for tab in tabs)

    async def _render(self, item: FetchedPage) -> WorkItem:
        document = item.document
        if document.obstacle:
            return item
        if not _has_scripts(document.html or b""):
            # With no script to show another page, a route is only a fragment.
            is_route = item.gives_links and route_of(document.source)
            return _moved(item, document.source.partition("#")[0]) if is_route else item
        requests = BrowserRequests(document, NetworkZone(item.zone), self._cache)
        try:
            context = await self._browser.new_context(service_workers="block", accept_downloads=False)
        except Error as error:
            raise AboutnessError("Chromium stopped in the middle of the run") from error
        try:
            async with asyncio.timeout(self._timeout + LONGEST_SETTLING):
                return await _load(context, requests, item)
        except TimeoutError:
            document = _failed(document, message("fetch.slow-scripts", seconds=self._timeout))
        except Error:
            document = _failed(document, message("fetch.not-rendered"))
        finally:
            with suppress(Error):
                await context.close()
        return item._replace(document=document)

    async def _close(self) -> None:
        # Ctrl-C may have ended the browser and its driver already, which Playwright reports as a bare Exception.
        for close in (self._browser.close, self._playwright.stop):
            with suppress(Exception):
                await asyncio.wait_for(close(), 5)


async def _launch() -> tuple[Playwright, Browser]:
    program = os.environ.get("ABOUTNESS_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    playwright = await async_playwright().start()
    if not program and os.path.exists(playwright.chromium.executable_path):  # noqa: PTH110
        program = playwright.chromium.executable_path
    try:
        return playwright, await playwright.chromium.launch(
            executable_path=program,
            channel=None if program else "chrome",
            args=_NO_NETWORK,
            # Chromium refuses to start its sandbox as root.
            chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,
        )
    except Error as error:
        await playwright.stop()
        cause = error.message.partition("\n")[0]
        raise AboutnessError(
            f"--render could not start Chromium; set ABOUTNESS_CHROMIUM to its path ({cause})"
        ) from error


async def _load(context: BrowserContext, requests: BrowserRequests, item: FetchedPage) -> FetchedPage:
    await context.route("**/*", requests.answer)
    tab = await context.new_page()
    await tab.goto(requests.url, wait_until="commit", timeout=0)
    before, rounds = None, 0
    while rounds < LONGEST_SETTLING / QUIET_SECONDS and not requests.moved_to:
        state = (await tab.evaluate(_STATE), requests.count)
        if not requests.is_busy:
            if state == before:
                break
            rounds += 1
        before = None if requests.is_busy else state
        await asyncio.sleep(0.05 if requests.is_busy else QUIET_SECONDS)
    if requests.moved_to:
        return _moved(item, requests.moved_to)
    # A crawl will come to that route, and must not take it for a second page with the same title.
    if item.gives_links and route_of(tab.url) and page_key(tab.url) != page_key(requests.url):
        return _moved(item, tab.url)
    if failure := requests.own_failure or (requests.other_failure if not await tab.title() else None):
        return item._replace(document=_failed(item.document, failure))
    html = await tab.evaluate(_WITH_SHADOW_ROOTS) or await tab.content()
    return item._replace(document=replace(item.document, html=html))


def _moved(item: FetchedPage, target: str) -> FetchedPage:
    url = item.document.url
    stub = (behind_login if url and leads_to_login(url, target) else redirected)(url or "", target)
    return item._replace(document=replace(item.document, obstacle=stub.obstacle), moved_to=target)


def _has_scripts(html: bytes | str) -> bool:
    markup = html.encode(errors="replace") if isinstance(html, str) else html
    return bool(_SCRIPT.search(markup.replace(b"\0", b"")))  # Without its zero bytes, UTF-16 markup reads as ASCII.


def _failed(document: Document, reason: str) -> Document:
    return replace(document, html=None, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))
