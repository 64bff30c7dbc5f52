"""Keeps track of which candidates state which nuggets' facts, and picks the pairs."""

from collections.abc import Sequence
from itertools import pairwise

from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.records import CorpusSettings, MatchKind
from aboutness.corpus.selection.assignment import Option, by_support, greedy, optimal
from aboutness.corpus.selection.screen import CandidatePage
from aboutness.corpus.support.evidence import Fact, NuggetEvidence, PageText
from aboutness.corpus.terms import terms, weigher
from aboutness.corpus.topics import Topic

# The share of a pair's merit that comes from each tie-breaker: the nugget's rank, and a word-for-word match.
TIE_SHARE = 0.04


class Pairing:
    def __init__(
        self, topic: Topic, nuggets: Sequence[Nugget], settings: CorpusSettings, candidates: Sequence[CandidatePage]
    ) -> None:
        """The caller may append to `candidates` later."""
        self._language, self._settings, self._candidates = topic.language, settings, candidates
        self._facts = [Fact(nugget, topic) for nugget in nuggets]
        weight = weigher(topic.language)
        self._phrases = {pair for pair in pairwise(terms(topic.summary, topic.language)) if any(map(weight, pair))}
        self._pages: list[PageText] = []
        self._wordings: list[set[tuple[str, str]]] = []
        self.evidence: dict[tuple[int, int], NuggetEvidence] = {}
        """By the numbers of the nugget and of the candidate."""

    def choose(self) -> list[Option]:
        """The best pairs of a nugget and a page so far, in the order of the nuggets."""
        self._read_new_candidates()
        options, limit = [self._option(nugget, page) for nugget, page in self.evidence], self._settings.sources
        if self._settings.assignment == "support":
            return by_support(options, self._wordings, limit)
        return (optimal if self._settings.assignment == "optimal" else greedy)(options, limit)

    def genres(self) -> set[str]:
        """The genres of the candidates that state a fact."""
        self._read_new_candidates()
        return {self._candidates[page].genre for _, page in self.evidence}

    def allow_variants(self) -> None:
        """Tries nuggets that have no page against unused pages, allowing variants: "U.S." for "United States"."""
        self._read_new_candidates()
        stated, useful = {nugget for nugget, _ in self.evidence}, {page for _, page in self.evidence}
        for nugget in sorted(set(range(len(self._facts))[: self._settings.sources]) - stated):
            for page in sorted(set(range(len(self._pages))) - useful):
                self._note(nugget, page, self._facts[nugget].evidence(self._pages[page], by_variant=True))

    def _read_new_candidates(self) -> None:
        for page, candidate in enumerate(self._candidates[len(self._pages) :], len(self._pages)):
            self._pages.append(text := PageText(candidate.passages, candidate.relevance))
            self._wordings.append(self._phrases.intersection(pairwise(terms(candidate.text, self._language))))
            for nugget, fact in enumerate(self._facts):
                self._note(nugget, page, fact.evidence(text))

    def _note(self, nugget: int, page: int, found: NuggetEvidence | None) -> None:
        if found and found.score >= self._settings.least_evidence:
            self.evidence[nugget, page] = found

    def _option(self, nugget: int, page: int) -> Option:
        found = self.evidence[nugget, page]
        ties = (found.match is MatchKind.VERBATIM) + (1 - nugget / len(self._facts))
        merit = (1 - 2 * TIE_SHARE) * found.score + TIE_SHARE * ties
        return Option(nugget, page, self._candidates[page].genre, merit)
