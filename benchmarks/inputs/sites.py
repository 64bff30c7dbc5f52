"""Writes a site again in each input form, at any size."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import quote

import turbohtml

from aboutness import Document, Workers, map_pages
from aboutness.sources.formats.warc_writer import warc_record

CAPTURED = datetime(2027, 1, 1, tzinfo=UTC)


def site_pages(folder: Path, count: int) -> Iterator[Document]:
    """The site's first pages. If it has too few, it is repeated, each time on another host."""
    documents = map_pages(lambda page: page.document, folder, workers=Workers(1))
    site = list(islice((document for document in documents if document.html), count))
    for number, document in enumerate(islice(cycle(site), count)):
        path = f"copy{number // len(site)}.example/{document.path}"
        yield replace(document, path=path, url=f"https://{quote(path)}")


def write_files(documents: Iterator[Document], scratch: Path) -> Path:
    for document in documents:
        path = scratch / "site" / document.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(document.html)
    return scratch / "site"


def write_warc(documents: Iterator[Document], scratch: Path) -> Path:
    path = scratch / "site.warc.gz"
    with path.open("wb") as archive:
        archive.writelines(warc_record(document, CAPTURED) for document in documents)
    return path


def write_jsonl(documents: Iterator[Document], scratch: Path) -> Path:
    path = scratch / "site.jsonl"
    with path.open("w", encoding="utf-8") as lines:
        for document in documents:
            html = turbohtml.parse(document.html, detect_encoding=True).html
            print(json.dumps({"url": document.url, "html": html}, ensure_ascii=False), file=lines)
    return path


FORMS = {"files": write_files, "warc": write_warc, "jsonl": write_jsonl}
