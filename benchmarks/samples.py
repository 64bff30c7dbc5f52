"""Prints a random sample of output, without scores, for a person or a model to label.

suggestions: a suggested title is `usable` as it stands, needs an `edit`, or is `false`.
keywords: a list is `accepted` if it tells what the page is about, and has at most one stray word.
  The lists are shuffled, and standard error tells which ranker made each.
evidence: a passage `states` the summary's fact, only `mentions` its nugget, gives an `other` fact or is `boilerplate`.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from aboutness import (
    CorpusSettings,
    Document,
    Entry,
    Profiles,
    Ranker,
    Source,
    Workers,
    analyse,
    keywords,
    read_page,
)
from aboutness.corpus.passages import sentences
from aboutness.titles.method import KEYWORDS
from benchmarks.sources import built
from training.common import manifest, unpacked
from training.titles.held_out import use_models_without
from training.titles.real_sites import LABELLED, real_sites

SAMPLE = 100
# A few sites hold most of the wrong titles.
SUGGESTIONS_A_SITE = 5
# The rankers' shipped counts were not learnt from these.
KEYWORD_SETS = ("site-abcnews-en", "site-adit-fr", "site-wikipedia-en", "site-wikipedia-fr")
PAGES_A_SET = 20
OPENING = 450


def suggestions(chance: random.Random) -> Iterator[list[str]]:
    found = []
    for site in real_sites():
        if site.data_set == LABELLED:
            use_models_without(site.fold)
            offers = [one for one in analyse(unpacked(LABELLED) / site.name, workers=Workers(1)) if one.suggestion]
            found += chance.sample(offers, min(len(offers), SUGGESTIONS_A_SITE))
    for result in chance.sample(found, min(len(found), SAMPLE)):
        page = read_page(Document(result.source, html=Path(result.source).read_bytes()))
        yield [
            f"File: {result.source}",
            f"Title: {result.title}",
            f"Suggestion: {result.suggestion}",
            f"Headings: {[heading.text for heading in page.headings[:6]]}",
            f"Text: {page.text[:OPENING]!r}",
        ]


def top_keywords(chance: random.Random) -> Iterator[list[str]]:
    numbers = count(1)
    for name in KEYWORD_SETS:
        for row in chance.sample(manifest(name), PAGES_A_SET):
            document = Document(row["file"], html=(unpacked(name) / row["file"]).read_bytes())
            page = read_page(document)
            lines = [f"Title: {page.title}", f"Text: {page.text[:OPENING]!r}"]
            rankers = chance.sample(list(Ranker), len(Ranker))
            for letter, ranker in zip("ABC", rankers, strict=True):
                method = replace(KEYWORDS, ranker=ranker)
                [found] = keywords(document, method=method, top=5, profiles=Profiles.none())
                lines.append(f"{letter}: {', '.join(keyword.term for keyword in found.keywords)}")
            print(f"{next(numbers)}:", *rankers, file=sys.stderr)
            yield lines


def evidence(chance: random.Random) -> Iterator[list[str]]:
    [entries] = built([CorpusSettings()])
    every = [(entry, source) for entry in entries for source in entry.sources]
    return (_in_context(*pair) for pair in chance.sample(every, SAMPLE))


def _in_context(entry: Entry, source: Source) -> list[str]:
    start = next(nugget.start for nugget in entry.nuggets if nugget.text == source.nugget)
    before = [text for _, text in sentences(source.text[: source.evidence_start])]
    after = [text for _, text in sentences(source.text[source.evidence_start + len(source.evidence) :])]
    return [
        f"Topic: {entry.title}",
        f"Summary's sentence: {[text for place, text in sentences(entry.summary) if place <= start][-1]}",
        f"Nugget: {source.nugget}",
        f"Before: {''.join(before[-1:])}",
        f"Evidence: {source.evidence}",
        f"After: {''.join(after[:1])}",
    ]


def main() -> None:
    samplers = {"suggestions": suggestions, "keywords": top_keywords, "evidence": evidence}
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.samples", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", choices=samplers)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for number, lines in enumerate(samplers[options.output](random.Random(options.seed)), 1):
        print(f"## {number}", *lines, "", sep="\n")


if __name__ == "__main__":
    main()
