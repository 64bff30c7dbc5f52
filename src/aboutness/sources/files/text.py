"""Text files as people type and save them: any encoding, any line ending, compressed or not."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from turbohtml.detect import detect

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.sources.files.streams import Stream, cause, open_stream

MAX_TEXT_BYTES = 128 * 2**20
MAX_LINE_LENGTH = 2**20
# Room for the largest page, with its JSON escapes.
MAX_RECORD_BYTES = 64 * 2**20
MOST_VALUES = 10**6
_LONGEST_DECODED_LINE = 8 * 2**20
_VALUE_START = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[{,]')
# A small compressed file can hold thousands of millions.
MOST_BLANK_LINES = 10**6

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class TextLine(NamedTuple):
    number: int
    text: str


class Record(NamedTuple):
    number: int
    """Of its line."""
    fields: dict[str, Any]


class BadLine(NamedTuple):
    number: int
    message: str
    """Names the file, the line and the cause."""


def decode(data: bytes) -> str:
    # The detector is made for pages, and would believe a meta element that the text merely quotes.
    sample = data if data.startswith(UTF16_MARKS) else data.replace(b"<", b" ", 1024)
    return data.decode(detect(sample).codec or "ascii").removeprefix("\ufeff")


def read_text(path: str | os.PathLike[str]) -> str:
    """A whole file, or standard input for `-`, with each line ending in a line feed."""
    with opened(path) as stream:
        return text_of(stream, os.fspath(path))


def text_of(stream: Stream, name: str) -> str:
    data = stream.reader.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise AboutnessError(f"{name}: the file is over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = decode(data)
    if "\0" in text:
        raise AboutnessError(f"{name}: this is not a text file; save it as text or CSV, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: str | os.PathLike[str]) -> Iterator[TextLine]:
    """The lines that are not blank, without the space around them."""
    return lines_of(read_text(path), os.fspath(path))


def lines_of(text: str, name: str) -> Iterator[TextLine]:
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise AboutnessError(f"{name}, line {number}: over the limit of {MAX_LINE_LENGTH:,} characters a line")
        if stripped := line.strip():
            yield TextLine(number, stripped)


def read_records(path: str | os.PathLike[str]) -> Iterator[Record | BadLine]:
    """Stream the objects of a JSON Lines file."""
    with opened(path) as stream:
        for number, line in enumerate(raw_lines(stream), 1):
            try:
                if (fields := parse_record(line)) is not None:
                    yield Record(number, fields)
            except ValueError as error:
                yield BadLine(number, f"{os.fspath(path)}, line {number}: {error}")


def raw_lines(stream: Stream) -> Iterator[bytes]:
    """Every line, still to be decoded. Of one that is over the limit, only enough is kept to show it."""
    # Latin-1 carries bytes through unchanged. UTF-16 has to be recoded, or its line ends would not be found.
    read_as, pass_as = ("utf-16", "utf-8") if stream.head.startswith(UTF16_MARKS) else ("latin-1", "latin-1")
    text = io.TextIOWrapper(stream.reader, read_as, errors="replace")
    blanks = 0
    while line := text.readline(MAX_RECORD_BYTES + 1):
        if (blanks := blanks + 1 if line.isspace() else 0) > MOST_BLANK_LINES:
            raise OSError(message("limit.blank-lines", limit=MOST_BLANK_LINES))
        yield line.encode(pass_as)
        passed = 0
        while line and not line.endswith("\n"):
            if (passed := passed + len(line)) > 4 * MAX_RECORD_BYTES:
                raise OSError(message("damage.endless-line"))
            line = text.readline(2**20)


def parse_record(line: bytes) -> dict[str, Any] | None:
    """One line's object with its keys in lower case, None for a blank line, or a ValueError that says what is wrong."""
    if len(line) > MAX_RECORD_BYTES:
        raise ValueError(message("limit.line", limit=MAX_RECORD_BYTES >> 20))
    try:
        if len(line) > _LONGEST_DECODED_LINE:
            value = _parse_long(line)
        elif text := decode(line).strip():
            value = json.loads(text, strict=False)
        else:
            return None
    except json.JSONDecodeError as error:
        raise ValueError(message("damage.json", detail=error.msg.removesuffix(" at"), column=error.colno)) from error
    except RecursionError as error:
        raise ValueError(message("damage.json-depth")) from error
    if not isinstance(value, dict):
        raise ValueError(message("damage.json-object"))
    return {key.strip().lower(): field for key, field in value.items()}


def _parse_long(line: bytes) -> object:
    """Straight from UTF-8, since as text a line with one emoji takes four times its size."""
    import msgspec

    if next(islice(_VALUE_START.finditer(line), 2 * MOST_VALUES, None), None):
        raise ValueError(message("limit.values", limit=MOST_VALUES))
    try:
        return msgspec.json.decode(memoryview(line)[3:] if line.startswith(codecs.BOM_UTF8) else line)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ValueError(message("damage.json-encoding", detail=str(error))) from error


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[Stream]:
    try:
        with open_stream(path) as stream:
            yield stream
    except OSError as error:
        raise AboutnessError(f"{os.fspath(path)}: {cause(error)}") from error
