"""A page's bytes as they were received, and when."""

import gzip
import hashlib
import os
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from aboutness.corpus.records import ListedSource
from aboutness.errors import AboutnessError
from aboutness.page import Document, ObstacleKind, Page, read_page
from aboutness.sources.formats.warc_writer import warc_record
from aboutness.urls import host_of

if TYPE_CHECKING:
    from aboutness.sources.web import Response

WAYBACK = "https://web.archive.org"
_CAPTURE = re.compile(r"(https?://[^/]+)/web/(\d{14})(?:[a-z]{2}_)?/(https?:)/+(.+)")
_SAVE_PAGE_NOW = re.compile(r"[^?]*archive\.org\.?(:\d+)?/+save", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Capture:
    url: str
    date: str
    body: bytes
    is_html: bool = True
    """Or else it is plain text or Markdown."""
    charset: str | None = None
    title: str | None = None
    """One that came with the page, and is not in its body."""
    archive_url: str | None = None

    @classmethod
    def of(cls, page: Page, date: str) -> "Capture":
        """`date` serves where the page does not come from an archive with a date of its own."""
        document = page.document
        with suppress(ValueError, OverflowError):
            stated = datetime.fromisoformat(document.date or "")
            date = timestamp(stated.replace(tzinfo=stated.tzinfo or UTC).astimezone(UTC))
        # A file with no web address goes by its place in its folder: the rest of its path is private.
        url = document.url or page.url or "file:" + quote(document.path or Path(page.source).name, errors="replace")
        content = document.text or "" if document.html is None else document.html
        body, charset = (content, document.charset) if isinstance(content, bytes) else (_bytes(content), "utf-8")
        title = document.title and _bytes(document.title).decode()
        return cls(_bytes(url).decode(), date, body, document.html is not None, charset, title)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.body).hexdigest()

    def read(self) -> Page:
        return read_page(self._document())

    def to_warc(self) -> bytes:
        return warc_record(self._document(), datetime.fromisoformat(self.date))

    @classmethod
    def from_warc(cls, record: bytes, source: ListedSource) -> "Capture":
        from fastwarc.warc import ArchiveIterator

        try:
            # Python's gzip checks the member's length and checksum.
            found = next(ArchiveIterator(BytesIO(gzip.decompress(record)), parse_http=False))
            kind, _, charset = found.headers["Content-Type"].partition("; charset=")
            body = found.reader.read()
        except (OSError, EOFError, zlib.error, StopIteration, KeyError) as error:
            raise AboutnessError(f"the record of {source.url} is damaged or missing") from error
        return cls(
            source.url, source.date, body, kind == "text/html", charset or None, source.title, source.archive_url
        )

    def _document(self) -> Document:
        html, text = (self.body, None) if self.is_html else (None, self.body.decode(errors="replace"))
        return Document(self.url, self.url, html=html, text=text, title=self.title, charset=self.charset)


def is_safe_to_request(address: str) -> bool:
    """Only web addresses are, and not those of Save Page Now, which publish a page when they are requested."""
    return bool(host_of(address)) and not _SAVE_PAGE_NOW.match(address)


def captured(response: "Response") -> Capture | ObstacleKind:
    document = response.document()
    if document.obstacle:
        return document.obstacle.kind
    capture = Capture(response.url, now(), response.body, charset=document.charset)
    if copy := archived(response.url):
        with suppress(ValueError):
            date = timestamp(datetime.strptime(copy.stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC))
            return replace(capture, url=copy.url, date=date, archive_url=capture_address(copy.stamp, copy.url))
    return capture


class Archived(NamedTuple):
    url: str
    """The page's own address."""
    stamp: str
    bare: str
    """Where the archive gives the page as it was, with no toolbar."""


def archived(address: str) -> Archived | None:
    """What an address in the Wayback Machine stands for. Wikipedia cites many."""
    found = _CAPTURE.fullmatch(address)
    if not found or not (host_of(found[1]) == host_of(WAYBACK) or found[1] == wayback_url()):
        return None
    archive, stamp, url = found[1], found[2], f"{found[3]}//{found[4]}"
    return Archived(url, stamp, f"{archive}/web/{stamp}id_/{url}")


def capture_address(stamp: str, url: str) -> str:
    return f"{WAYBACK}/web/{stamp}/{url}"


def wayback_url() -> str:
    return (os.environ.get("WAYBACK_URL") or WAYBACK).rstrip("/")


def timestamp(date: datetime) -> str:
    return f"{date.replace(tzinfo=None).isoformat(timespec='seconds')}Z"


def now() -> str:
    return timestamp(datetime.now(UTC))


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _bytes(text: str) -> bytes:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace")
