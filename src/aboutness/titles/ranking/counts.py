"""What the rankers ask of the pages that they learned from."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.ranking.terms import Term

Numbers = NDArray[np.float64]

# Witbrock and Mittal's ranker proposes words that the page lacks. Those past the best are noise.
MOST_PROPOSED = 100
# Each term starts as if seen in this many pages that bear out its prior, so that one sighting decides nothing.
PRIOR_PAGES = 16


class Counts(Protocol):
    def shares(self, terms: Sequence[Term]) -> Numbers:
        """The share of pages that hold each term. It counts the page being ranked, so it is never 0."""
        ...

    def title_chances(self, terms: Sequence[Term], prior: Numbers) -> Numbers:
        """Equation 5.4, smoothed towards the `prior`."""
        ...

    def title_words(self, terms: Sequence[Term], uses: Numbers) -> dict[str, float]:
        """Equations 5.5 and 5.6, without what each term gives to itself, which is `title_chances`."""
        ...


def weightiest(totals: Numbers, words: Sequence[str]) -> dict[str, float]:
    places = np.flatnonzero(totals > 1e-9)
    places = places[np.argsort(-totals[places], kind="stable")[:MOST_PROPOSED]]
    return {words[place]: float(totals[place]) for place in places.tolist()}
