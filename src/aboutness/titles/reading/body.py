"""A page's text, indexed for the questions that the scorer asks of it."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cache
from math import log1p

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words
from aboutness.page import Heading, Page

# What a page is about shows in its first several hundred words. Past them, words are only searched for.
COUNTED_CHARACTERS = 4500
SEARCHED_CHARACTERS = 30_000
# Where a page has this much prose, its short lines and its links are taken for menus and not counted.
ENOUGH_PROSE = 1000
SHORTEST_PROSE_LINE = 30
HEADLINE_REACH = 200
KEY_TERMS = 14
LONGEST_TERM = 40
# Words this common, on the Zipf scale, say nothing of a subject.
COMMONPLACE = 6.0
_ADDRESS_PARTS = frozenset({"http", "https", "www", "com", "org"})
# A word weighs more the earlier the text first uses it. Folding can make a text longer than it was.
_EARLY_BONUS = 1 + 8 / np.arange(12, 12 + 20 * COUNTED_CHARACTERS, dtype=np.float32)


class WeighedWords(Struct, frozen=True):
    """The text's distinct words, as rows of its language's lexicon and their weights. Bytes pickle quickly."""

    packed_rows: bytes
    packed_weights: bytes

    @property
    def rows(self) -> NDArray[np.intp]:
        return np.frombuffer(self.packed_rows, np.int32).astype(np.intp)

    @property
    def weights(self) -> NDArray[np.float32]:
        return np.frombuffer(self.packed_weights, np.float32)


class Body:
    """`main` is the main text below its headline, and `visible` all the text. Both are folded."""

    def __init__(self, page: Page, headings: Sequence[Heading], link_texts: Container[str] = ()) -> None:
        self.language = page.language
        self.lexicon = lexicon(page.language)
        self.stem = stemmer(page.language)
        self._written = page.visible_text[:SEARCHED_CHARACTERS]
        self.visible = fold(self._written)
        text = _below_headline(page.text[:SEARCHED_CHARACTERS], headings)
        place = self._written.find(text)
        if text == self._written:
            self.main = self.visible
        elif place >= 0 and len(self.visible) == len(self._written):
            self.main = self.visible[place : place + len(text)]
        else:
            self.main = fold(text)
        self.start = max(self.visible.find(self.main[:80] or fold(page.text[:80])), 0)
        """Of the main text, in the visible text."""

        self.counted = _prose(text, link_texts)[:COUNTED_CHARACTERS]
        self.words = words(self.counted)
        self.stems = list(map(self.stem, self.words))
        self.counts = Counter(self.stems)
        self.sequence = f" {' '.join(self.stems)} "

        terms = list(self.counts)
        rows = self.lexicon.rows_of(terms)
        frequencies = np.fromiter(self.counts.values(), np.float32, len(terms))
        weights = _rarities(page.language)[rows] * np.log1p(frequencies) ** 1.4 * _EARLY_BONUS[: len(terms)]
        self.weighed_words = WeighedWords(rows.astype(np.int32).tobytes(), weights.tobytes())
        self.key_terms = _key_terms(terms, weights)
        """Stems with their weights, the weightiest first."""

    def has_pair(self, first: str, second: str) -> bool:
        """Whether the counted text has two stems side by side."""
        return first in self.counts and second in self.counts and f" {first} {second} " in self.sequence

    def stems_of(self, text: str) -> list[str]:
        return list(map(self.stem, words(text)))

    def importance(self, stem: str) -> float:
        """From almost 0 for "the" to 4 for a rare name."""
        return max(COMMONPLACE - self.lexicon.zipf(stem), 0.1)

    def weigh(self, text: str) -> dict[str, float]:
        return {stem: self.importance(stem) for stem in self.stems_of(text)}

    def key_words(self, count: int) -> tuple[str, ...]:
        """The first key terms, each in the form in which the page first uses it."""
        ignored = stop_words(self.language)
        forms = (self.words[self.stems.index(term)] for term in list(self.key_terms)[:count])
        # Folding turns the final sigma of Greek into the other one.
        return tuple(f"{form[:-1]}ς" if form.endswith("σ") else form for form in forms if form not in ignored)

    def as_written(self, line: str) -> str:
        """A folded line in its own letter case. Folding changes lengths, but not the number of lines."""
        number = self.visible.count("\n", 0, f"\n{self.visible}\n".find(f"\n{line}\n"))
        return self._written.split("\n", number + 1)[number]


@cache
def _rarities(language: str | None) -> NDArray[np.float32]:
    """For each row of the lexicon. All rare words count alike."""
    return np.maximum(COMMONPLACE - np.maximum(lexicon(language).zipfs, 3.4), 0.02)


def _key_terms(terms: Sequence[str], weights: NDArray[np.floating]) -> dict[str, float]:
    best, found = (-weights).argsort(kind="stable")[: 3 * KEY_TERMS], {}
    for term, weight in zip(map(terms.__getitem__, best.tolist()), weights[best].tolist(), strict=True):
        # Numbers and lone letters are mostly dates, list markers and units. One Chinese character is a word.
        is_word = (len(term) > 2 or term >= "\u3400") and not term.isdigit() and len(term) <= LONGEST_TERM
        if is_word and term not in _ADDRESS_PARTS:
            found[term] = weight
            if len(found) == KEY_TERMS:
                break
    return found


def _below_headline(text: str, headings: Sequence[Heading]) -> str:
    """The text after the headline. Generators copy the title into the headline, so that cannot confirm it."""
    for heading in sorted(headings, key=lambda heading: heading.level > 1):
        if (place := f"\n{text[:HEADLINE_REACH]}".find(f"\n{heading.text[:40]}")) >= 0:
            line, _, rest = text[place:].partition("\n")
            # A heading may end in a permalink sign. A longer line is a sentence that begins with the same words.
            if len(line) <= len(heading.text) + 3:
                return rest
    return text


def _prose(text: str, link_texts: Container[str]) -> str:
    """The long lines that are no links, or all the text if those are few. It stops once it has enough to count."""
    for limit in (2 * COUNTED_CHARACTERS, len(text)):
        lines = text[:limit].split("\n")
        prose = "\n".join([line for line in lines if len(line) >= SHORTEST_PROSE_LINE and line not in link_texts])
        if len(prose) >= COUNTED_CHARACTERS or limit >= len(text):
            break
    return prose if len(prose) >= ENOUGH_PROSE else text


def earliness(place: int) -> float:
    """1 at the start of a text, about a half 300 characters in, and 0 for what is absent."""
    return 0.0 if place < 0 else 1 / (1 + log1p(place / 150))
