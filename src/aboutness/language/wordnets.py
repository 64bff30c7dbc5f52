"""The shipped wordnets, as memory-mapped arrays. `training/concepts.py` writes them.

A concept is a WordNet 3.0 synset, or a city from GeoNames, and has the same number in every language.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from aboutness.language.stems import stemmer

TABLES = Path(__file__).parent / "data" / "concepts"
# Each array packs a key in its high bits and a value in its low ones, so that one sorted array is a multimap.
STRENGTH_BITS = 8
FULL_STRENGTH = (1 << STRENGTH_BITS) - 1
RELATION_BITS = 3
WORD_BITS = 16

_ENDINGS = frozenset({"", "s", "es", "d", "ed", "ing"})


class Relation(IntEnum):
    """How a word of a page bears on a word of its title, the closest first."""

    SYNONYM = 0
    DERIVED = 1
    """Harvester for harvest, and Libyan for Libya."""
    NARROWER = 2
    PLACE = 3
    PART = 4
    MEMBER = 5


def stem_key(stem: str) -> int:
    return crc32(stem.encode(errors="replace")) >> WORD_BITS


def _mapped(folder: str, name: str) -> Sequence[int]:
    # A memoryview gives plain ints, several times as fast as numpy gives scalars.
    return memoryview(np.load(TABLES / folder / f"{name}.npy", mmap_mode="r"))


def _places_of(key: int, packed: Sequence[int], bits: int) -> range:
    return range(bisect_left(packed, key << bits), bisect_left(packed, key + 1 << bits))


class Wordnet:
    """One language's words and their senses. A sense's strength is the square root of its share of the word's uses."""

    def __init__(self, language: str) -> None:
        self._stem = stemmer(language)
        self._letters, self._starts, self._stems, self._senses, self._owners = (
            _mapped(language, name) for name in ("letters", "starts", "stems", "senses", "owners")
        )
        self._owner_array = np.asarray(self._owners)

    def senses(self, word: str) -> dict[int, float]:
        """The strength of each concept that a folded word, which may be inflected, can name."""
        found: dict[int, float] = {}
        for entry in self._entries(word):
            for place in (self._owner_array == entry).nonzero()[0].tolist():
                concept, strength = divmod(self._senses[place], FULL_STRENGTH + 1)
                found[concept] = max(found.get(concept, 0), strength / FULL_STRENGTH)
        return found

    def lists(self, word: str) -> bool:
        """Whether a folded word is an entry, letter for letter."""
        return word in self._kin(word)

    def names(self, concept: int) -> Iterator[tuple[str, float]]:
        """The words for a concept, each with the strength of that sense."""
        for place in _places_of(concept, self._senses, STRENGTH_BITS):
            yield self._spelling(self._owners[place]), (self._senses[place] & FULL_STRENGTH) / FULL_STRENGTH

    def _entries(self, word: str) -> list[int]:
        kin = self._kin(word)
        if word in kin:
            # "Arms" is a word of its own, and also the plural of "arm".
            return [entry for form, entry in kin.items() if word.startswith(form) and word[len(form) :] in _ENDINGS]
        closest = get_close_matches(word, kin, 1, 0) if len(kin) > 1 else kin
        return [kin[form] for form in closest]

    def _kin(self, word: str) -> dict[str, int]:
        """The entries that have a word's stem, by spelling."""
        stem = self._stem(word)
        entries = (self._stems[at] % (1 << WORD_BITS) for at in _places_of(stem_key(stem), self._stems, WORD_BITS))
        return {form: entry for entry in entries if self._stem(form := self._spelling(entry)) == stem}

    def _spelling(self, entry: int) -> str:
        return bytes(self._letters[self._starts[entry] : self._starts[entry + 1]]).decode()


class Graph:
    """For each concept, the concepts next to it in one direction."""

    def __init__(self, starts: Sequence[int], edges: Sequence[int]) -> None:
        self._starts, self._edges = starts, edges

    def __getitem__(self, concept: int) -> Iterator[tuple[int, Relation]]:
        for edge in self._edges[self._starts[concept] : self._starts[concept + 1]]:
            yield edge >> RELATION_BITS, _RELATIONS[edge % (1 << RELATION_BITS)]

    def degree(self, concept: int) -> int:
        return self._starts[concept + 1] - self._starts[concept]

    def reversed(self) -> "Graph":
        starts, edges = np.asarray(self._starts), np.asarray(self._edges)
        sources = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        targets, relations = np.divmod(edges, 1 << RELATION_BITS)
        order = np.argsort(targets, kind="stable")
        turned = (sources << RELATION_BITS | relations)[order]
        return Graph(np.searchsorted(targets[order], np.arange(len(starts))).data, turned.data)


_RELATIONS = tuple(Relation)


@cache
def wordnet(language: str | None) -> Wordnet | None:
    return (
        Wordnet(language) if language and len(language) == 2 and (TABLES / language / "senses.npy").exists() else None
    )


@cache
def downwards() -> Graph:
    """From a concept to those that support it: its kinds, parts, places, members and derived forms."""
    return Graph(_mapped("graph", "starts"), _mapped("graph", "edges"))


@cache
def upwards() -> Graph:
    return downwards().reversed()
