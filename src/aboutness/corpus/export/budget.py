"""Cuts a topic's sources to a number of words, keeping first the passages that support its summary."""

import heapq
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from aboutness.corpus.passages import sentences
from aboutness.corpus.records import Entry, Quote, SentenceSupport
from aboutness.language.words import is_unspaced, spans

_RUN = re.compile(r"\S+")


def word_starts(text: str) -> list[int]:
    """Where each word starts. Words are split at spaces or, in a script that has none, by ICU's dictionaries."""
    starts = [run.start() for run in _RUN.finditer(text)]
    if is_unspaced(text):
        return sorted({*starts, *(start for start, _ in spans(text) if is_unspaced(text[start]))})
    return starts


class _Excerpt:
    """The words of one source that are kept."""

    def __init__(self, text: str) -> None:
        self._text, self._starts = text, word_starts(text)
        self.length = len(self._starts)
        self.kept: set[int] = set()

    def missing(self, start: int, passage: str) -> set[int]:
        first, end = bisect_right(self._starts, start) - 1, bisect_left(self._starts, start + len(passage))
        return set(range(max(first, 0), end)) - self.kept

    def text(self) -> str:
        """The kept words, with a line break wherever some were left out."""
        return "\n".join(piece for _, piece in self._pieces())

    def new_place(self, old: int) -> int:
        place = 0
        for start, piece in self._pieces():
            if old < start + len(piece):
                return place + old - start
            place += len(piece) + 1
        return place

    def _pieces(self) -> Iterator[tuple[int, str]]:
        for _, run in groupby(enumerate(sorted(self.kept)), lambda pair: pair[1] - pair[0]):
            words = [word for _, word in run]
            start, end = self._starts[words[0]], self._starts[words[-1] + 1] if words[-1] + 1 < self.length else None
            yield start, self._text[start:end].rstrip()


def within_budget(entry: Entry, budget: int) -> Entry:
    """The entry with at most `budget` words in all its sources.

    Words go first to the passages of supported sentences, then to each source's evidence, then to the sources' opening
    sentences.

    A sentence whose passages find no room is no longer supported, and a source whose evidence finds none is left out.
    """
    excerpts = [_Excerpt(source.text) for source in entry.sources]
    if sum(excerpt.length for excerpt in excerpts) <= budget:
        return entry
    evidence = [Quote(number, each.evidence_start, each.evidence) for number, each in enumerate(entry.sources)]
    for sentence in sorted(entry.sentences, key=lambda sentence: -sentence.score):
        if sentence.supported:
            _keep([*sentence.passages, *(evidence[quote.source] for quote in sentence.passages)], excerpts, budget)
    kept = [quote.source for quote in evidence if _keep([quote], excerpts, budget)]

    # The source with the fewest kept words adds its next sentence. It drops out when that no longer fits.
    openings = {number: sentences(entry.sources[number].text) for number in kept}
    turns = sorted((len(excerpts[number].kept), number) for number in kept)
    while turns:
        _, number = heapq.heappop(turns)
        if (found := next(openings[number], None)) and _keep([Quote(number, *found)], excerpts, budget):
            heapq.heappush(turns, (len(excerpts[number].kept), number))

    sources = tuple(
        replace(source, text=excerpt.text(), evidence_start=excerpt.new_place(source.evidence_start))
        for source, excerpt in ((entry.sources[number], excerpts[number]) for number in kept)
    )
    return replace(entry, sources=sources, sentences=tuple(_moved(each, excerpts, kept) for each in entry.sentences))


def _keep(quotes: Iterable[Quote], excerpts: Sequence[_Excerpt], budget: int) -> bool:
    """Keeps all the quotes if they fit in the budget, and otherwise none. Returns whether they fit."""
    new = {(each.source, word) for each in quotes for word in excerpts[each.source].missing(each.start, each.text)}
    if len(new) + sum(len(excerpt.kept) for excerpt in excerpts) > budget:
        return False
    for source, word in new:
        excerpts[source].kept.add(word)
    return True


def _moved(sentence: SentenceSupport, excerpts: Sequence[_Excerpt], kept: list[int]) -> SentenceSupport:
    passages = tuple(
        replace(quote, source=kept.index(quote.source), start=excerpts[quote.source].new_place(quote.start))
        for quote in sentence.passages
        if quote.source in kept and not excerpts[quote.source].missing(quote.start, quote.text)
    )
    is_whole = len(passages) == len(sentence.passages)
    return replace(sentence, passages=passages, supported=sentence.supported and is_whole)
