"""Checks each summary: which sentences its sources support, and which sources leak it or repeat each other."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from aboutness.corpus.check.reader import read_summaries
from aboutness.corpus.check.records import CheckedSource, CheckedSummary, SourcedSummary
from aboutness.corpus.passages import passages, sentences
from aboutness.corpus.records import Drop
from aboutness.corpus.selection.copies import DuplicateDetector, page_names
from aboutness.corpus.selection.leaks import LeakDetector
from aboutness.corpus.selection.screen import LONGEST_TEXT
from aboutness.corpus.support.entailment import EntailmentLike, EntailmentModel, workers_for
from aboutness.corpus.support.sentences import SupportFinder
from aboutness.corpus.terms import terms
from aboutness.corpus.topics import FailedTopic, Topic
from aboutness.corpus.topics.languages import language_code
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel
from aboutness.page import Document, ObstacleKind, Page, clean_text, read_page
from aboutness.page.wrapping import unwrapped
from aboutness.parallel import Workers
from aboutness.urls import is_address, without_secrets

# Bullets and item numbers are removed, or "3." would be a number that a source must state.
_LIST_MARK = re.compile(r"^[ \t]*(?:[-–•*#]+|\d{1,2}[.)])[ \t]+", re.MULTILINE)


def check_corpus(
    summaries: str | os.PathLike[str] | Iterable[SourcedSummary],
    *,
    language: str = "",
    entailment: EntailmentLike = False,
    keep_wikipedia: bool = False,
    workers: Workers | None = None,
) -> Iterator[CheckedSummary | FailedTopic]:
    """A result for each summary, in order. One that cannot be read gives the reason instead.

    `summaries` may be a JSON Lines file or a corpus's folder. `language` is for those that state none.
    """
    given = read_summaries(summaries) if isinstance(summaries, str | os.PathLike) else summaries
    judge = EntailmentModel.open(entailment)
    checker = _Checker(GenreModel.load(), judge, language and language_code(language), keep_wikipedia)
    return workers_for(judge, workers or Workers()).map(checker, given)


@dataclass(frozen=True, slots=True)
class _Checker:
    genres: GenreModel
    entailment: EntailmentModel | None
    language: str
    keep_wikipedia: bool

    def __call__(self, given: SourcedSummary | FailedTopic) -> CheckedSummary | FailedTopic:
        if isinstance(given, FailedTopic):
            return given
        try:
            topic = Topic(given.id, given.title, given.summary, given.language or self.language)
        except AboutnessError as error:
            return FailedTopic(given.id, str(error))
        claims = [each for _, each in sentences(_LIST_MARK.sub("", _unwrapped(topic.summary))) if terms(each, None)]
        if not claims:
            return FailedTopic(given.id, "it has no summary")

        read = list(self._read(topic, given.sources))
        cut = [passages(text, topic.language) for _, text in read]
        found = tuple(map(SupportFinder(cut, topic.language, topic.title, self.entailment).support, claims))
        uses = Counter(source for each in found if each.supported for source in {one.source for one in each.passages})
        sources = tuple(replace(source, sentences=uses[number]) for number, (source, _) in enumerate(read))
        return CheckedSummary(given.id, found, sources)

    def _read(self, topic: Topic, sources: Iterable[Document | str]) -> Iterator[tuple[CheckedSource, str]]:
        """Each source with its text, which is empty if it is skipped."""
        leaks = LeakDetector(topic.summary, topic.language, keep_wikipedia=self.keep_wikipedia)
        duplicates, names = DuplicateDetector(), set[str]()
        for source in sources:
            page = read_page(Document("", text=source) if isinstance(source, str) else source)
            url, text = page.url and without_secrets(page.url), _text(page)
            if is_address(address := text.strip()) and len(address.split(maxsplit=1)) == 1:
                # Nothing is fetched, and the words of an address must not count as support.
                yield CheckedSource(without_secrets(address), skipped=ObstacleKind.NO_TEXT), ""
            elif not text.strip():
                yield CheckedSource(url, skipped=page.obstacle.kind if page.obstacle else ObstacleKind.NO_TEXT), ""
            elif len(text) > LONGEST_TEXT:
                yield CheckedSource(url, skipped=Drop.TOO_LONG), ""
            else:
                # Only whole pages are duplicates by their address: a retriever gives several passages of one page.
                own = page_names(url, page) if url and page.document.html else set()
                is_duplicate = not names.isdisjoint(own) or not duplicates.admit(terms(text, topic.language))
                names |= own
                yield CheckedSource(url, self.genres.classify(page).genre, leaks.leak_in(page), is_duplicate), text


def _text(page: Page) -> str:
    """Plain text is used in full. An HTML page is reduced to its main text, as in a build."""
    if page.document.text is not None:
        return _unwrapped(page.document.text)
    return "" if page.obstacle else clean_text(page)


def _unwrapped(text: str) -> str:
    return "\n".join(unwrapped(text.splitlines()))
