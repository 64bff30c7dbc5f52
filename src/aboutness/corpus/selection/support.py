"""How well the sources support each sentence of a summary."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from aboutness.corpus.records import Quote, SentenceSupport
from aboutness.corpus.terms import SourcePassage, terms, weigher

# A summary's sentence often joins the facts of two or three. With more, any long page would seem to support it.
MOST_QUOTES = 3
# Of the claims in WiCE that score this much, people found over half wholly supported, and hardly any unsupported.
SUPPORTED = 0.7


class SupportFinder:
    def __init__(self, sources: Sequence[Sequence[SourcePassage]], language: str) -> None:
        self._language = language
        self._passages = [(number, passage) for number, source in enumerate(sources) for passage in source]
        self._holders = defaultdict(list)
        for place, (_, passage) in enumerate(self._passages):
            for term in passage.terms:
                self._holders[term].append(place)

    def support(self, sentence: str) -> SentenceSupport:
        """The score is the share of the sentence's weight that a few passages hold, the first of them counting most."""
        weight = weigher(self._language)
        missing = {term: weight(term) for term in terms(sentence, self._language) if weight(term)}
        total = sum(missing.values())
        # Among many pages, one word in common is chance. It counts only on a page that is quoted already.
        shared = Counter(place for term in missing for place in self._holders.get(term, ()))
        related = {place for place, count in shared.items() if count >= min(2, len(missing))}
        quotes, shares = list[Quote](), list[float]()
        while len(quotes) < MOST_QUOTES and (place := self._best(missing, related)) is not None:
            source, passage = self._passages[place]
            quotes.append(Quote(source, passage.start, passage.text))
            related.update(each for each in shared if self._passages[each][0] == source)
            missing = {term: value for term, value in missing.items() if term not in passage.terms}
            shares.append(1 - sum(missing.values()) / total)
        score = round((shares[0] + 3 * shares[-1]) / 4, 4) if shares else 0.0
        return SentenceSupport(sentence, score, score >= SUPPORTED, tuple(quotes))

    def _best(self, missing: dict[str, float], related: set[int]) -> int | None:
        gains: Counter[int] = Counter()
        for term, weight in missing.items():
            if holders := self._holders.get(term):
                # The topic's own name is in most passages, and says little of which one states the fact.
                gain = round(1000 * math.sqrt(weight / (1 + math.log(len(holders)))))
                for place in related.intersection(holders):
                    gains[place] += gain
        return max(gains, key=lambda place: (gains[place], -place), default=None)
