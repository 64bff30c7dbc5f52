"""Reads the Wayback Machine's captures."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import NamedTuple

import msgspec

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.store.captures import PageCapture, timestamp
from aboutness.corpus.wayback.addresses import WAYBACK, capture_address, wayback_url
from aboutness.corpus.wayback.responses import captured, is_excluded, is_replayed
from aboutness.sources import Network
from aboutness.sources.web import Api, Client, Response
from aboutness.sources.web.network_zones import PRIVATE_SUFFIXES
from aboutness.sources.web.records import Cause
from aboutness.urls import host_of

# Seconds between requests: four fifths of the archive's limits.
CAPTURE_PACE, LIST_PACE = 0.125, 2.5
# The wait after a 429 that names none.
PAUSE = 60
# A list of the newest captures can take this long.
SLOWEST_ANSWER = 60
ATTEMPTS = 3
LISTED_CAPTURES = 2

# The archive has no such page, or cannot make sense of its address.
_NO_CAPTURE = (400, 404, 410)


class ArchiveTrouble(NamedTuple):
    """The archive is up, but did not say whether it has a page."""

    reason: str


def with_archive_timeout(network: Network | None) -> Network:
    """The network with a timeout long enough for the archive, unless the user set one."""
    network = network or Network()
    return replace(network, timeout=SLOWEST_ANSWER) if network.timeout == Network().timeout else network


class Wayback:
    """A client for the Wayback Machine, or for the mirror in WAYBACK_URL, whose rate it does not limit."""

    def __init__(self, client: Client) -> None:
        self.url = wayback_url()
        self._client = client

    def may_know(self, url: str) -> bool:
        """Whether the archive may be asked about the address. A private address is never sent to a public archive."""
        return bool(host_of(url)) and (_is_public(url) or not _is_public(self.url))

    def captures(self, url: str, date: str, known: str | None) -> Iterator[PageCapture | ArchiveTrouble]:
        """The capture nearest to the date, or the one known from before. Then, if more are asked for, earlier ones."""
        stamp = found[1] if (found := re.search(r"/web/(\d{14})", known or "")) else _stamp(date)
        yield from self._capture(url, stamp)
        # The nearest capture may show an error page or a wall, so older ones are offered too.
        if isinstance(listed := self._listed(url, stamp), ArchiveTrouble):
            yield listed
        else:
            for other in listed:
                yield from self._capture(url, other)

    def ask(
        self,
        pace: float,
        path: str,
        *,
        query: Mapping[str, str] | None = None,
        form: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        """Requests a path of the archive.

        It does its own retries, since the client's would also retry an archived error and would wait a minute after any
        fault.
        """
        api = Api(pace if self.url == WAYBACK else 0, headers or {}, retries=0, backoff=PAUSE)
        for attempt in range(ATTEMPTS):
            time.sleep(attempt / 2)
            response = self._client.call(api, f"{self.url}/{path}", query, form=form)
            if not _is_fault(response):
                break
        return response

    def _capture(self, url: str, stamp: str) -> Iterator[PageCapture | ArchiveTrouble]:
        """With `id_` the page comes as it was, with no toolbar. The archive redirects to the nearest date it has."""
        response = self.ask(CAPTURE_PACE, f"web/{stamp}id_/{url}")
        if not is_replayed(response):
            if not _has_no_capture(response):
                yield self._trouble(response)
        elif isinstance(capture := captured(response), PageCapture):
            with suppress(ValueError):
                capture = replace(capture, date=timestamp(parsedate_to_datetime(response.headers["memento-datetime"])))
            yield replace(capture, url=url, archive_url=capture_address(_stamp(capture.date), url))

    def _listed(self, url: str, stamp: str) -> list[str] | ArchiveTrouble:
        asked = {"url": url, "output": "json", "fl": "timestamp", "filter": "statuscode:200", "collapse": "digest"}
        # The last ones before the date or, failing those, the first after it.
        for span in ({"to": stamp, "limit": str(-LISTED_CAPTURES)}, {"from": stamp, "limit": "1"}):
            response = self.ask(LIST_PACE, "cdx/search/cdx", query=asked | span)
            if response.problem:
                return [] if _has_no_capture(response) else self._trouble(response)
            try:
                table = msgspec.json.decode(response.body.strip() or b"[]", type=list[list[str]])
                stamps = [row[table[0].index("timestamp")] for row in reversed(table[1:]) if row]
            except (msgspec.DecodeError, ValueError, IndexError):
                return self._trouble(response)
            if stamps:
                return [each for each in stamps if each.isdecimal()][:LISTED_CAPTURES]
        return []

    def _trouble(self, response: Response) -> ArchiveTrouble:
        """Raises if the archive turns every request away, since the other pages would then fare no better."""
        problem = response.problem or "it answered with something other than what was asked for"
        probe = response if response.status == 429 else self._client.call(Api(retries=0), f"{self.url}/robots.txt")
        if _is_fault(probe) or probe.status == 403:
            raise SearchUnavailable(f"the Wayback Machine is not available: {problem}")
        return ArchiveTrouble(f"at the Wayback Machine, {problem}")


def _is_fault(response: Response) -> bool:
    is_busy = response.status is None or response.is_temporary
    return is_busy and not is_replayed(response) and not _has_no_capture(response)


def _has_no_capture(response: Response) -> bool:
    """Whether the answer proves that the archive has no copy to give. A timeout, a 5xx or a plain 403 does not."""
    if response.status is None:
        return response.cause in (Cause.DEAD_END, Cause.BAD_BODY)
    return response.status in _NO_CAPTURE or is_excluded(response)


def _stamp(date: str) -> str:
    return re.sub(r"\D", "", date)


def _is_public(url: str) -> bool:
    host = host_of(url) or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(PRIVATE_SUFFIXES)
