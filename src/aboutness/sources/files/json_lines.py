"""JSON Lines, read a line at a time, so that a bad line loses no other."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.sources.files.streams import Stream
from aboutness.sources.files.text import UTF16_MARKS, decode, opened

# Room for the largest page, with its JSON escapes.
MAX_RECORD_BYTES = 64 * 2**20
MOST_VALUES = 10**6
_LONGEST_DECODED_LINE = 8 * 2**20
_VALUE_START = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[{,]')
# A small compressed file can hold billions of blank lines.
MOST_BLANK_LINES = 10**6
_PLAIN_JSON = re.compile(r'\s*(?:\[\s*[{"]|\{[ \t\r]*\n\s*")')


class Record(NamedTuple):
    number: int
    """Its line number."""
    fields: dict[str, Any]


class BadLine(NamedTuple):
    number: int
    message: str
    """Names the file, the line and the cause."""


def refuse_plain_json(opening: str, name: str) -> None:
    """Raises if a file starts as one array or one indented object, of which no single line could be read."""
    if _PLAIN_JSON.match(opening):
        raise AboutnessError(f"{name}: this is JSON, not JSON Lines; put each object on one line of its own")


def read_records(path: str | os.PathLike[str]) -> Iterator[Record | BadLine]:
    """Stream the objects of a JSON Lines file."""
    with opened(path) as stream:
        refuse_plain_json(decode(stream.head), os.fspath(path))
        for number, line in enumerate(raw_lines(stream), 1):
            try:
                if (fields := parse_record(line)) is not None:
                    yield Record(number, fields)
            except ValueError as error:
                yield BadLine(number, f"{os.fspath(path)}, line {number}: {error}")


def raw_lines(stream: Stream) -> Iterator[bytes]:
    """Every line, as bytes. A line over the limit is cut just past it, so that `parse_record` refuses it."""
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
    """Parses the bytes without decoding them first: as a string, a line with one emoji takes four times the memory."""
    import msgspec

    if next(islice(_VALUE_START.finditer(line), 2 * MOST_VALUES, None), None):
        raise ValueError(message("limit.values", limit=MOST_VALUES))
    try:
        return msgspec.json.decode(memoryview(line)[3:] if line.startswith(codecs.BOM_UTF8) else line)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ValueError(message("damage.json-encoding", detail=str(error))) from error
