"""Which of its senses a word has in a page, by their frequency and by the page's other words (section 8.1)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np

from aboutness.language.concepts import Relation, reach
from aboutness.language.wordnets import Wordnet, downwards, upwards
from aboutness.titles.ranking.counts import Numbers

# How far a synonym elsewhere in the page raises a sense. Looser neighbours raise it much less.
CONTEXT_GAIN = 12
# A class with more kinds than this, such as "person", is too vague to count in full.
MOST_KINDS = 16

_BROADER = frozenset({Relation.NARROWER, Relation.PLACE, Relation.MEMBER})


class _Word(NamedTuple):
    shares: dict[int, float]
    """Each sense's share of the word's uses in the language at large."""
    concepts_near: Numbers
    """Rows of a sense's index, a concept that is that sense or broader, and their closeness."""


def weigh_senses(words: Sequence[str], table: Wordnet, *, in_context: bool) -> list[Mapping[int, float]]:
    """For each word, the share of its uses that goes to each of its senses.

    `in_context` favours a sense that is near another word's: beside "trout", "bass" is more likely the fish.
    """
    entries = [_look_up(table, word) for word in words]
    if not (in_context and any(entry.shares for entry in entries)):
        return [entry.shares for entry in entries]
    sizes = np.array([len(entry.shares) for entry in entries])
    shares = np.fromiter(chain.from_iterable(entry.shares.values() for entry in entries), float)
    places, concepts, closeness = np.concatenate([entry.concepts_near for entry in entries]).T
    owners = np.repeat(np.arange(len(entries)), [len(entry.concepts_near) for entry in entries])
    senses = (np.cumsum(sizes) - sizes)[owners] + places.astype(int)

    mass = shares[senses] * closeness
    from_others = _totals(concepts, mass) - _totals(concepts * len(entries) + owners, mass)
    support = np.zeros(len(shares))
    np.maximum.at(support, senses, closeness * np.minimum(from_others, 1))
    shares *= 1 + CONTEXT_GAIN * support**2
    word_of_sense = np.repeat(np.arange(len(entries)), sizes)
    weighed = iter((shares / np.bincount(word_of_sense, shares)[word_of_sense]).tolist())
    return [dict(zip(entry.shares, weighed, strict=False)) for entry in entries]


@lru_cache(maxsize=2**16)
def broader(concept: int, relations: frozenset[Relation]) -> tuple[tuple[int, Relation, float], ...]:
    """The concepts above one, such as "dog" for "poodle", each with its relation and its closeness."""
    _, *above = reach({concept: 1.0}, upwards(), relations)
    return tuple(
        (other, relation, weight * (_narrowness(other) if relation is Relation.NARROWER else 1))
        for other, relation, weight in above
    )


def _narrowness(concept: int) -> float:
    return min(1, sqrt(MOST_KINDS / downwards().degree(concept)))


@lru_cache(maxsize=2**15)
def _look_up(table: Wordnet, word: str) -> _Word:
    strengths = table.senses(word)
    total = sum(strength**2 for strength in strengths.values())
    concepts_near = [
        (place, concept, closeness)
        for place, sense in enumerate(strengths)
        for concept, _, closeness in ((sense, None, 1.0), *broader(sense, _BROADER))
    ]
    shares = {sense: strength**2 / total for sense, strength in strengths.items()}
    return _Word(shares, np.array(concepts_near, float).reshape(-1, 3))


def _totals(groups: Numbers, amounts: Numbers) -> Numbers:
    """For each amount, the sum of its group."""
    _, numbers = np.unique(groups, return_inverse=True)
    return np.bincount(numbers, amounts)[numbers].astype(float)
