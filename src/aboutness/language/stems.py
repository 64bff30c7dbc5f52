"""Snowball stems, by language code."""

from collections.abc import Callable
from functools import cache

import Stemmer


@cache
def stemmer(language: str | None) -> Callable[[str], str]:
    """Reduces a folded word to its stem. A language that Snowball lacks keeps its words whole."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language or "", 0).stemWord
    except KeyError:
        return str
    return stem
