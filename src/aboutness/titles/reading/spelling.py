"""Finds the words of a title that may be misspelt."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from aboutness.titles.reading.body import Body
from aboutness.titles.reading.mentions import TitleWord


class Misspelling(NamedTuple):
    start: int
    end: int
    meant: str


def misspellings(body: Body, title: str, words: Sequence[TitleWord]) -> tuple[Misspelling, ...]:
    found = []
    for word in words:
        written = title[word.start : word.end].casefold()
        if not word.shown and written.isalpha() and word.stem not in body.lexicon.rows:
            found += [
                Misspelling(word.start, word.end, meant) for meant in get_close_matches(written, body.words, 1, 0.85)
            ]
    return tuple(found)
