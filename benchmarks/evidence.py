"""Builds the Wiki Live Challenge topics that no model learned from, and prints a sample of evidence to be labelled.

The sample has no scores. A label is `states`, `mentions`, `other` or `boilerplate`.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from aboutness import Corpus, CorpusSettings, Entry, Source, build_corpus, index_pages
from aboutness.corpus.terms import sentences
from aboutness.page import Document
from training import wikilive
from training.common import records
from training.relevance import is_for_training

SAMPLE = 100


def built(least_evidence: float) -> list[Entry]:
    pages = {row["url"]: row for row in reversed(records("wikilive-pages"))}
    documents = (Document(url, url, title=row["title"], text=row["text"]) for url, row in sorted(pages.items()))
    topics = [topic for topic in wikilive.topics().values() if not is_for_training(topic.title)]
    with TemporaryDirectory() as scratch:
        index, corpus = Path(scratch, "index"), Path(scratch, "corpus")
        index_pages(documents, index)
        build_corpus(topics, corpus, search=index, settings=CorpusSettings(least_evidence=least_evidence))
        return list(Corpus(corpus))


def lines(entry: Entry, source: Source) -> Iterator[str]:
    start = next(nugget.start for nugget in entry.nuggets if nugget.text == source.nugget)
    before = [text for _, text in sentences(source.text[: source.evidence_start])]
    after = [text for _, text in sentences(source.text[source.evidence_start + len(source.evidence) :])]
    yield f"Topic: {entry.title}"
    yield f"Summary's sentence: {[text for place, text in sentences(entry.summary) if place <= start][-1]}"
    yield f"Nugget: {source.nugget}"
    yield f"Before: {''.join(before[-1:])}"
    yield f"Evidence: {source.evidence}"
    yield f"After: {''.join(after[:1])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--least-evidence", type=float, default=CorpusSettings().least_evidence)
    options = parser.parse_args()
    entries = built(options.least_evidence)
    every = [(entry, source) for entry in entries for source in entry.sources]
    print(f"{len(entries)} topics, {len(every) / len(entries):.1f} sources a topic", file=sys.stderr)
    for number, pair in enumerate(random.Random(options.seed).sample(every, SAMPLE), 1):
        print(f"## {number}", *lines(*pair), "", sep="\n")


if __name__ == "__main__":
    main()
