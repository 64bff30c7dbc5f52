"""What the rankers ask of the pages that they learned from."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.ranking.terms import Term

Numbers = NDArray[np.float64]

# Witbrock and Mittal's ranker proposes words that the page lacks. Those past the best are noise.
MOST_PROPOSED = 100


class Tally(NamedTuple):
    """Each array has a number for each of the terms that were asked about."""

    share: Numbers
    """Of pages that hold the term, counting the one being ranked, so never 0."""
    in_text: Numbers
    """Pages whose text holds the term."""
    in_both: Numbers
    """Those of them whose title holds it too."""
    title_rate: float
    """`in_both` over `in_text`, for all terms together."""


class Counts(Protocol):
    def tally(self, terms: Sequence[Term]) -> Tally: ...

    def title_words(self, terms: Sequence[Term], weights: Numbers) -> dict[str, float]:
        """For each word of a title, the weighted sum over the terms of the pages that have both.

        A term is not counted towards itself, which is `Tally.in_both`.
        """
        ...


def weightiest(totals: Numbers, words: Sequence[str]) -> dict[str, float]:
    places = np.flatnonzero(totals > 1e-9)
    places = places[np.argsort(-totals[places], kind="stable")[:MOST_PROPOSED]]
    return {words[place]: float(totals[place]) for place in places.tolist()}
