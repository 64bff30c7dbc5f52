"""Undoes the chunking and compression of an HTTP body, up to a limit on its size."""

import io
import re
import zlib

from aboutness.messages import message
from aboutness.page import MAX_PAGE_BYTES

_CHUNK_START = re.compile(rb"[0-9a-fA-F]+[ \t]*(;[^\r\n]*)?\r\n")
_BINARY = re.compile(rb"[\0-\x08]")
_GZIP = b"\x1f\x8b"
_COMPRESSED_START = re.compile(rb"\x1f\x8b|\x78[\x01\x5e\x9c\xda]|\x28\xb5\x2f\xfd")


class BodyError(Exception):
    """The message says why the body cannot be used."""


def too_large(limit: int = MAX_PAGE_BYTES) -> BodyError:
    return BodyError(message("limit.size", limit=limit >> 20))


def unchunk(body: bytes) -> bytes:
    """Undoes chunked encoding.

    A plain body is returned as it is, since some archivers unchunk it but keep the header.
    """
    if not _CHUNK_START.match(body):
        return body
    from fastwarc.stream_io import ChunkedReader

    try:
        return ChunkedReader(io.BytesIO(body)).read(len(body))
    except OSError as error:
        raise BodyError(message("fetch.bad-body", coding="chunked")) from error


def inflate(body: bytes, content_encoding: str, limit: int = MAX_PAGE_BYTES) -> bytes:
    """Undo a Content-Encoding, stopping at the limit. Servers and archivers also put that header on plain bodies."""
    for coding in reversed(content_encoding.lower().replace(",", " ").split()[:4]):
        try:
            body = _inflate_once(body, coding, limit + 1)
        except (OSError, zlib.error) as error:
            if _COMPRESSED_START.match(body) or _BINARY.search(body, 0, 1024):
                raise BodyError(message("fetch.bad-body", coding=coding)) from error
        if len(body) > limit:
            raise BodyError(message("limit.inflated", limit=limit >> 20))
    return body


def _inflate_once(body: bytes, coding: str, most: int) -> bytes:
    if coding in ("br", "zstd"):
        from fastwarc.stream_io import BrotliReader, ZstdReader

        return (BrotliReader if coding == "br" else ZstdReader)(io.BytesIO(body)).read(most)
    if coding not in ("gzip", "x-gzip", "deflate") or not body:
        return body
    if body.startswith(_GZIP):
        return _gunzip(body, most)
    # "deflate" is sent both with its zlib header and without.
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32 if _COMPRESSED_START.match(body) else -zlib.MAX_WBITS)
    data = inflater.decompress(body, most)
    if len(data) < most and not inflater.eof:
        raise zlib.error
    return data


def _gunzip(body: bytes, most: int) -> bytes:
    """A server that joins cached pieces sends a member for each. Like browsers, this ignores junk after the last."""
    data, place = bytearray(), 0
    while len(data) < most and body.startswith(_GZIP, place):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        while len(data) < most and not inflater.eof:
            # In pieces, since zlib copies all that follows a member.
            if not (piece := body[place : place + 2**13]):
                raise zlib.error
            data += inflater.decompress(piece, most - len(data))
            place += len(piece) - len(inflater.unused_data)
    return bytes(data)
