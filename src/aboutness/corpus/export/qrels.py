"""A retrieval set in BEIR's layout, with its judgements in TREC's form too. A summary is a query for its sources."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

from aboutness.corpus.export.dataset import append_line
from aboutness.corpus.export.examples import examples
from aboutness.corpus.export.settings import ExportSettings
from aboutness.corpus.records import Drop, Listing
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.corpus.selection.copies import source_key
from aboutness.corpus.store.captures import shown_address
from aboutness.corpus.store.folder import Corpus
from aboutness.page import clean_text

# Hard negatives: pages that the search found, but that support nothing. Copies and spare pages are not.
NEGATIVE_DROPS = (Drop.OFF_TOPIC, Drop.OTHER_TOPIC, Drop.NO_NUGGET)
# Left unescaped in ids. Readers split fields at white space, and BEIR's also treats quotation marks specially.
_PLAIN = punctuation.replace('"', "")


class _JudgedPage(NamedTuple):
    url: str
    title: str | None
    text: str | None
    grade: int


def write_qrels(corpus: Corpus, folder: Path, settings: ExportSettings, indexes: Sequence[LocalIndex]) -> list[str]:
    """A corpus keeps only the addresses of dropped pages, so their text comes from the indexes."""
    notes, judged, written = list[str](), set[str](), set[str]()
    (folder / "qrels").mkdir()
    for split, entry, listing in examples(corpus, settings, notes):
        query = quote(entry.id, _PLAIN.replace("%", ""))
        append_line(folder / "queries.jsonl", json.dumps({"_id": query, "title": entry.title, "text": entry.summary}))
        if not (table := folder / "qrels" / f"{split}.tsv").exists():
            append_line(table, "query-id\tcorpus-id\tscore")
        sources = (_JudgedPage(source.url, source.title, source.text, 1) for source in entry.sources)
        for url, title, text, grade in (*sources, *_negatives(listing, indexes)):
            judged.add(name := quote(url, _PLAIN))
            append_line(table, f"{query}\t{name}\t{grade}")
            append_line(table.with_suffix(".trec"), f"{query} 0 {name} {grade}")
            if text and name not in written:
                written.add(name)
                append_line(folder / "corpus.jsonl", json.dumps({"_id": name, "title": title or "", "text": text}))
    if missing := len(judged - written):
        cure = "no index has them" if indexes else "name the index that the corpus was built from with --index"
        notes.append(f"negatives that have an address but no text in corpus.jsonl: {missing}; {cure}")
    return notes


def _negatives(listing: Listing, indexes: Sequence[LocalIndex]) -> Iterator[_JudgedPage]:
    seen = {source_key(source.url) for source in listing.sources}
    for reason in NEGATIVE_DROPS:
        for address in listing.dropped_pages.get(reason, ()):
            page = _stored(address, indexes) or _JudgedPage(shown_address(address), None, None, 0)
            if (key := source_key(page.url)) not in seen:
                seen.add(key)
                yield page


def _stored(address: str, indexes: Sequence[LocalIndex]) -> _JudgedPage | None:
    for index in indexes:
        if stored := index.stored(address):
            capture, page = stored.read_cleaned()
            return _JudgedPage(capture.url, page.title, clean_text(page), 0)
    return None
