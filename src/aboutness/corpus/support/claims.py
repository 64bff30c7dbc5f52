"""A statement, and how much of each of its words a passage has, in the same word or in one of like meaning."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aboutness.corpus.support.wording import Word, WordKind, wording
from aboutness.language.concepts import supporters
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer

Shares = NDArray[np.float64]
# Two words whose vectors have a cosine under `UNLIKE` are unrelated. Near `ALIKE`, they count as synonyms.
UNLIKE, ALIKE = 0.55, 0.9
# The same word counts 1. A synonym counts at most `SYNONYM`, and a word with the same first letters `SAME_START`.
# Similar names count only `LIKE_NAME` as much, since Paris is not London.
SYNONYM, LIKE_NAME, SAME_START = 0.9, 0.6, 0.7
START_LENGTH = 5


class SummaryClaim:
    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.wording = wording(text, language)
        self.words = list({word.key: word for word in self.wording if word.weight}.values())
        """The distinct content words. Each array below has an item for each."""
        self.weights = np.array([word.weight for word in self.words])
        self.is_name = np.array([word.kind is WordKind.NAME for word in self.words], bool)
        self.is_figure = np.array([word.is_figure for word in self.words], bool)
        self.is_aside = np.array([word.is_aside for word in self.words], bool)

    def held(self, passages: Sequence[Sequence[Word]]) -> Shares:
        """How well each passage (a row) matches each word of the claim (a column), from 0 to 1."""
        rows: dict[str, int] = {}
        places = [[rows.setdefault(word.key, len(rows)) for word in passage if word.weight] for passage in passages]
        likeness = self._likeness(rows)
        return np.array([likeness[each].max(axis=0, initial=0) for each in places]).reshape(len(passages), -1)

    def among(self, keys: frozenset[str]) -> NDArray[np.bool_]:
        return np.array([word.key in keys for word in self.words], bool)

    def _likeness(self, rows: Mapping[str, int]) -> Shares:
        table = lexicon(self.language)
        cosines = table.meanings_of(rows) @ table.meanings_of(word.key for word in self.words).T
        likeness = ((cosines - UNLIKE) / (ALIKE - UNLIKE)).clip(0, SYNONYM) * np.where(self.is_name, LIKE_NAME, 1)
        starts = np.array([key[:START_LENGTH] for key in rows], str)
        for column, word in zip(likeness.T, self.words, strict=True):
            if word.is_figure:
                column[:] = 0
            else:
                np.maximum(column, SAME_START * (starts == word.key[:START_LENGTH]), out=column)
                synonyms = _synonyms(word.written, self.language)
                for key in synonyms.keys() & rows.keys():
                    column[rows[key]] = max(column[rows[key]], synonyms[key])
            if word.key in rows:
                column[rows[word.key]] = 1
        return np.asarray(likeness)


def meaning(words: Sequence[Word], language: str) -> Shares:
    """The words' weighted mean vector, at length 1, or zero if none of them has a vector."""
    total = np.array([word.weight for word in words]) @ lexicon(language).meanings_of(word.key for word in words)
    return np.asarray(total / (np.linalg.norm(total) or 1))


@lru_cache(4096)
def _synonyms(word: str, language: str) -> dict[str, float]:
    found = sorted((weight, name) for name, (_, weight) in supporters(word, language).items())
    return {stemmer(language)(name): min(SYNONYM, weight**0.5) for weight, name in found}
