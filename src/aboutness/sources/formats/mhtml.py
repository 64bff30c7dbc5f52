"""MHTML (RFC 2557): a page that a browser saved as one file, with its images after it."""

import binascii
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesHeaderParser
from itertools import islice
from pathlib import PurePath

from aboutness.messages import message, message_of
from aboutness.page import MAX_PAGE_BYTES, Document
from aboutness.sources.files.streams import Stream
from aboutness.sources.formats.http_messages import is_html
from aboutness.sources.shards import unreadable
from aboutness.urls import is_address

# Room for the largest page in its transfer encoding. What follows the page is not needed.
MAX_READ_BYTES = 2 * MAX_PAGE_BYTES
MAX_PART_HEADER_BYTES = 2**16
DEEPEST_PART = 4
MOST_PARTS = 1000

_HEADER_END = re.compile(rb"(?:\A|\n)\r?\n")


def mhtml_document(stream: Stream, name: str) -> Document:
    path = PurePath(name).name
    data = memoryview(stream.reader.read(MAX_READ_BYTES))
    try:
        header, body = _page_in(*_split(data), depth=0)
        html = _decoded(body, str(header.get("content-transfer-encoding", "")).strip().lower())
    except ValueError as error:
        is_cut = len(data) == MAX_READ_BYTES
        fault = message("damage.mhtml-size", limit=MAX_READ_BYTES >> 20) if is_cut else message_of(error)
        return unreadable(name, message("damage.mhtml", fault=fault), path=path)
    url = "".join(str(header.get("content-location", "")).split())
    return Document(name, url if is_address(url) else None, path, html, charset=header.get_content_charset())


def _page_in(header: Message, body: memoryview, depth: int) -> tuple[Message, memoryview]:
    """The page is the part that `start` names, or else the first. Later HTML parts are its frames."""
    if is_html(header.get_content_type()):
        return header, body
    if header.get_content_maintype() != "multipart":
        raise ValueError(message("damage.mhtml-type", type=header.get_content_type()[:100]))
    if depth == DEEPEST_PART:
        raise ValueError(message("damage.mhtml-depth", limit=DEEPEST_PART))
    start, has_choices = header.get_param("start"), header.get_content_subtype() == "alternative"
    for part, content in islice(_parts(body, header.get_boundary("")), MOST_PARTS):
        is_named = not start or str(part.get("content-id", "")).strip("<> ") == str(start).strip("<>")
        if is_named and not (has_choices and part.get_content_type() == "text/plain"):
            return _page_in(part, content, depth + 1)
    raise ValueError(message("damage.mhtml-cut"))


def _parts(body: memoryview, boundary: str) -> Iterator[tuple[Message, memoryview]]:
    """The `email` package would parse every image, and take many times the file's size to do it."""
    delimiter = re.escape(boundary[:200].encode(errors="replace"))
    start = None
    for line in re.finditer(rb"(?:\A|\r?\n)--%b(?:--|[ \t]*\r?\n)" % delimiter, body):
        if start is not None:
            yield _split(body[start : line.start()])
        start = line.end()


def _split(part: memoryview) -> tuple[Message, memoryview]:
    if not (end := _HEADER_END.search(part, 0, MAX_PART_HEADER_BYTES)):
        raise ValueError(message("damage.mhtml-header"))
    return BytesHeaderParser().parsebytes(bytes(part[: end.end()]).removeprefix(b"\xef\xbb\xbf")), part[end.end() :]


def _decoded(body: memoryview, encoding: str) -> bytes:
    if encoding == "base64":
        return binascii.a2b_base64(body)
    return binascii.a2b_qp(body) if encoding == "quoted-printable" else bytes(body)
