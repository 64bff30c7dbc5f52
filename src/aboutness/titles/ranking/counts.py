"""What the rankers ask of the pages that they learned from."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.ranking.terms import Term

Numbers = NDArray[np.float64]

# Of the words that a page lacks, Witbrock and Mittal's ranker adds only the best. The rest are noise.
MOST_PROPOSED = 100
# A term's prior chance of being in a title weighs as much as this many pages, so that one page decides nothing.
PRIOR_PAGES = 16


class Counts(Protocol):
    def shares(self, terms: Sequence[Term]) -> Numbers:
        """The share of pages that hold each term. It counts the page being ranked, so it is never 0."""
        ...

    def title_chances(self, terms: Sequence[Term], prior: Numbers) -> Numbers:
        """For each term, the chance that a page which has it has it in its title too (equation 5.4).

        Where few pages have the term, this stays near the `prior`.
        """
        ...

    def title_words(self, terms: Sequence[Term], uses: Numbers) -> dict[str, float]:
        """The title words that go with these terms, by weight (equations 5.5 and 5.6).

        A term's weight for itself is left out, since `title_chances` gives that.
        """
        ...


def best_words(totals: Numbers, words: Sequence[str]) -> dict[str, float]:
    """The words with the highest totals, the highest first."""
    places = np.flatnonzero(totals > 1e-9)
    places = places[np.argsort(-totals[places], kind="stable")[:MOST_PROPOSED]]
    return {words[place]: float(totals[place]) for place in places.tolist()}
