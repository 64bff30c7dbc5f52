"""Pages that give a summary away: its copies, copies of the article that it leads, and Wikipedia in any form."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from aboutness.corpus.records import Drop
from aboutness.corpus.selection.mirrors import is_wikipedia_address, is_wikipedia_page
from aboutness.corpus.terms import hashed_runs, terms
from aboutness.page import Page, clean_text

# A page copies the summary if it has this share of the summary's runs of this many words. Small edits would break
# longer runs, and a mirror is often of an old revision.
SUMMARY_RUN, SUMMARY_SHARE = 6, 0.2
# It must also have this many runs, so that one long name from a short summary does not make it a copy.
FEWEST_SUMMARY_RUNS = 6
# An article borrows phrases from its own sources, so a copy of a part must share about two whole sentences.
PART_RUN, FEWEST_PART_RUNS = 8, 30
# Shorter lines of an article's page are headings, captions and the titles of its sources.
SHORTEST_PARAGRAPH = 150

_FOOTNOTE_MARKS = frozenset(map(str, range(1000)))
_QUOTATION = re.compile(r'"[^"\n]*+"|[“„][^“”\n]*+[”“]|«[^»\n]*+»|「[^」\n]*+」')


class LeakDetector:
    """`article_body` is what follows the summary in its article.

    Nothing in a summary shows that it is not a Wikipedia lead, so Wikipedia is a leak unless `keep_wikipedia` is set.
    """

    def __init__(self, summary: str, language: str, article_body: str = "", *, keep_wikipedia: bool = False) -> None:
        self._language, self._keeps_wikipedia = language, keep_wikipedia
        self._summary = hashed_runs(self._words(summary), SUMMARY_RUN)
        self._limit = max(SUMMARY_SHARE * len(self._summary), min(FEWEST_SUMMARY_RUNS, len(self._summary)), 1)
        self._lead, self._body = self._own_runs(summary), self._own_runs(article_body)
        self._has_body = bool(article_body)

    def leak_at(self, address: str) -> Drop | None:
        """The leak that the address shows, before the page is fetched."""
        return Drop.WIKIPEDIA if not self._keeps_wikipedia and is_wikipedia_address(address) else None

    def leak_in(self, page: Page) -> Drop | None:
        """How the page leaks the summary, if it does. All visible text counts, since the hMDS export includes it."""
        if not self._keeps_wikipedia and is_wikipedia_page(page):
            return Drop.WIKIPEDIA
        words = self._words(page.visible_text)
        if self._holds_summary(words) or _holds_part(self._lead, words):
            return Drop.COPY_OF_SUMMARY
        return Drop.COPY_OF_ARTICLE if _holds_part(self._body, words) else None

    def holds_body(self, sequence: Sequence[str]) -> bool:
        """Whether a text, given as its `terms`, copies a part of the article's body."""
        return _holds_part(self._body, _unmarked(sequence))

    def learn_from(self, page: Page) -> None:
        """If the article's body was not given and this page is the article, takes the body from it."""
        if not self._has_body and is_wikipedia_page(page) and self._holds_summary(self._words(page.visible_text)):
            paragraphs = (line for line in clean_text(page).split("\n") if len(line) >= SHORTEST_PARAGRAPH)
            self._body |= self._own_runs("\n".join(paragraphs)) - self._lead

    def _holds_summary(self, words: Sequence[str]) -> bool:
        return len(self._summary & hashed_runs(words, SUMMARY_RUN)) >= self._limit

    def _own_runs(self, text: str) -> set[int]:
        """The text's runs of words outside quotations, since a real source may well hold the same quotation."""
        return set().union(*(hashed_runs(self._words(part), PART_RUN) for part in _QUOTATION.split(text)))

    def _words(self, text: str) -> list[str]:
        return _unmarked(terms(text, self._language))


def _holds_part(runs: set[int], words: Sequence[str]) -> bool:
    return bool(runs) and len(runs & hashed_runs(words, PART_RUN)) >= FEWEST_PART_RUNS


def _unmarked(sequence: Sequence[str]) -> list[str]:
    return list(filterfalse(_FOOTNOTE_MARKS.__contains__, sequence))
