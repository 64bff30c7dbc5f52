"""The three ways to weigh a page's terms (section 5.1)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aboutness.titles.method import Ranker
from aboutness.titles.ranking.counts import Counts, Numbers
from aboutness.titles.ranking.prior import title_prior
from aboutness.titles.ranking.terms import Reducer, Term

# Equation 5.5 multiplies by a term's uses. If its prior grew with them too, "said" and "used" would come first.
MOST_USES_IN_PRIOR = 4


class Ranked(NamedTuple):
    term: Term
    weight: float


def rank(terms: Sequence[Term], ranker: Ranker, counts: Counts, reducer: Reducer) -> list[Ranked]:
    """All the terms, by falling weight. Ties are broken by TF-IDF, and then by the order given."""
    if not terms:
        return []
    uses = np.array([term.uses for term in terms], float)
    weights = tie_breaks = tf_idf(uses, counts.shares(terms))
    if ranker is Ranker.NAIVE_BAYES:
        weights = counts.title_chances(terms, title_prior(terms, reducer.language))
    elif ranker is Ranker.WITBROCK_MITTAL:
        terms, weights = _witbrock_mittal(terms, uses, counts, reducer)
        tie_breaks = np.pad(tie_breaks, (0, len(terms) - len(uses)))
    order = np.lexsort((-tie_breaks, -weights))
    return list(map(Ranked, map(terms.__getitem__, order.tolist()), weights[order].tolist()))


def tf_idf(uses: Numbers, shares: Numbers) -> Numbers:
    """Equations 5.1 to 5.3."""
    weights: Numbers = uses / uses.sum() * np.log(1 / shares)
    return weights


def _witbrock_mittal(
    terms: Sequence[Term], uses: Numbers, counts: Counts, reducer: Reducer
) -> tuple[list[Term], Numbers]:
    """Equations 5.5 and 5.6. Terms that the page lacks are added with 0 uses."""
    chances = counts.title_chances(terms, title_prior(terms, reducer.language, MOST_USES_IN_PRIOR))
    ranked, weights = list(terms), (uses * chances).tolist()
    places = {key: place for place, term in enumerate(terms) for key in (term.key, *term.aliases)}
    for word, weight in counts.title_words(terms, uses).items():
        if (key := reducer.key(word)) not in places:
            places[key] = len(ranked)
            ranked.append(Term(key, word, 0))
            weights.append(0)
        weights[places[key]] += weight
    return ranked, np.array(weights)
