"""The three ways to weigh a page's terms (section 5.1)."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from aboutness.titles.method import Ranker
from aboutness.titles.ranking.counts import Counts, Numbers
from aboutness.titles.ranking.prior import features, title_prior
from aboutness.titles.ranking.terms import Reducer, Term

# Equation 5.5 multiplies by a term's uses. If its prior grew with them too, "said" and "used" would come first.
MOST_USES_IN_PRIOR = 4


class Ranked(NamedTuple):
    term: Term
    weight: float


class Rankers:
    """For one page's terms. What the rankers have in common is worked out once."""

    def __init__(self, terms: Sequence[Term], counts: Counts, reducer: Reducer) -> None:
        self._terms, self._counts, self._reducer = terms, counts, reducer
        self._uses = np.array([term.uses for term in terms], float)

    def rank(self, ranker: Ranker) -> list[Ranked]:
        """All the terms, by falling weight. Ties are broken by TF-IDF, and then by the order given."""
        if not (terms := self._terms):
            return []
        weights = tie_breaks = self._tf_idf
        if ranker is Ranker.NAIVE_BAYES:
            weights = self._title_chances()
        elif ranker is Ranker.WITBROCK_MITTAL:
            terms, weights = self._witbrock_mittal()
            tie_breaks = np.append(tie_breaks, np.zeros(len(terms) - len(tie_breaks)))
        order = np.lexsort((-tie_breaks, -weights))
        return list(map(Ranked, map(terms.__getitem__, order.tolist()), weights[order].tolist()))

    @cached_property
    def _tf_idf(self) -> Numbers:
        """Equations 5.1 to 5.3."""
        weights: Numbers = self._uses / self._uses.sum() * np.log(1 / self._counts.shares(self._terms))
        return weights

    @cached_property
    def _features(self) -> Numbers:
        return features(self._terms, self._reducer.language)

    def _title_chances(self, most_uses: float | None = None) -> Numbers:
        return self._counts.title_chances(self._terms, title_prior(self._features, self._reducer.language, most_uses))

    def _witbrock_mittal(self) -> tuple[list[Term], Numbers]:
        """Equations 5.5 and 5.6. Terms that the page lacks are added with 0 uses."""
        ranked, weights = list(self._terms), (self._uses * self._title_chances(MOST_USES_IN_PRIOR)).tolist()
        places = places_by_key(ranked)
        for word, weight in self._counts.title_words(self._terms, self._uses).items():
            if (key := self._reducer.key(word)) not in places:
                places[key] = len(ranked)
                ranked.append(Term(key, word, 0))
                weights.append(0)
            weights[places[key]] += weight
        return ranked, np.array(weights)


def places_by_key(terms: Sequence[Term]) -> dict[str, int]:
    """Each term's place, under its own key and those of its synonyms."""
    places = {term.key: place for place, term in enumerate(terms)}
    return places | {alias: place for place, term in enumerate(terms) for alias in term.aliases}
