"""Pages in web archives: WARC, and Common Crawl's WET."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from aboutness.messages import message, message_of
from aboutness.page import MAX_PAGE_BYTES, Document, is_pdf
from aboutness.sources.files.streams import Stream
from aboutness.sources.files.text import decode
from aboutness.sources.formats import http_messages
from aboutness.sources.formats.http_bodies import BodyError, inflate, too_large, unchunk
from aboutness.sources.formats.http_messages import DEAD_LINK
from aboutness.sources.formats.warc_records import (
    MAX_HEADER_BYTES,
    ArchiveRecord,
    Gap,
    fields_of,
    header_of,
    records_in,
)
from aboutness.sources.formats.warc_writer import TITLE_FIELD
from aboutness.sources.logins import excused
from aboutness.sources.paths import names_an_asset
from aboutness.sources.shards import WorkItem, documents_of, unreadable
from aboutness.urls import is_address

Opener = Callable[[], AbstractContextManager[Stream]]

# Common Crawl cuts pages at a megabyte or more, which leaves plenty to judge.
ENOUGH_OF_A_PAGE = 10**6

_KEPT_HEADERS = ("content-type", "content-encoding", "transfer-encoding", "location")
_CAPTURES = ("response", "resource", "conversion", "revisit")
_STATUS_LINE = re.compile(rb"\s{0,9}HTTP/[\d.]+ +(\d{3})\b", re.IGNORECASE)
# More zero bytes in a row than UTF-16 text has.
_ZEROS = bytes(4)


class Capture(NamedTuple):
    """An archived answer. A worker undoes its encodings."""

    url: str
    status: int
    headers: dict[str, str]
    body: bytes
    title: str | None
    date: str | None
    is_cut: bool
    pdf: bool

    @property
    def size(self) -> int:
        return len(self.body)

    def documents(self) -> Iterator[Document]:
        body = self.body
        try:
            if "chunked" in self.headers.get("transfer-encoding", "").lower():
                body = unchunk(body)
            for header in ("transfer-encoding", "content-encoding"):
                body = inflate(body, self.headers.get(header, ""))
            if self.is_cut and (len(body) < ENOUGH_OF_A_PAGE or is_pdf(body)):
                raise BodyError(message("damage.only-start"))
        except BodyError as error:
            yield http_messages.not_fetched(self.url, message_of(error))
        else:
            document = http_messages.document_from(self.url, self.status, self.headers, body, pdf=self.pdf)
            if self.status in http_messages.TURNED_AWAY:
                document = excused(document)
            yield replace(document, title=self.title, date=self.date)


class WarcReader:
    """Reads the archives of one run, since a revisit record may point into any of them."""

    def __init__(self, *, pdf: bool = False) -> None:
        self._pdf = pdf
        self._openers: list[Opener] = []
        self._revisits: dict[str, dict[str, None]] = {}

    def items(self, stream: Stream, name: str, reopen: Opener | None) -> Iterator[WorkItem]:
        """`reopen` gives the archive again, if it can be read twice."""
        if reopen:
            self._openers.append(reopen)
        # Archivers record every attempt, so a failure counts only if no other got the page.
        failures: dict[str, Capture] = {}
        captured: set[int] = set()
        for record in records_in(stream):
            if isinstance(record, Gap):
                place = f"after record {record.records_before}" if record.records_before else "at its start"
                yield unreadable(f"{name}, {place}", message("damage.archive", fault=record.fault))
            elif not _is_capture(record):
                continue
            elif record.kind != "revisit":
                if isinstance(item := _item(record, self._pdf), Capture) and _may_be_retried(item.status):
                    failures[item.url] = item
                elif item:
                    captured.add(hash(record.url))
                    yield item
            elif _is_page(record.url, answer := _answer(record), self._pdf) and answer.status not in DEAD_LINK:
                self._revisits.setdefault(_original_of(record), {})[record.url] = None
        yield from (failure for url, failure in failures.items() if hash(url) not in captured)

    def revisited(self) -> Iterator[WorkItem]:
        """The pages that revisit records stand for.

        They are found in a second pass, so that no page is held in memory.
        """
        for reopen in self._openers:
            if self._revisits:
                # The first pass has reported any damage.
                with suppress(OSError), reopen() as stream:
                    yield from self._copies(stream)
        for url in dict.fromkeys(url for urls in self._revisits.values() for url in urls):
            yield http_messages.not_fetched(url, message("damage.earlier-copy"))

    def _copies(self, stream: Stream) -> Iterator[WorkItem]:
        for record in records_in(stream):
            if isinstance(record, Gap) or not _is_capture(record) or record.kind == "revisit":
                continue
            keys = (record.fields.get("warc-payload-digest"), record.fields.get("warc-record-id"), record.url)
            # A page that was seen again unchanged is still one page.
            others = [other for key in keys for other in self._revisits.pop(key or "", ()) if other != record.url]
            if others and (item := _item(record, self._pdf)):
                for document in documents_of([item]):
                    yield from (replace(document, source=other, url=other) for other in others)
            if not self._revisits:
                return


class _ArchivedAnswer(NamedTuple):
    status: int | None
    headers: dict[str, str]
    body_start: int = 0


def _may_be_retried(status: int) -> bool:
    return status >= 500 or status in (304, 401, 408, 429)


def _is_capture(record: ArchiveRecord) -> bool:
    """Archivers also file their logs and screenshots, under addresses that are not the web's."""
    return record.kind in _CAPTURES and is_address(record.url)


def _answer(record: ArchiveRecord) -> _ArchivedAnswer:
    content_type = record.fields.get("content-type", "")
    if http_messages.media_type(content_type) != "application/http" and not (
        record.kind == "response" and _STATUS_LINE.match(record.block)
    ):
        return _ArchivedAnswer(200, {"content-type": content_type})
    if not (status := _STATUS_LINE.match(record.block)):
        return _ArchivedAnswer(None, {})
    # An answer with no body may lack the blank line.
    lines, end = header_of(record.block) or header_of(record.block[:MAX_HEADER_BYTES] + b"\n\n") or ([], 0)
    found = fields_of(lines[1:])
    return _ArchivedAnswer(int(status[1]), {name: found[name] for name in _KEPT_HEADERS if found.get(name)}, end)


def _is_page(url: str, answer: _ArchivedAnswer, pdf: bool) -> bool:
    """Whether a capture is worth a result. Images and scripts are not, and nor is an error sent in place of one."""
    content_type = answer.headers.get("content-type", "")
    # Browsers also archive their scripts' beacons and calls.
    if answer.status == 204 or (answer.status in (400, 401, 403) and "json" in content_type):
        return False
    if answer.status and 200 <= answer.status < 300:
        if pdf and http_messages.may_be_pdf(content_type) and "pdf" in f"{content_type} {url}".lower():
            return True
        return http_messages.is_html(content_type) or (
            http_messages.may_be_page(content_type) and not names_an_asset(url)
        )
    return not names_an_asset(url)


def _original_of(revisit: ArchiveRecord) -> str:
    pointers = ["warc-payload-digest", "warc-refers-to", "warc-refers-to-target-uri"]
    if "server-not-modified" in revisit.fields.get("warc-profile", ""):
        pointers = pointers[1:]  # Its digest, if it has one, is that of an empty body.
    return next(filter(None, map(revisit.fields.get, pointers)), revisit.url)


def _item(record: ArchiveRecord, pdf: bool) -> WorkItem | None:
    url, answer = record.url, _answer(record)
    status, headers, start = answer
    media_type = "" if start else http_messages.media_type(headers.get("content-type", ""))
    is_extract, is_markdown = record.kind == "conversion" and media_type == "text/plain", media_type == "text/markdown"
    is_wanted = is_extract or is_markdown or _is_page(url, answer, pdf)
    if _is_zeroed(record, answer, is_wanted):
        reason = message("damage.archive", fault=message("damage.zeros"))
        return replace(unreadable(url, reason), url=url)
    if not is_wanted:
        return None
    if status is None:
        return replace(unreadable(url, message("damage.not-http")), url=url)
    if record.length - start > MAX_PAGE_BYTES:
        return http_messages.not_fetched(url, message_of(too_large()))
    body = record.block[start:] if status < 300 else b""
    title, date = record.fields.get(TITLE_FIELD.lower()), record.fields.get("warc-date")
    title = title and unquote(title)
    if is_extract:
        # Common Crawl writes a page's title as the first line of its text.
        title, _, text = decode(body).partition("\n")
        return Document(url, url=url, title=title, date=date, text=text)
    if is_markdown:
        return Document(url, url=url, title=title, date=date, text=body.decode(errors="replace"))
    return Capture(url, status, headers, body, title, date, status < 300 and "warc-truncated" in record.fields, pdf)


def _is_zeroed(record: ArchiveRecord, answer: _ArchivedAnswer, is_wanted: bool) -> bool:
    """Whether a part of the record was overwritten with zeros. Only headers and uncompressed text are searched."""
    content_type = answer.headers.get("content-type", "")
    is_text = is_wanted and "content-encoding" not in answer.headers and content_type.startswith("text/")
    end = len(record.block) if is_text else answer.body_start
    first = record.block.find(0, 0, end)
    if first < 0 or (first >= answer.body_start and record.block.find(_ZEROS, first, end) < 0):
        return False
    return not record.matches_digest()
