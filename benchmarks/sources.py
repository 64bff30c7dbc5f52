"""Builds the Wiki Live Challenge topics that selection did not learn from, and checks each source against the pool.

A source is usable if it is on its topic, has its nugget's words, repeats no other, and is no wall or leak. The checks
are cruder than the builder's own, and share none of its code. None shows that a source states its fact: for that,
read `python -m benchmarks.samples evidence`.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aboutness import Corpus, CorpusSettings, Document, Entry, Source, build_corpus, index_pages
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.urls import without_secrets
from training import wikilive
from training.common import records
from training.relevance import is_for_training

LONGEST_NUGGET = 8
# A page that holds this share of the summary's runs of eight words is a copy of it.
LEAK_SHARE, LEAK_RUN = 0.3, 8
_WIKI = re.compile(r"//[^/]*\b(wiki(pedia|data|media|wand|source|quote|news|zero)|dbpedia|grokipedia)\.")
_WALL = re.compile("you are (a )?human|been blocked|access denied|enable javascript|captcha|page not found|log in to")
_UNCLEAN = re.compile(
    r"</(a|div|p|span|td|li)>|\]\(https?:|all rights reserved|privacy policy|cookie (policy|settings)", re.IGNORECASE
)


class PoolPage(NamedTuple):
    text: str
    topics: set[str]
    """Those that it was collected for, which the builder is not told."""
    is_junk: bool


class Checked(NamedTuple):
    source: Source
    page_words: list[str]
    is_usable: bool
    is_leak: bool


def built(choices: Iterable[CorpusSettings]) -> Iterator[list[Entry]]:
    """The same topics and pages under each of the settings."""
    pages = {row["url"]: row for row in reversed(records("wikilive-pages"))}
    documents = (Document(url, url, title=row["title"], text=row["text"]) for url, row in sorted(pages.items()))
    topics = [topic for topic in wikilive.topics().values() if not is_for_training(topic.title)]
    with TemporaryDirectory() as scratch:
        index_pages(documents, index := Path(scratch, "index"))
        for number, settings in enumerate(choices):
            build_corpus(topics, corpus := Path(scratch, str(number)), search=index, settings=settings)
            yield list(Corpus(corpus))


@cache
def pool() -> dict[str, PoolPage]:
    """By each address as a corpus stores it."""
    junk = {row["url"] for row in records("wikilive-genres") if row["genre"] == "junk" and row["sure"]}
    copies = defaultdict(list)
    for row in records("wikilive-pages"):
        copies[row["url"]].append(row)
    return {
        without_secrets(url): PoolPage(rows[0]["text"], {row["topic"] for row in rows}, url in junk)
        for url, rows in copies.items()
    }


def runs(tokens: list[str], length: int) -> set[tuple[str, ...]]:
    return set(zip(*(tokens[start:] for start in range(length)), strict=False))


def checked(entry: Entry) -> Iterator[Checked]:
    summary, seen = words(entry.summary), set()
    copied = runs(summary, LEAK_RUN)
    for source in entry.sources:
        page = pool()[source.url]
        tokens = words(re.sub(r"\]\([^)]*\)", "", page.text))
        text, nugget = " ".join(tokens), frozenset(words(source.nugget)) - stop_words("en")
        is_on_topic = entry.title in page.topics or text.count(" ".join(words(entry.title))) >= 3
        is_wall = page.is_junk or len(tokens) < 50 or (len(tokens) < 300 and bool(_WALL.search(text)))
        is_leak = bool(_WIKI.search(source.url)) or len(copied & runs(tokens, LEAK_RUN)) >= LEAK_SHARE * len(copied)
        is_new = seen.isdisjoint((source.url, nugget))
        is_usable = is_on_topic and is_new and _holds(tokens, nugget) and not (is_wall or is_leak)
        seen |= {source.url, nugget}
        yield Checked(source, tokens, is_usable, is_leak)


def _holds(tokens: list[str], nugget: frozenset[str]) -> bool:
    """Most of its words, by their first five letters."""
    stems = {word[:5] for word in nugget}
    return len(nugget) <= LONGEST_NUGGET and 2 * len(stems & {word[:5] for word in tokens}) > len(stems)


def coverage(entry: Entry, usable: list[Checked]) -> float:
    pairs = runs(words(entry.summary), 2)
    return len(pairs & set().union(*(runs(one.page_words, 2) for one in usable))) / len(pairs)


def figures(entries: list[Entry]) -> Iterator[str]:
    topics = [list(checked(entry)) for entry in entries]
    usable = [[one for one in topic if one.is_usable] for topic in topics]
    every = [one for topic in topics for one in topic]
    yield f"{len(entries)} topics, {len(every) / len(entries):.1f} sources a topic"
    yield f"{fmean(len({one.source.genre for one in topic}) for topic in usable):.1f} genres a topic"
    yield f"usable {fmean(one.is_usable for one in every):.1%}"
    yield f"coverage {fmean(map(coverage, entries, usable)):.1%}"
    yield f"leaks {fmean(one.is_leak for one in every):.1%}"
    yield f"with markup or a footer {fmean(bool(_UNCLEAN.search(one.source.text)) for one in every):.1%}"
    yield f"sentences supported {fmean(one.supported for entry in entries for one in entry.sentences):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sources", description=__doc__)
    parser.add_argument("--least-evidence", nargs="+", type=float, default=[0, 0.4, 0.6, 0.75], metavar="P")
    levels = parser.parse_args().least_evidence
    for level, entries in zip(levels, built(CorpusSettings(least_evidence=level) for level in levels), strict=True):
        print(f"--least-evidence {level}: {', '.join(figures(entries))}", flush=True)


if __name__ == "__main__":
    main()
