"""Turns an HTTP message, live or archived, into a document."""

import re
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind, is_pdf, opens_as_page
from aboutness.sources.logins import behind_login, leads_to_login
from aboutness.urls import without_secrets

DEAD_LINK = frozenset({404, 405, 410, 414})
"""The statuses which say that there is no page at an address. Any other failure may hide one."""
TURNED_AWAY = frozenset({302, 303, 307, 401, 403})
"""The statuses that a visitor who has not logged in may get."""

_HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
_VAGUE_TYPES = frozenset({"", "application/octet-stream", "application/unknown", "unknown/unknown", "*/*"})
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)


def media_type(content_type: str) -> str:
    return re.split("[;,]", content_type, maxsplit=1)[0].strip().lower()


def is_html(content_type: str) -> bool:
    return media_type(content_type) in _HTML_TYPES


def may_be_page(content_type: str) -> bool:
    return is_html(content_type) or media_type(content_type) in _VAGUE_TYPES


def may_be_pdf(content_type: str) -> bool:
    """Servers send PDF files under many types of their own, such as application/x-download."""
    kind = media_type(content_type)
    return kind in _VAGUE_TYPES or kind.endswith(("pdf", "download", "octet-stream"))


def describe_status(status: int) -> str:
    named = f"HTTP {status}"
    with suppress(ValueError):
        named += f" {HTTPStatus(status).phrase}"
    return message("fetch.status", status=named)


def not_fetched(url: str, reason: str, *, hides_page: bool | None = None) -> Document:
    return Document(url, url=url, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason, hides_page))


def redirected(url: str, target: str) -> Document:
    # Cleaned before it is cut, or the start of a password would no longer look like one.
    reason = message("obstacle.redirect", target=without_secrets(target)[:200])
    return Document(url, url=url, obstacle=Obstacle(ObstacleKind.REDIRECT, reason))


def document_from(url: str, status: int, headers: Mapping[str, str], body: bytes, *, pdf: bool = False) -> Document:
    """`headers` has its names in lower case, and `body` is already inflated. With `pdf`, a PDF file is a page."""
    if 300 <= status < 400 and "location" in headers:
        is_login = status not in (301, 308) and leads_to_login(url, headers["location"])
        return (behind_login if is_login else redirected)(url, headers["location"])
    if status in DEAD_LINK:
        obstacle = Obstacle(ObstacleKind.NOT_FETCHED, describe_status(status), hides_page=False, is_dead_link=True)
        return Document(url, url=url, obstacle=obstacle)
    if not 200 <= status < 300:
        return not_fetched(url, describe_status(status))
    if pdf and is_pdf(body):
        return Document(url, url=url, pdf=body)
    content_type = headers.get("content-type", "")
    kind = media_type(content_type)
    if kind not in _HTML_TYPES and not (kind in _VAGUE_TYPES and opens_as_page(body)):
        reason = message("obstacle.other-type", type=kind[:100]) if kind else message("obstacle.no-type")
        return Document(url, url=url, obstacle=Obstacle(ObstacleKind.NOT_HTML, reason))
    charset = _CHARSET.search(content_type)
    return Document(url, url=url, html=body, charset=charset[1] if charset else None)
