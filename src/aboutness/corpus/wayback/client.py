"""Reads the Wayback Machine's captures, and asks it for new ones."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import partial
from ipaddress import ip_address
from urllib.parse import quote

import msgspec

from aboutness.corpus.search import SearchUnavailable
from aboutness.corpus.store.captures import PageCapture, timestamp
from aboutness.corpus.wayback.addresses import WAYBACK, capture_address, wayback_url
from aboutness.corpus.wayback.responses import captured
from aboutness.sources.web import Api, Client, Response
from aboutness.sources.web.network_zones import PRIVATE_SUFFIXES
from aboutness.urls import host_of

# Seconds between requests: four fifths of the archive's limits for reading, and its limits for saving.
CAPTURE_PACE, LIST_PACE, SAVE_PACE, ANONYMOUS_SAVE_PACE, POLL_PACE = 0.125, 2.5, 8.6, 20.0, 3.0
# The wait after a 429 that names none.
PAUSE = 60
ATTEMPTS = 3
MOST_POLLS = 60
LISTED_CAPTURES = 2

_TROUBLE = frozenset({None, 429, 500, 502, 503, 504})
_SAVE_REFUSALS = re.compile("too-many-daily|user-session-limit|unauthorized")


class _SaveJob(msgspec.Struct):
    job_id: str | None = None
    status: str | None = None
    status_ext: str | None = None
    message: str | None = None


class Wayback:
    """WAYBACK_URL points it at a mirror, whose pace is its own affair."""

    def __init__(self, client: Client) -> None:
        self.url = wayback_url()
        self._client = client

    def may_know(self, url: str) -> bool:
        """An address on a private network is not told to a public archive."""
        return bool(host_of(url)) and (_is_public(url) or not _is_public(self.url))

    def captures(self, url: str, date: str, known: str | None) -> Iterator[PageCapture]:
        """The capture nearest to the date, or the one known from before. Then, if more are asked for, earlier ones."""
        stamp = found[1] if (found := re.search(r"/web/(\d{14})", known or "")) else _stamp(date)
        yield from self._capture(url, stamp)
        # The nearest may be of the error page or the wall that took the page's place.
        for other in self._listed(url, stamp):
            yield from self._capture(url, other)

    def _capture(self, url: str, stamp: str) -> Iterator[PageCapture]:
        """With `id_` the page comes as it was, with no toolbar. The archive redirects to the nearest date it has."""
        response = self._ask(CAPTURE_PACE, partial(self._client.call, url=f"{self.url}/web/{stamp}id_/{url}"))
        if isinstance(capture := captured(response), PageCapture):
            with suppress(KeyError, ValueError):
                capture = replace(capture, date=timestamp(parsedate_to_datetime(response.headers["memento-datetime"])))
            yield replace(capture, url=url, archive_url=capture_address(_stamp(capture.date), url))

    def _listed(self, url: str, stamp: str) -> list[str]:
        asked = {"url": url, "output": "json", "fl": "timestamp", "filter": "statuscode:200", "collapse": "digest"}
        # The last ones before the date or, failing those, the first after it.
        for span in ({"to": stamp, "limit": str(-LISTED_CAPTURES)}, {"from": stamp, "limit": "1"}):
            response = self._ask(
                LIST_PACE, partial(self._client.call, url=f"{self.url}/cdx/search/cdx", query=asked | span)
            )
            with suppress(msgspec.DecodeError, ValueError, IndexError):
                columns, *rows = msgspec.json.decode(response.body, type=list[list[str]])
                if stamps := [row[columns.index("timestamp")] for row in reversed(rows) if row]:
                    return [each for each in stamps if each.isdecimal()][:LISTED_CAPTURES]
        return []

    def save(self, url: str) -> str | None:
        """Save Page Now. Gives the reason if the page was not saved."""
        access, secret = (os.environ.get(f"WAYBACK_{name}_KEY", "").strip() for name in ("ACCESS", "SECRET"))
        headers = {"accept": "application/json"} | ({"authorization": f"LOW {access}:{secret}"} if access else {})

        def ask(pace: float, path: str, form: dict[str, str] | None = None) -> _SaveJob:
            response = self._ask(
                pace, lambda api: self._client.call(replace(api, headers=headers), f"{self.url}/{path}", form=form)
            )
            with suppress(msgspec.DecodeError, UnicodeError):
                job = msgspec.json.decode(response.body, type=_SaveJob)
                is_answer = job.status if response.problem else job != _SaveJob()
                if is_answer and response.status not in (401, 403) and not _SAVE_REFUSALS.search(job.status_ext or ""):
                    return job
            raise SearchUnavailable(
                f"the Wayback Machine will not save pages now ({response.problem or 'it took no job'}): "
                "check WAYBACK_ACCESS_KEY and WAYBACK_SECRET_KEY, or try later"
            )

        job = ask(SAVE_PACE if access else ANONYMOUS_SAVE_PACE, "save", {"url": url, "if_not_archived_within": "30d"})
        if not (name := job.job_id):
            # With no job and no error, there is a recent capture already.
            return (job.status_ext or "error") if job.status == "error" else None
        for _ in range(MOST_POLLS):
            if (job := ask(POLL_PACE, f"save/status/{quote(name, safe='')}")).status != "pending":
                return None if job.status == "success" else job.status_ext or "error"
        return "it is still pending"

    def _ask(self, pace: float, send: Callable[[Api], Response]) -> Response:
        """The client would try an archived error again, and would wait a minute after any fault."""
        for attempt in range(ATTEMPTS):
            time.sleep(attempt / 2)
            response = send(Api(pace if self.url == WAYBACK else 0, retries=0, backoff=PAUSE))
            if response.status not in _TROUBLE or "memento-datetime" in response.headers:
                return response
        # A capture that is damaged or too large is that page's loss, and no outage.
        if (
            response.status is None
            and self._client.call(Api(retries=0), f"{self.url}/robots.txt").status not in _TROUBLE
        ):
            return response
        raise SearchUnavailable(f"the Wayback Machine is not available: {response.problem}")


def _stamp(date: str) -> str:
    return re.sub(r"\D", "", date)


def _is_public(url: str) -> bool:
    host = host_of(url) or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(PRIVATE_SUFFIXES)
