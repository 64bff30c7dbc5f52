"""Keeps track of which candidates hold which nuggets, and picks the pairs."""

from collections.abc import Sequence

from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.records import Assignment, MatchKind
from aboutness.corpus.selection.assignment import Option, greedy, optimal
from aboutness.corpus.selection.nugget_patterns import NuggetEvidence, NuggetPattern
from aboutness.corpus.selection.screen import CandidatePage
from aboutness.corpus.terms import weigher

# Relevance decides which pages are used. The two smaller parts of merit mostly decide which goes with which nugget.
RELEVANCE_SHARE, WORDING_SHARE, WORTH_SHARE = 0.6, 0.25, 0.15
# A nugget is worth more the better it ranks, and the more its words tell, up to about two rare ones.
TELLING_WEIGHT = 6
_WORDING = {MatchKind.VERBATIM: 1.0, MatchKind.REORDERED: 0.8, MatchKind.INFLECTED: 0.3, MatchKind.VARIANT: 0.0}


class Pairing:
    def __init__(self, nuggets: Sequence[Nugget], language: str, candidates: Sequence[CandidatePage]) -> None:
        """`candidates` may grow."""
        self._patterns = [NuggetPattern(nugget.text, language) for nugget in nuggets]
        weight = weigher(language)
        self._worth = [
            (1 - rank / len(nuggets) + min(1, sum(map(weight, sorted(pattern.terms))) / TELLING_WEIGHT)) / 2
            for rank, pattern in enumerate(self._patterns)
        ]
        self._candidates, self._examined = candidates, 0
        self.evidence: dict[tuple[int, int], NuggetEvidence] = {}
        """By the numbers of the nugget and of the candidate."""

    def choose(self, nuggets: int, limit: int, assignment: Assignment = "optimal") -> list[Option]:
        """At most `limit` pairs for the first so many nuggets."""
        self._catch_up()
        options = [self._option(nugget, page) for nugget, page in self.evidence if nugget < nuggets]
        return (optimal if assignment == "optimal" else greedy)(options, limit)

    def genres(self) -> set[str]:
        """Of the candidates that hold a nugget."""
        self._catch_up()
        return {self._candidates[page].genre for _, page in self.evidence}

    def allow_variants(self, nuggets: int) -> None:
        """The last resort: a page may serve, by a variant, a nugget that no page has as written."""
        written = {nugget for nugget, _ in self.evidence}
        for nugget, pattern in enumerate(self._patterns[:nuggets]):
            for page, candidate in enumerate(self._candidates):
                if nugget not in written and (found := pattern.find_variant(candidate.passages)):
                    self.evidence[nugget, page] = found

    def _catch_up(self) -> None:
        for page, candidate in enumerate(self._candidates[self._examined :], self._examined):
            held = frozenset[str]().union(*(passage.terms for passage in candidate.passages))
            for nugget, pattern in enumerate(self._patterns):
                if pattern.terms <= held and (found := pattern.find(candidate.passages)):
                    self.evidence[nugget, page] = found
        self._examined = len(self._candidates)

    def _option(self, nugget: int, page: int) -> Option:
        candidate = self._candidates[page]
        merit = (
            RELEVANCE_SHARE * candidate.relevance
            + WORDING_SHARE * _WORDING[self.evidence[nugget, page].match]
            + WORTH_SHARE * self._worth[nugget]
        )
        return Option(nugget, page, candidate.genre, merit)
