"""Shipped counts, for pages that have no profile. `training/background.py` writes them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.titles.ranking.counts import Numbers, Tally, weightiest
from aboutness.titles.ranking.terms import Term

FOLDER = Path(__file__).parent / "data"
USUAL_PAGE_WORDS = 600
# For a language with no table of titles. It is the same for every term, so it changes no ranking.
USUAL_TITLE_RATE = 0.02


class Background:
    """Keyed by Snowball stem, whatever reduction a method uses. Row 0 stands for any unknown stem."""

    def __init__(self, language: str | None) -> None:
        self._stem, self._lexicon = stemmer(language), lexicon(language)
        self._words = [""]
        self._in_text, self._in_both = np.zeros((2, 1))
        self._partners, self._pairs = np.zeros((2, 1, 1), int)
        self._title_rate = USUAL_TITLE_RATE
        if (path := FOLDER / f"{language}.npz").is_file():
            with np.load(path) as table:
                self._words = table["words"].tobytes().decode().split("\n")
                self._in_text, self._in_both = table["in_text"].astype(float), table["in_both"].astype(float)
                self._partners, self._pairs = table["partners"], table["pairs"]
                self._title_rate = float(table["title_rate"])
        self._rows = {self._stem(word): row for row, word in enumerate(self._words)}

    def tally(self, terms: Sequence[Term]) -> Tally:
        stems = [self._stem(term.word) for term in terms]
        rows = [self._rows.get(stem, 0) for stem in stems]
        # The chance that a page of usual length holds a word, were its words drawn one by one.
        expected = USUAL_PAGE_WORDS * 10 ** (np.array(list(map(self._lexicon.zipf, stems))) - 9)
        return Tally(-np.expm1(-expected), self._in_text[rows], self._in_both[rows], self._title_rate)

    def title_words(self, terms: Sequence[Term], weights: Numbers) -> dict[str, float]:
        rows = [self._rows.get(self._stem(term.word), 0) for term in terms]
        votes = self._pairs[rows] * weights[:, None]
        return weightiest(np.bincount(self._partners[rows].ravel(), votes.ravel()).astype(float), self._words)


background = cache(Background)
