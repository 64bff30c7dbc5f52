"""A page's bytes as they were received, and when."""

import gzip
import hashlib
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from aboutness.corpus.records import ListedSource
from aboutness.errors import AboutnessError
from aboutness.page import Document, Page, clean_text, cleaned, read_page
from aboutness.sources.formats.warc_writer import warc_record
from aboutness.urls import without_secrets


@dataclass(frozen=True, slots=True)
class PageCapture:
    url: str
    date: str
    body: bytes
    is_html: bool = True
    """False for a PDF file, plain text or Markdown."""
    charset: str | None = None
    title: str | None = None
    """A title that was given beside the page, as in JSON Lines."""
    archive_url: str | None = None
    is_pdf: bool = False

    @classmethod
    def of(cls, page: Page, date: str) -> "PageCapture":
        """`date` is used unless the page has a capture date of its own, as one from a WARC file does."""
        document = page.document
        with suppress(ValueError, OverflowError):
            stated = datetime.fromisoformat(document.date or "")
            date = timestamp(stated.replace(tzinfo=stated.tzinfo or UTC).astimezone(UTC))
        # A file with no web address goes by its place in its folder: the rest of its path is private.
        url = document.url or page.url or "file:" + quote(document.path or Path(page.source).name, errors="replace")
        content = document.pdf or document.text or "" if document.html is None else document.html
        body, charset = (content, document.charset) if isinstance(content, bytes) else (_bytes(content), "utf-8")
        title = document.title and _bytes(document.title).decode()
        return cls(
            _bytes(url).decode(), date, body, document.html is not None, charset, title, is_pdf=bool(document.pdf)
        )

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.body).hexdigest()

    def read(self) -> Page:
        return read_page(self._document())

    def read_cleaned(self) -> tuple["PageCapture", Page]:
        """The capture and its page, with any password or key taken out of their addresses."""
        found = self.read()
        if (page := cleaned(found)) is found:
            return self, page
        archive_url = self.archive_url and without_secrets(self.archive_url)
        return replace(PageCapture.of(page, self.date), archive_url=archive_url), page

    def to_warc(self) -> bytes:
        return warc_record(self._document(), datetime.fromisoformat(self.date))

    @classmethod
    def from_warc(cls, record: bytes, source: ListedSource) -> "PageCapture":
        from fastwarc.warc import ArchiveIterator

        try:
            # Python's gzip checks the member's length and checksum.
            found = next(ArchiveIterator(BytesIO(gzip.decompress(record)), parse_http=False))
            kind, _, charset = found.headers["Content-Type"].partition("; charset=")
            body = found.reader.read()
        except (OSError, EOFError, zlib.error, StopIteration, KeyError) as error:
            raise AboutnessError(f"the record of {source.url} is damaged or missing") from error
        is_html, is_pdf = kind == "text/html", kind == "application/pdf"
        return cls(source.url, source.date, body, is_html, charset or None, source.title, source.archive_url, is_pdf)

    def _document(self) -> Document:
        if self.is_pdf:
            return Document(self.url, self.url, title=self.title, pdf=self.body)
        html, text = (self.body, None) if self.is_html else (None, self.body.decode(errors="replace"))
        return Document(self.url, self.url, html=html, text=text, title=self.title, charset=self.charset)


def restored_text(source: ListedSource, capture: PageCapture, page: Page) -> tuple[str, bool]:
    """The text to store for a source that was fetched again, and whether the source is as it was.

    It is unchanged if its bytes or its text have the stored hash. Format 1 hashed `Page.text`, so that is tried too.
    """
    text = clean_text(page)
    same = next((each for each in (text, page.text) if text_digest(each) == source.text_sha256), None)
    return same or text, same is not None or capture.sha256 == source.sha256


def shown_address(address: str) -> str:
    """A dropped page's address, safe to show: a file keeps only its name, and a web address loses its secrets."""
    return f"file:{address.rpartition('/')[2]}" if address.startswith("file:/") else without_secrets(address)


def timestamp(date: datetime) -> str:
    return f"{date.replace(tzinfo=None).isoformat(timespec='seconds')}Z"


def now() -> str:
    return timestamp(datetime.now(UTC))


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _bytes(text: str) -> bytes:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace")
