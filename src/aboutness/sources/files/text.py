"""Text files as people type and save them: any encoding, any line ending, compressed or not."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from turbohtml.detect import detect

from aboutness.errors import AboutnessError
from aboutness.sources.files.streams import Stream, cause, open_stream

MAX_TEXT_BYTES = 128 * 2**20
MAX_LINE_LENGTH = 2**20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class TextLine(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    # The detector would obey a <meta charset> that the text merely quotes, so tags are hidden from it.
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


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[Stream]:
    try:
        with open_stream(path) as stream:
            yield stream
    except OSError as error:
        raise AboutnessError(f"{os.fspath(path)}: {cause(error)}") from error
