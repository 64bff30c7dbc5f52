"""Shipped counts, for pages that have no profile. `training/background.py` writes them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aboutness.language.stems import stemmer
from aboutness.titles.ranking.counts import Numbers, best_words
from aboutness.titles.ranking.terms import Term, zipfs

FOLDER = Path(__file__).parent / "data"
USUAL_PAGE_WORDS = 600
# Added to both a word's actual and expected number of titles, so that a rare word keeps its prior chance.
PRIOR_TITLES = 1


class Background:
    """Keyed by Snowball stem, whatever reduction a method uses. Row 0 stands for any unknown stem."""

    def __init__(self, language: str | None) -> None:
        self._language, self._stem = language, stemmer(language)
        self._words = [""]
        self._in_both, self._expected = np.zeros((2, 1))
        self._partners, self._pair_chances = np.zeros((1, 1), int), np.zeros((1, 1))
        if (path := FOLDER / f"{language}.npz").is_file():
            with np.load(path) as table:
                self._words = table["words"].tobytes().decode().split("\n")
                self._in_both, self._expected = table["in_both"].astype(float), table["expected"].astype(float)
                self._partners, self._pair_chances = table["partners"], table["pair_chances"].astype(float)
        self._rows = {self._stem(word): row for row, word in enumerate(self._words)}

    def shares(self, terms: Sequence[Term]) -> Numbers:
        # The chance that a page of usual length holds a word, were its words drawn one by one.
        shares: Numbers = -np.expm1(-USUAL_PAGE_WORDS * 10 ** (zipfs(terms, self._language) - 9))
        return shares

    def title_chances(self, terms: Sequence[Term], prior: Numbers) -> Numbers:
        """Equation 5.4, as the `prior` odds times how much more often than expected the word was in titles.

        Other sites' plain counts would put "2025" and "guide" first on any page that mentions them.
        """
        rows = self._rows_of(terms)
        in_both = self._in_both[rows] + PRIOR_TITLES
        in_text_only = (self._expected[rows] + PRIOR_TITLES) * (1 - prior) / prior
        return in_both / (in_both + in_text_only)

    def title_words(self, terms: Sequence[Term], uses: Numbers) -> dict[str, float]:
        rows = self._rows_of(terms)
        votes = self._pair_chances[rows] * uses[:, None]
        return best_words(np.bincount(self._partners[rows].ravel(), votes.ravel()).astype(float), self._words)

    def _rows_of(self, terms: Sequence[Term]) -> list[int]:
        return [self._rows.get(self._stem(term.word), 0) for term in terms]


background = cache(Background)
