"""Pages in web archives: WARC, and Common Crawl's WET."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from aboutness.page import MAX_PAGE_BYTES, Document
from aboutness.sources.files.streams import Stream, open_stream
from aboutness.sources.files.text import decode
from aboutness.sources.formats import http_messages
from aboutness.sources.formats.warc_writer import TITLE_FIELD
from aboutness.sources.paths import names_an_asset
from aboutness.sources.shards import WorkItem, documents_of
from aboutness.urls import is_address

# Common Crawl cuts pages at a megabyte or more, which leaves plenty to judge.
ENOUGH_OF_A_PAGE = 10**6

_KEPT_HEADERS = ("content-type", "content-encoding", "transfer-encoding", "location")
_CAPTURES = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion, WarcRecordType.revisit)


class Capture(NamedTuple):
    """An archived answer. A worker undoes its encodings."""

    url: str
    status: int
    headers: dict[str, str]
    body: bytes
    title: str | None
    date: str | None
    is_cut: bool

    @property
    def size(self) -> int:
        return len(self.body)

    def documents(self) -> Iterator[Document]:
        body = self.body
        try:
            if "chunked" in self.headers.get("transfer-encoding", "").lower():
                body = http_messages.unchunk(body)
            for header in ("transfer-encoding", "content-encoding"):
                body = http_messages.inflate(body, self.headers.get(header, ""))
            if self.is_cut and len(body) < ENOUGH_OF_A_PAGE:
                raise http_messages.BodyError("the archive holds only the start of it")
        except http_messages.BodyError as error:
            yield http_messages.not_fetched(self.url, str(error))
        else:
            document = http_messages.document_from(self.url, self.status, self.headers, body)
            yield replace(document, title=self.title, date=self.date)


class WarcReader:
    """Reads the archives of one run, since a revisit record may point into any of them."""

    def __init__(self) -> None:
        self._locations: list[str] = []
        self._revisits: dict[str, dict[str, None]] = {}

    def items(self, stream: Stream, location: str | None) -> Iterator[WorkItem]:
        """`location` is where the archive can be read again, if it can."""
        if location:
            self._locations.append(location)
        for url, record in _records(stream):
            if record.record_type == WarcRecordType.revisit:
                if _is_page(url, record):
                    self._revisits.setdefault(_original_of(url, record), {})[url] = None
            elif item := _item(url, record):
                yield item

    def revisited(self) -> Iterator[WorkItem]:
        """A second pass, made only if there were revisits, keeps memory flat and does not mind their order."""
        for location in self._locations:
            if self._revisits:
                # The first pass has reported any damage.
                with suppress(OSError), open_stream(location) as stream:
                    yield from self._copies(stream)
        for url in dict.fromkeys(url for urls in self._revisits.values() for url in urls):
            yield http_messages.not_fetched(url, "the archive only refers to an earlier copy; name that WARC file too")

    def _copies(self, stream: Stream) -> Iterator[WorkItem]:
        for url, record in _records(stream):
            if record.record_type == WarcRecordType.revisit:
                continue
            keys = (record.headers.get("WARC-Payload-Digest"), record.record_id, url)
            # A page that was seen again unchanged is still one page.
            others = [other for key in keys for other in self._revisits.pop(key or "", ()) if other != url]
            if others and (item := _item(url, record)):
                for document in documents_of([item]):
                    yield from (replace(document, source=other, url=other) for other in others)
            if not self._revisits:
                return


class _Feed(io.RawIOBase):
    """Hands over what precedes any damage, and notes the end, since FastWARC passes over a cut in silence."""

    def __init__(self, stream: Stream) -> None:
        self._reader = stream.reader
        self.last = b"\n"

    def read(self, size: int = -1) -> bytes:
        data = self._reader.read1(size)
        self.last = data[-1:] or self.last
        return data

    def tell(self) -> int:
        return self._reader.tell()


def _records(stream: Stream) -> Iterator[tuple[str, WarcRecord]]:
    """Archivers also file their logs and screenshots, under addresses that are not the web's."""
    feed = _Feed(stream)
    for record in ArchiveIterator(feed, parse_http=False, quirks_mode=True, stream_detect=False):
        url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
        if record.record_type in _CAPTURES and is_address(url):
            if record.is_http and record.content_length:
                record.parse_http(auto_decode="none", max_header_len=2**20, quirks_mode=True)
            yield url, record
    if not feed.last.endswith(b"\n"):
        raise OSError("the archive ends in the middle of a record")


def _answer(record: WarcRecord) -> tuple[int | None, dict[str, str]]:
    if not record.is_http:
        return 200, {"content-type": record.headers.get("Content-Type") or ""}
    if not record.is_http_parsed:
        return None, {}
    found = record.http_headers
    return found.status_code, {name: value for name in _KEPT_HEADERS if (value := found.get(name))}


def _is_page(url: str, record: WarcRecord) -> bool:
    """Images and scripts are no more pages than they are in a folder, and nor is the error sent in their place."""
    status, headers = _answer(record)
    content_type = headers.get("content-type", "")
    if status and 200 <= status < 300:
        return http_messages.is_html(content_type) or (
            http_messages.may_be_page(content_type) and not names_an_asset(url)
        )
    return not names_an_asset(url)


def _original_of(url: str, revisit: WarcRecord) -> str:
    pointers = ["WARC-Payload-Digest", "WARC-Refers-To", "WARC-Refers-To-Target-URI"]
    if "server-not-modified" in (revisit.headers.get("WARC-Profile") or ""):
        pointers = pointers[1:]  # Its digest, if it has one, is that of an empty body.
    return next(filter(None, map(revisit.headers.get, pointers)), url)


def _item(url: str, record: WarcRecord) -> WorkItem | None:
    status, headers = _answer(record)
    is_extract = record.record_type == WarcRecordType.conversion and headers.get("content-type") == "text/plain"
    is_markdown = not record.is_http and http_messages.media_type(headers["content-type"]) == "text/markdown"
    if not (is_extract or is_markdown or _is_page(url, record)):
        return None
    if status is None:
        return http_messages.not_fetched(url, "the archived answer is not valid HTTP")
    if record.content_length > MAX_PAGE_BYTES:
        return http_messages.not_fetched(url, str(http_messages.too_large()))
    body = record.reader.read(record.content_length) if status < 300 else b""
    title, date = record.headers.get(TITLE_FIELD), record.headers.get("WARC-Date")
    title = title and unquote(title)
    if is_extract:
        # Common Crawl writes a page's title as the first line of its text.
        title, _, text = decode(body).partition("\n")
        return Document(url, url=url, title=title, date=date, text=text)
    if is_markdown:
        return Document(url, url=url, title=title, date=date, text=body.decode(errors="replace"))
    is_cut = status < 300 and (len(body) < record.content_length or "WARC-Truncated" in record.headers)
    return Capture(url, status, headers, body, title, date, is_cut)
