"""A page's text, indexed for the questions that the scorer asks of it."""

from collections import Counter
from itertools import repeat

import numpy as np

from aboutness.language.lexicon import UNKNOWN, lexicon
from aboutness.language.stems import stemmer
from aboutness.language.words import fold, words
from aboutness.page import Page

# What a page is about shows in its first thousand words. Past them, words are only searched for.
COUNTED_CHARACTERS = 6000
SEARCHED_CHARACTERS = 60_000
KEY_TERMS = 14
# Words this common, on the Zipf scale, say nothing of a subject.
COMMONPLACE = 6.0


class Body:
    def __init__(self, page: Page) -> None:
        self.language = page.language
        self.lexicon = lexicon(page.language)
        self.stem = stemmer(page.language)
        self.main = fold(page.text[:SEARCHED_CHARACTERS])
        self._written = page.visible_text[:SEARCHED_CHARACTERS]
        self.visible = fold(self._written)
        self.words = words(page.text[:COUNTED_CHARACTERS])
        self.stems = list(map(self.stem, self.words))
        self.counts = Counter(self.stems)
        self.sequence = f" {' '.join(self.stems)} "

        self.terms = list(self.counts)
        """Distinct stems, in the order in which they first occur. The arrays below follow it."""
        size = len(self.terms)
        self.rows = np.fromiter(map(self.lexicon.rows.get, self.terms, repeat(UNKNOWN)), np.intp, size)
        zipfs = self.lexicon.zipfs[self.rows]
        frequencies = np.fromiter(self.counts.values(), np.float32, size)
        earliness = 1 + 8 / np.arange(12, 12 + size, dtype=np.float32)
        self.weights = np.maximum(COMMONPLACE - np.maximum(zipfs, 3), 0.02) * np.log1p(frequencies) * earliness
        self.key_terms = self._key_terms()

    def stems_of(self, text: str) -> list[str]:
        return list(map(self.stem, words(text)))

    def importance(self, stem: str) -> float:
        """From almost 0 for "the" to 4 for a rare name."""
        return max(COMMONPLACE - self.lexicon.zipf(stem), 0.1)

    def word_for(self, stem: str) -> str:
        """The form in which the page first uses a stem."""
        return self.words[self.stems.index(stem)] if stem in self.counts else stem

    def as_written(self, line: str) -> str:
        """A folded line in its own letter case. Folding changes lengths, but not the number of lines."""
        if not line or (place := self.visible.find(line)) < 0:
            return ""
        number = self.visible.count("\n", 0, place)
        return self._written.split("\n", number + 1)[number]

    def _key_terms(self) -> dict[str, float]:
        best = np.argsort(-self.weights, kind="stable")[: 3 * KEY_TERMS]
        ranked = zip(map(self.terms.__getitem__, best.tolist()), self.weights[best].tolist(), strict=True)
        # Small numbers and lone letters are list markers and units. One Chinese character is a word.
        telling = [(term, weight) for term, weight in ranked if len(term) > 2 or not term.isascii()]
        return dict(telling[:KEY_TERMS])
