"""Makes a local index of pages, or adds to one."""

import os
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
import tantivy

from aboutness.corpus.search.index_folder import open_index, record_checksums, tantivy_errors
from aboutness.corpus.store.captures import PageCapture, now, text_digest
from aboutness.corpus.terms import terms
from aboutness.errors import AboutnessError
from aboutness.page import Obstacle, Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, as_inputs, map_pages
from aboutness.urls import file_url, marked

WRITER_BYTES = 100_000_000
# tantivy silently leaves out a longer term, and the page could then never be found again.
LONGEST_ADDRESS = 8000
# In characters. The terms of a longer text could pass the limit on memory.
LONGEST_INDEXED_TEXT = 1_000_000


@dataclass(frozen=True, slots=True)
class IndexResult:
    indexed: int
    """The pages added by this run, including those that replaced a page with the same address."""
    total: int
    skipped: dict[str, int]
    """By `ObstacleKind`."""
    examples: dict[str, str]
    """The first page skipped for each reason, and why."""


class _Prepared(NamedTuple):
    address: str
    terms: str
    fingerprint: int
    capture: bytes


class _Skipped(NamedTuple):
    source: str
    obstacle: Obstacle


def index_pages(
    inputs: InputsLike,
    output: str | os.PathLike[str],
    *,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> IndexResult:
    """The index keeps the pages themselves, so a build from it needs no network. An interrupted run adds nothing."""
    folder, indexed, skipped, examples = Path(output), 0, Counter[str](), dict[str, str]()
    pages = map_pages(
        partial(_prepare, now()), replace(as_inputs(inputs), pdf=True), workers=workers, progress=progress
    )
    # Read one page first, so that bad inputs leave no folder behind and workers fork before tantivy starts threads.
    first = next(pages)
    index = open_index(folder, create=True)
    with tantivy_errors(folder, writing=True):
        # With one thread the pages keep their order, and so the same input gives the same hits.
        writer = index.writer(WRITER_BYTES, num_threads=1)
    for page in chain([first], pages):
        if isinstance(page, _Skipped):
            skipped[page.obstacle.kind.value] += 1
            examples.setdefault(page.obstacle.kind.value, f"{page.source}: {page.obstacle.reason}")
            continue
        with tantivy_errors(folder, writing=True):
            writer.delete_documents_by_term("address", page.address)
            writer.add_document(_document(page))
        indexed += 1
    if not indexed:
        raise AboutnessError(f"no page could be indexed; the first was {next(iter(examples.values()))}")
    with tantivy_errors(folder, writing=True):
        writer.commit()
        writer.wait_merging_threads()
        record_checksums(index, folder)
        index.reload()
        return IndexResult(indexed, index.searcher().num_docs, dict(skipped.most_common()), examples)


def _prepare(date: str, page: Page) -> _Prepared | _Skipped:
    if page.obstacle:
        return _Skipped(page.source, page.obstacle)
    capture = PageCapture.of(page, date)
    # A file goes by its own path: its canonical link may be wrong, and would let it replace another page.
    address = capture.url if page.document.url else file_url(page.source)
    address = marked(address, f"{page.title}{page.text}") if page.had_secret else address
    words = terms(f"{page.title or ''}\n{page.text}"[:LONGEST_INDEXED_TEXT], page.language)
    packed = zlib.compress(msgspec.msgpack.encode(capture), 1)
    return _Prepared(address[:LONGEST_ADDRESS], " ".join(words), int(text_digest(page.text)[:15], 16), packed)


def _document(page: _Prepared) -> tantivy.Document:
    document = tantivy.Document()
    document.add_text("address", page.address)
    document.add_text("terms", page.terms)
    document.add_unsigned("fingerprint", page.fingerprint)
    document.add_bytes("capture", page.capture)
    return document
