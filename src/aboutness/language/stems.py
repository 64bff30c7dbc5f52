"""Snowball stems, by language code."""

from collections.abc import Callable
from functools import cache

import Stemmer

MOST_REMEMBERED = 300_000


class _Stems(dict[str, str]):
    """A plain lookup is quicker than any caching wrapper, and most words are met many times."""

    def __init__(self, stem: Callable[[str], str]) -> None:
        self._stem = stem

    def __missing__(self, word: str) -> str:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        stem = self[word] = self._stem(word)
        return stem


@cache
def stemmer(language: str | None) -> Callable[[str], str]:
    """Reduces a folded word to its stem. A language that Snowball lacks keeps its words whole."""
    try:
        return _Stems(Stemmer.Stemmer(language or "", 0).stemWord).__getitem__
    except KeyError:
        return str
