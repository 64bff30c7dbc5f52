"""Pages in JSON Lines: `url`, an optional `title`, and `html`, `text` or neither."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from aboutness.messages import message, message_of
from aboutness.page import Document
from aboutness.sources.files.json_lines import MAX_RECORD_BYTES, parse_record, raw_lines
from aboutness.sources.files.streams import Stream, cause, is_remote, open_raw
from aboutness.sources.shards import WorkItem, unreadable, unreadable_line

SPAN_BYTES = 2**20
# As a string, a page with one emoji takes four bytes for each character.
_LONGEST_STRING = 2**23
_FIELDS = ("url", "title", "html", "text")


class RawLine(NamedTuple):
    """One line of JSON Lines, which a worker will parse."""

    place: str
    data: bytes

    @property
    def size(self) -> int:
        return len(self.data)

    def documents(self) -> Iterator[Document]:
        try:
            if document := self._document():
                yield document
        except ValueError as error:
            yield unreadable_line(self.place, message_of(error))

    def _document(self) -> Document | None:
        if (fields := parse_record(self.data)) is None:
            return None
        document = record_document(fields, self.place)
        if isinstance(document.html, str) and len(document.html) > _LONGEST_STRING:
            return replace(document, html=document.html.encode(errors="replace"), charset="utf-8")
        return document


class LineRange(NamedTuple):
    """The lines that start in one range of an uncompressed file."""

    name: str
    location: str
    start: int
    size: int
    line_number: int | None
    """The number of the line that holds the byte before `start`, or None if lines are not counted."""

    def documents(self) -> Iterator[Document]:
        try:
            with open_raw(self.location) as file:
                for line in self._lines(file):
                    yield from line.documents()
        except OSError as error:
            yield unreadable(self.name, message("obstacle.unread-from", byte=self.start, cause=cause(error)))

    def _lines(self, file: Any) -> Iterator[RawLine]:
        file.seek(max(self.start - 1, 0))
        # With a line feed before it, the first line starts as any other does.
        block = file.read(self.size) if self.start else b"\n" + file.read(self.size - 1)
        passed, *lines = block.split(b"\n")
        if lines:
            lines[-1] += _rest_of_line(file)
        offset = self.start + len(passed)
        for index, line in enumerate(lines, 1):
            place = f"byte {offset}" if self.line_number is None else f"line {self.line_number + index}"
            yield RawLine(f"{self.name}, {place}", line)
            offset += len(line) + 1


def streamed(stream: Stream, name: str) -> Iterator[WorkItem]:
    for number, line in enumerate(raw_lines(stream), 1):
        if not line.isspace():
            yield RawLine(f"{name}, line {number}", line)


def spans(name: str, location: str, size: int) -> Iterator[LineRange]:
    starts = range(0, size, SPAN_BYTES)
    if is_remote(location):
        # To number the lines would be to download the file twice.
        yield from (LineRange(name, location, start, SPAN_BYTES, None) for start in starts)
        return
    with open_raw(location) as file:
        number = 0
        for start in starts:
            yield LineRange(name, location, start, SPAN_BYTES, number)
            number += file.read(SPAN_BYTES).count(b"\n") if start else 1 + file.read(SPAN_BYTES - 1).count(b"\n")


def _rest_of_line(file: Any) -> bytes:
    """Not every fsspec file takes a limit in `readline`."""
    rest = io.BytesIO()
    while rest.tell() <= MAX_RECORD_BYTES:
        part, ended, _ = file.read(2**16).partition(b"\n")
        rest.write(part)
        if ended or not part:
            break
    return rest.getvalue()


def record_document(fields: dict[str, Any], place: str) -> Document:
    for key in _FIELDS:
        if not isinstance(fields.get(key), str | None):
            raise ValueError(message("damage.json-string", field=key))
    url, title, html, text = map(fields.get, _FIELDS)
    url = url.strip() if url else None
    if not (url or html or text):
        raise ValueError(message("damage.json-no-page"))
    date = when if isinstance(when := fields.get("date"), str) else None
    # An empty field counts as absent, since an export from a table gives every record every column.
    return Document(url or place, url=url, title=title, html=html or None, text=None if html else text, date=date)
