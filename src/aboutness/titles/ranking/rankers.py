"""The three ways to weigh a page's terms (section 5.1)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aboutness.titles.method import Ranker
from aboutness.titles.ranking.counts import Counts, Numbers, Tally
from aboutness.titles.ranking.terms import Reducer, Term

# Each term starts as if seen in this many pages of the usual kind, so that one sighting does not make it certain.
PRIOR_PAGES = 4


class Ranked(NamedTuple):
    term: Term
    weight: float


def rank(terms: Sequence[Term], ranker: Ranker, counts: Counts, reducer: Reducer) -> list[Ranked]:
    """The weightiest first. TF-IDF breaks ties, and then the order given; no term is dropped."""
    if not terms:
        return []
    tally = counts.tally(terms)
    uses = np.array([term.count for term in terms], float)
    weights = tie_breaks = tf_idf(uses, tally)
    if ranker is Ranker.NAIVE_BAYES:
        weights = title_chance(tally)
    elif ranker is Ranker.WITBROCK_MITTAL:
        terms, weights = _witbrock_mittal(terms, uses, tally, counts, reducer)
        tie_breaks = np.pad(tie_breaks, (0, len(terms) - len(uses)))
    order = np.lexsort((-tie_breaks, -weights))
    return list(map(Ranked, map(terms.__getitem__, order.tolist()), weights[order].tolist()))


def tf_idf(uses: Numbers, tally: Tally) -> Numbers:
    """Equations 5.1 to 5.3."""
    weights: Numbers = uses / uses.sum() * np.log(1 / tally.share)
    return weights


def title_chance(tally: Tally) -> Numbers:
    """Equation 5.4, counting only the titles whose page has the term too, so that it cannot pass 1."""
    return (tally.in_both + PRIOR_PAGES * tally.title_rate) / (tally.in_text + PRIOR_PAGES)


def _witbrock_mittal(
    terms: Sequence[Term], uses: Numbers, tally: Tally, counts: Counts, reducer: Reducer
) -> tuple[list[Term], Numbers]:
    """Equations 5.5 and 5.6, smoothed as 5.4 is. Terms that the page lacks are added with a count of 0."""
    ranked, weights = list(terms), (uses * title_chance(tally)).tolist()
    places = {key: place for place, term in enumerate(terms) for key in (term.key, *term.aliases)}
    for word, weight in counts.title_words(terms, uses / (tally.in_text + PRIOR_PAGES)).items():
        if (key := reducer.key(word)) not in places:
            places[key] = len(ranked)
            ranked.append(Term(key, word, 0))
            weights.append(0)
        weights[places[key]] += weight
    return ranked, np.array(weights)
