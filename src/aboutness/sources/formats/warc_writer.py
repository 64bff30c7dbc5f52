"""Writes a document as a WARC 1.1 record that any archive tool can read."""

import gzip
import uuid
from base64 import b32encode
from datetime import UTC, datetime
from hashlib import sha1, sha256
from urllib.parse import quote

from aboutness.page import Document

# Records of plain text have no place of their own for a title.
TITLE_FIELD = "Aboutness-Title"


def warc_record(document: Document, date: datetime) -> bytes:
    """One gzip member, so that records joined end to end make a .warc.gz. The same arguments give the same bytes."""
    if document.pdf is not None:
        body, content_type = document.pdf, "application/pdf"
    elif isinstance(document.html, bytes):
        body, content_type = document.html, "text/html" + (f"; charset={document.charset}" if document.charset else "")
    elif document.html is not None:
        body, content_type = document.html.encode(errors="replace"), "text/html; charset=utf-8"
    else:
        body, content_type = (document.text or "").encode(errors="replace"), "text/markdown; charset=utf-8"
    fields = {
        # A resource is a bare body: what we hold has been inflated, and is no longer the message as it was sent.
        "WARC-Type": "resource",
        "WARC-Date": date.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "WARC-Target-URI": _escaped(document.url or document.source, "%/:=&?~#+!$,;'@()*[]"),
        "WARC-Block-Digest": f"sha1:{b32encode(sha1(body, usedforsecurity=False).digest()).decode()}",
        "Content-Type": _escaped(content_type, "/;= "),
        "Content-Length": str(len(body)),
    }
    if document.title is not None:
        fields[TITLE_FIELD] = _escaped(document.title[:2000], "")
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items()).encode()
    identity = uuid.UUID(bytes=sha256(head).digest()[:16], version=4)
    record = b"WARC/1.1\r\nWARC-Record-ID: <%b>\r\n%b\r\n%b\r\n\r\n" % (identity.urn.encode(), head, body)
    return gzip.compress(record, compresslevel=6, mtime=0)


def _escaped(text: str, safe: str) -> str:
    return quote(text, safe, errors="replace")
