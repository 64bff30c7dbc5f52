"""Sorts the pages found for a topic into candidates and drops."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aboutness.corpus.passages import SourcePassage, passages
from aboutness.corpus.records import CorpusSettings, Drop
from aboutness.corpus.selection.bounds import date_fault, host_fault
from aboutness.corpus.selection.copies import DuplicateDetector, page_names
from aboutness.corpus.selection.leaks import LeakDetector
from aboutness.corpus.selection.relevance import LEAST_RELEVANCE, SURE_RELEVANCE, PageTerms, Subject
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.terms import terms
from aboutness.corpus.topics import Topic
from aboutness.genre import GenreModel
from aboutness.page import ObstacleKind, Page, clean_text
from aboutness.urls import marked, unmarked, without_secrets

# The fewest words on the whole page, menus included, and in its main text. A microblog post has enough, and a login
# form does not.
FEWEST_WORDS, FEWEST_OWN_WORDS = 50, 20
# In characters: a long novel. Such a page holds every nugget by chance, and takes seconds to examine.
LONGEST_TEXT = 2_000_000

Reason = Drop | ObstacleKind


@dataclass(frozen=True, slots=True)
class CandidatePage:
    """A page that may be a source."""

    address: str
    """As the search gave it."""
    capture: PageCapture
    title: str | None
    text: str
    genre: str
    relevance: float
    passages: Sequence[SourcePassage]


class _Relevant(NamedTuple):
    address: str
    capture: PageCapture
    page: Page
    text: str
    sequence: list[str]
    relevance: float


class PageScreen:
    def __init__(self, topic: Topic, genres: GenreModel, settings: CorpusSettings) -> None:
        self._topic, self._genres, self.settings = topic, genres, settings
        self._subject = Subject(topic)
        self._leaks = LeakDetector(
            topic.summary, topic.language, topic.article_body, keep_wikipedia=settings.keep_wikipedia
        )
        self._duplicates = DuplicateDetector()
        self._names: set[str] = set()
        self._verdicts: dict[tuple[str, str | None], Reason] = {}
        self.candidates: list[CandidatePage] = []
        self.dropped: dict[str, Reason] = {}

    def refusal(self, url: str) -> Drop | None:
        """Why an address is not worth downloading, if it is not."""
        return host_fault(url, self.settings) or self._leaks.leak_at(url)

    def add(self, pages: Iterable[tuple[str, PageCapture | Reason]]) -> None:
        relevant = []
        for address, capture in pages:
            found = self._examine_once(address, capture) if isinstance(capture, PageCapture) else capture
            if isinstance(found, _Relevant):
                relevant.append(found)
            else:
                self.dropped[address] = found
        # Of two near copies, the more relevant stays.
        for address, capture, page, text, sequence, relevance in sorted(relevant, key=lambda each: -each.relevance):
            names = page_names(capture.url, page)
            same_url = [other.address for other in self.candidates if other.capture.url == capture.url]
            # Two pages whose addresses differ only in a secret are two sources, unless their text is the same.
            has_secret = page.had_secret or any(map(_had_secret, [address, *same_url]))
            is_repeat = not has_secret and not self._names.isdisjoint(names)
            if same_url and not is_repeat:
                capture = replace(capture, url=marked(capture.url, page.text))
            # Checked again, since the article's body may have been learnt from a later page of this batch.
            if self._leaks.holds_body(sequence):
                self.dropped[address] = Drop.COPY_OF_ARTICLE
            elif is_repeat or not self._duplicates.admit(sequence):
                self.dropped[address] = Drop.NEAR_DUPLICATE
            elif genre := self._genres.classify(page).genre:
                self._names |= names
                cut = passages(text, self._topic.language)
                self.candidates.append(CandidatePage(address, capture, page.title, text, genre, relevance, cut))
            else:
                self.dropped[address] = Drop.JUNK

    def _examine_once(self, address: str, capture: PageCapture) -> _Relevant | Reason:
        """Remembers each verdict by the page's bytes, since a crawl holds many pages under several addresses."""
        key = (capture.sha256, capture.title)
        if known := host_fault(capture.url, self.settings) or self._verdicts.get(key):
            return known
        found = self._examine(address, capture)
        if isinstance(found, _Relevant) and (late := date_fault(found.page, capture.date, self.settings)):
            return late
        self._verdicts[key] = Drop.NEAR_DUPLICATE if isinstance(found, _Relevant) else found
        return found

    def _examine(self, address: str, capture: PageCapture) -> _Relevant | Reason:
        """The checks run from the cheapest, and most pages end at relevance."""
        capture, page = capture.read_cleaned()
        if page.obstacle:
            return page.obstacle.kind
        if len(page.visible_text) > LONGEST_TEXT:
            return Drop.TOO_LONG
        words = PageTerms(page, self._topic.language)
        if reason := self._fault(page, words.sequence):
            return reason
        if (relevance := self._subject.relevance(words)) < LEAST_RELEVANCE:
            return Drop.OFF_TOPIC
        if leak := self._leaks.leak_in(page):
            self._leaks.learn_from(page)
            return leak
        if relevance < SURE_RELEVANCE:
            return Drop.OTHER_TOPIC
        text = clean_text(page)
        if len(sequence := terms(text, self._topic.language)) < FEWEST_OWN_WORDS:
            return Drop.TOO_SHORT
        return _Relevant(address, capture, page, text, sequence, relevance)

    def _fault(self, page: Page, sequence: list[str]) -> Drop | None:
        language = self._topic.language
        if len(sequence) < FEWEST_WORDS and (
            len(sequence) < FEWEST_OWN_WORDS or len(terms(page.visible_text, language)) < FEWEST_WORDS
        ):
            return Drop.TOO_SHORT
        return Drop.OTHER_LANGUAGE if page.language != language else None


def _had_secret(address: str) -> bool:
    return unmarked(without_secrets(address)) != address
