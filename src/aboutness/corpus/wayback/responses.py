"""Turns a download into a capture. A copy from the Wayback Machine gets the original's address and date."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from aboutness.corpus.store.captures import PageCapture, now, timestamp
from aboutness.corpus.wayback.addresses import archived, capture_address
from aboutness.page import ObstacleKind

if TYPE_CHECKING:
    from aboutness.sources.web import Response


def is_replayed(response: "Response") -> bool:
    """Whether the page or the error is an archived one, and not the archive's own."""
    return "memento-datetime" in response.headers


def is_excluded(response: "Response") -> bool:
    """Whether the archive says that it withholds this page from everyone, as a site's owner may ask."""
    return "AccessControl" in response.headers.get("x-archive-wayback-runtime-error", "")


def captured(response: "Response") -> PageCapture | ObstacleKind:
    document = response.document(pdf=True)
    if document.obstacle:
        return document.obstacle.kind
    is_pdf = document.pdf is not None
    capture = PageCapture(response.url, now(), response.body, not is_pdf, document.charset, is_pdf=is_pdf)
    if copy := archived(response.url):
        with suppress(ValueError):
            date = timestamp(datetime.strptime(copy.stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC))
            return replace(capture, url=copy.url, date=date, archive_url=capture_address(copy.stamp, copy.url))
    return capture
