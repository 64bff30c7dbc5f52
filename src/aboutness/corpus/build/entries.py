"""Turns a topic's chosen pages into the records that a corpus stores. Building and rebuilding both end here."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import msgspec

from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.records import Entry, ListedSource, Listing, Source
from aboutness.corpus.selection.screen import CandidatePage
from aboutness.corpus.store.captures import PageCapture, text_digest
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.support.entailment import EntailmentModel
from aboutness.corpus.support.evidence import NuggetEvidence
from aboutness.corpus.support.sentences import SupportFinder
from aboutness.corpus.topics import Topic
from aboutness.urls import without_secrets


class Choice(NamedTuple):
    nugget: str
    page: CandidatePage
    evidence: NuggetEvidence
    rebuilt: Literal["identical", "changed"] | None = None


def new_listing(topic: Topic, nuggets: Sequence[Nugget], sentences: Sequence[str], drops: dict[str, str]) -> Listing:
    """A topic's record for the manifest, with no sources yet. `drops` gives the reason for each unused address."""
    pages = defaultdict(list)
    # Sorted, so that the manifest does not reveal a search engine's ranking.
    for address in sorted(drops):
        pages[drops[address]].append(without_secrets(address))
    counts = dict(sorted(Counter(drops.values()).items()))
    return Listing(topic.bare(), tuple(nuggets), tuple(sentences), (), counts, dict(sorted(pages.items())))


def finish(listing: Listing, choices: Sequence[Choice], entailment: EntailmentModel | None) -> Finished:
    """Adds the sources to the listing, and makes the topic's line of corpus.jsonl and its WARC records."""
    topic, records = listing.topic, [choice.page.capture.to_warc() for choice in choices]
    finder = SupportFinder([choice.page.passages for choice in choices], topic.language, topic.title, entailment)
    entry = Entry(
        id=topic.id,
        title=topic.title,
        language=topic.language,
        summary=topic.summary,
        article=topic.article,
        nuggets=listing.nuggets,
        sentences=tuple(map(finder.support, listing.sentences)),
        sources=tuple(map(_source, choices)),
        dropped=listing.dropped,
    )
    listed = tuple(map(_listed, choices, records))
    return Finished(replace(listing, sources=listed), _line(entry), b"".join(records))


def _line(entry: Entry) -> bytes:
    line = msgspec.json.encode(entry)
    # JSON allows these as they are, but str.splitlines and some editors end a line at them.
    for char in "\x85\u2028\u2029":
        line = line.replace(char.encode(), b"\\u%04x" % ord(char))
    return line + b"\n"


def _source(choice: Choice) -> Source:
    nugget, page, evidence, _ = choice
    return Source(
        url=page.capture.url,
        title=page.title,
        nugget=nugget,
        genre=page.genre,
        relevance=page.relevance,
        match=evidence.match,
        matched=evidence.matched,
        evidence=evidence.passage.text,
        evidence_start=evidence.passage.start,
        text=page.text,
        evidence_score=evidence.score,
    )


def _listed(choice: Choice, record: bytes) -> ListedSource:
    capture: PageCapture = choice.page.capture
    return ListedSource(
        url=capture.url,
        title=choice.page.title,
        nugget=choice.nugget,
        genre=choice.page.genre,
        relevance=choice.page.relevance,
        date=capture.date,
        sha256=capture.sha256,
        text_sha256=text_digest(choice.page.text),
        archive_url=capture.archive_url,
        record_length=len(record),
        rebuilt=choice.rebuilt,
    )
