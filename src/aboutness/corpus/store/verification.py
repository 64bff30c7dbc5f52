"""Checks a corpus against its manifest."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from aboutness.corpus.store.captures import text_digest
from aboutness.corpus.store.folder import ENTRIES, PAGES, Corpus, Finished
from aboutness.errors import AboutnessError


@dataclass(frozen=True, slots=True)
class Verification:
    topics: int
    sources: int
    faults: tuple[str, ...]


def verify_corpus(folder: str | os.PathLike[str]) -> Verification:
    """The hash of each file, of each raw page and of each source's text."""
    corpus = Corpus(folder, check=False)
    faults = list(corpus.file_faults())
    if all((corpus.folder / name).is_file() for name in (ENTRIES, PAGES)):
        for number, topic in enumerate(corpus.parts(), 1):
            faults += (f"{corpus.folder / ENTRIES}:{number}: {fault}" for fault in _entry_faults(topic))
            faults += (f"{corpus.folder / PAGES}: {fault}" for fault in _page_faults(topic))
    return Verification(len(corpus.manifest.topics), corpus.manifest.sources, tuple(faults))


def _entry_faults(topic: Finished) -> Iterator[str]:
    listed = topic.listing
    try:
        entry = topic.entry()
    except (msgspec.DecodeError, UnicodeError) as error:
        yield f"topic {listed.topic.id} is damaged or missing: {error}"
        return
    if (entry.id, entry.title, entry.summary) != (listed.topic.id, listed.topic.title, listed.topic.summary):
        yield f"the id, title or summary of topic {listed.topic.id} differs from the manifest's"
    texts = {source.url: text_digest(source.text) for source in entry.sources}
    for source in listed.sources:
        if (found := texts.pop(source.url, None)) != source.text_sha256:
            yield f"the text of {source.url} {'has changed' if found else 'is missing'}"
    yield from (f"{url} is not in the manifest" for url in texts)


def _page_faults(topic: Finished) -> Iterator[str]:
    for place, source in enumerate(topic.listing.sources):
        try:
            if topic.capture(place).sha256 != source.sha256:
                yield f"the page {source.url} has changed"
        except AboutnessError as error:
            yield str(error)
