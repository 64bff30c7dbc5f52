"""From a topic's chosen pages to its share of the corpus. Building and rebuilding both end here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from aboutness.corpus.captures import Capture, text_digest
from aboutness.corpus.records import Entry, ListedSource, Listing, Source
from aboutness.corpus.selection.matching import Evidence
from aboutness.corpus.selection.screening import Candidate
from aboutness.corpus.selection.support import SupportFinder
from aboutness.corpus.store.folder import Finished


class Choice(NamedTuple):
    nugget: str
    page: Candidate
    evidence: Evidence


def finish(listing: Listing, choices: Sequence[Choice]) -> Finished:
    """`listing` has all but its sources."""
    topic, records = listing.topic, [choice.page.capture.to_warc() for choice in choices]
    finder = SupportFinder([choice.page.passages for choice in choices], topic.language)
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
    nugget, page, evidence = choice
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
    )


def _listed(choice: Choice, record: bytes) -> ListedSource:
    capture: Capture = choice.page.capture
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
    )
