"""The rules of fetching: where a request may go, what it carries, when it is sent and when it is tried again."""

import asyncio
import re
import time
from base64 import b64encode
from collections import defaultdict
from dataclasses import replace

from yarl import URL

from aboutness.messages import message, message_of
from aboutness.sources.inputs import Network
from aboutness.sources.paths import names_an_asset
from aboutness.sources.web.addresses import anonymous, origin, origins_meant_by, parse, site_of
from aboutness.sources.web.aliases import Aliases, looks_like_copy
from aboutness.sources.web.cookies import Cookies
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.pacing import Pacer, retry_after
from aboutness.sources.web.records import REDIRECTS, Api, Cause, Refusal, Request, Response
from aboutness.sources.web.robots import AGENT, FAILURE_KEPT_SECONDS, KEPT_SECONDS, Robots, robots_from
from aboutness.sources.web.transport import DroppedConnection, Transport
from aboutness.urls import resolve

USER_AGENT = f"Mozilla/5.0 (compatible; {AGENT}/0.1)"
DEFAULT_RATE = 4
MOST_REDIRECTS = 10

_RETRIED = frozenset({408, 429, 500, 502, 503, 504})
_HEADERS = {"user-agent": USER_AGENT, "accept": "text/html,*/*;q=0.8", "accept-encoding": "gzip, br"}
_USUAL = Api()
_ROBOTS_OR_SITEMAP = re.compile(r"/robots\.txt$|\.xml(\.gz)?$")


class Session:
    """Lives on one event loop."""

    def __init__(self, network: Network, *, keep_cookies: bool = False) -> None:
        self.aliases = Aliases()
        self._cookies = Cookies() if keep_cookies else None
        self._network = network
        self._transport = Transport(network)
        self._named: dict[str, dict[str, str]] = {}
        self._pacers: defaultdict[str, Pacer] = defaultdict(Pacer)
        self._robots: dict[str, tuple[float, asyncio.Task[Robots]]] = {}

    async def close(self) -> None:
        await self._transport.close()

    def name(self, url: URL, *, with_headers: bool = True) -> None:
        """Record that the user named this host, so that their headers, password and `ignore_robots` hold there."""
        for each in origins_meant_by(url):
            own = self._named.setdefault(each, {})
            if with_headers:
                own |= {name.lower(): value for name, value in self._network.headers}
            own |= _password_header(url)

    def is_named(self, url: URL) -> bool:
        return origin(url) in self._named

    async def fetch(self, request: Request) -> Response:
        """A failure is a response with no status."""
        try:
            return await self._follow(request)
        except Refusal as refusal:
            return Response(request.url, request.url, failure=message_of(refusal), cause=refusal.cause)

    async def robots(self, url: URL, zone: NetworkZone) -> Robots:
        key = origin(url)
        asked, task = self._robots.get(key, (0.0, None))
        if task and task.done():
            kept = FAILURE_KEPT_SECONDS if task.result().unreachable else KEPT_SECONDS
            if time.monotonic() - asked < kept:
                return task.result()
        if not task or task.done():
            task = asyncio.create_task(self._read_robots(key, zone))
            self._robots[key] = (time.monotonic(), task)
        return await asyncio.shield(task)

    async def _read_robots(self, site: str, zone: NetworkZone) -> Robots:
        return robots_from(await self.fetch(Request(f"{site}/robots.txt", zone, obeys_robots=False)))

    async def _follow(self, request: Request) -> Response:
        """Each hop of a redirect is a request of its own, under every rule."""
        if not (url := parse(request.url)):
            raise Refusal(message("fetch.bad-address"))
        url = self.aliases.local(url)
        home = origins_meant_by(url)
        given = {**request.headers, **(request.api or _USUAL).headers}
        own = {name.lower(): value for name, value in given.items()} | _password_header(url)
        # Some sites set a cookie and redirect to the same address until it comes back.
        cookies = self._cookies if self._cookies and request.is_users else Cookies()
        for _ in range(MOST_REDIRECTS + 1):
            site = origin(url)
            headers = _HEADERS | (own if site in home else {}) | (self._named.get(site, {}) if request.is_users else {})
            if cookie := cookies.header(url, headers.get("cookie", "")):
                headers["cookie"] = cookie
            response = await self._hop(request, anonymous(url), headers)
            cookies.keep(url, response.headers)
            if response.status not in REDIRECTS or "location" not in response.headers:
                return response
            if not (target := parse(resolve(response.url, response.headers["location"]) or "")):
                raise Refusal(message("fetch.bad-redirect"), Cause.DEAD_END)
            if not request.api:
                target = self._redirect_target(url, target)
            if request.stays_on_site and site_of(target) != site_of(url):
                return response
            url, request = target, replace(request, found_in=response.zone)
            if response.status not in (307, 308):
                request = replace(request, method="GET", body=None)
        raise Refusal(message("fetch.redirect-loop"), Cause.DEAD_END)

    def _redirect_target(self, url: URL, target: URL) -> URL:
        """The address to follow a redirect to.

        A staging copy may send us to production's robots.txt or sitemap, but not to its pages.
        """
        is_robots_or_sitemap = _ROBOTS_OR_SITEMAP.search(url.raw_path)
        is_same_path = target.raw_path == url.raw_path and (is_robots_or_sitemap or not names_an_asset(str(url)))
        if is_same_path and self.is_named(url) and not self.is_named(target) and looks_like_copy(url, target):
            self.aliases.add(target, url)
        if (local := self.aliases.local(target)) is target or local != anonymous(url):
            return local
        if is_robots_or_sitemap:
            return target
        raise Refusal(message("fetch.production", site=site_of(target)))

    async def _hop(self, request: Request, url: URL, headers: dict[str, str]) -> Response:
        zone = await self._transport.resolver.zone(url.raw_host or "")
        # A private staging copy is allowed, even for addresses that came from production's public sitemap.
        if not zone.is_open_to(request.found_in) and not (self.is_named(url) and self.aliases.is_copy(url)):
            raise Refusal(message("fetch.private", host=url.host or "", zone=zone.value), Cause.PRIVATE_HOST)
        if request.api:
            return await self._send_with_retries(request, url, headers, zone, request.api.interval)
        rate = self._network.rate
        if rate is None:
            rate = 0 if zone is NetworkZone.LOOPBACK else DEFAULT_RATE
        interval = 1 / rate if rate else 0
        if request.obeys_robots and not (self._network.ignore_robots and self.is_named(url)):
            rules = await self.robots(url, zone)
            rules.check(str(url))
            interval = max(interval, rules.delay)
        return await self._send_with_retries(request, url, headers, zone, interval)

    async def _send_with_retries(
        self, request: Request, url: URL, headers: dict[str, str], zone: NetworkZone, interval: float
    ) -> Response:
        rules, pacer = request.api or _USUAL, self._pacers[url.host_port_subcomponent or ""]
        attempt = 0
        while True:
            is_last, wait = attempt == rules.retries, rules.backoff * 2**attempt
            try:
                async with pacer.connections:
                    await pacer.take_turn(interval)
                    response = await self._transport.send(request, url, headers, zone)
            except DroppedConnection:
                if is_last:
                    raise
            else:
                if response.status not in _RETRIED:
                    return response
                asked = retry_after(response.headers)
                if asked is not None or response.status == 429:
                    pacer.pause(wait if asked is None else asked)
                    wait = 0
                if is_last or pacer.is_closed:
                    return response
            await asyncio.sleep(wait)
            attempt += 1


def _password_header(url: URL) -> dict[str, str]:
    if url.user is None and url.password is None:
        return {}
    return {"authorization": "Basic " + b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()}
