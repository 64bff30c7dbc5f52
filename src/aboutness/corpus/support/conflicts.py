"""Finds contradictions between a claim and the passages that share its words.

They are compared by the words around each name and number. A page that has all of a claim's words may still attach the
number to something else, or say that B bought A where the claim says that A bought B.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from aboutness.corpus.support.wording import Word, Wording, WordKind

# Two window sizes, in content words on each side of a word.
BESIDE, NEAR = 2, 4
# A neighbour's weight is multiplied by this for each step further from the word in the claim.
DISTANCE_DECAY = 0.8
# Another name replaces the claim's if it has this weight of the claim's neighbours, which takes about three. Another
# number need only lead the claim's own by this much.
RIVAL_NAME, RIVAL_FIGURE = 2.5, 0.5
# A swap must fit better by this many roles, since one alone is often just other wording.
CROSSED_ROLES = 2

_AGENT_MARKS = frozenset({"by", "von", "par", "por"})
_ROLELESS = _AGENT_MARKS | {"the", "a", "an", "is", "are", "was", "were"}
_JOINING = frozenset({"and", "or", "with", "und", "oder", "mit", "et", "ou", "avec", "y", "o", "con", "和", "与"})


class NeighbourMatch(NamedTuple):
    """How well passages match the neighbours that a name or number has in the claim.

    `own` is the best match around the word itself, and `rival` the best around another name or number. For "Ada founded
    it in 1987", the passage "Ada founded it in 1992" gives 1987 a high `rival` and an `own` of 0.
    """

    word: Word
    own: float
    rival: float
    is_surrounded: bool
    """The rival has all the neighbours of a short claim."""

    @property
    def is_replaced(self) -> bool:
        if self.word.is_figure:
            return self.rival >= self.own + RIVAL_FIGURE
        return not self.own and (self.rival >= RIVAL_NAME or self.is_surrounded)


def neighbour_matches(claim: Wording, passages: Sequence[Wording]) -> Iterator[NeighbourMatch]:
    """A match for each of the claim's names, numbers and months."""
    keys = {word.key for word in claim}
    specifics = [(seen, near & keys) for passage in passages for seen, near in _specifics(passage)]
    content = [place for place, word in enumerate(claim) if word.weight]
    for rank, place in enumerate(content):
        if (word := claim[place]).is_aside or not word.is_specific:
            continue
        worth = {claim[there].key: DISTANCE_DECAY ** (abs(other - rank) - 1) for other, there in enumerate(content)}
        worth |= dict.fromkeys((*_name(claim, place, -1), *_name(claim, place, 1)), 0)
        own = rival = 0.0
        for seen, near in specifics:
            if seen.key == word.key:
                own = max(own, math.fsum(worth.get(key, 0) for key in near))
            elif seen.key not in keys and _is_same_sort(word, seen):
                rival = max(rival, math.fsum(worth.get(key, 0) for key in near))
        yield NeighbourMatch(word, own, rival, rival == math.fsum(worth.values()) > 1)


def disputes(claim: Wording, passages: Sequence[Wording]) -> bool:
    """Whether the passages differ from the claim in a negation or a number, or swap two parties.

    The best comes first.
    """
    return any(test(claim, passages) for test in (_differs_in_negation, _has_replaced_figure, _is_swapped))


def _differs_in_negation(claim: Wording, passages: Sequence[Wording]) -> bool:
    """The claim denies what no passage denies, or the first passage denies a word that the claim affirms."""
    keys = {word.key for word in claim if word.weight}
    if any(_denied(claim)):
        return not any(keys.intersection(scope) for passage in passages for scope in _denied(passage))
    said = [word.key for word in passages[0]]
    return any(key in keys and said.count(key) == 1 for scope in _denied(passages[0]) for key in scope[:1])


def _has_replaced_figure(claim: Wording, passages: Sequence[Wording]) -> bool:
    """Whether a passage has another number or month between the same words as one of the claim's."""
    keys = {word.key for word in claim}
    for place, word in enumerate(claim):
        if word.is_figure and not word.is_aside:
            beside, own, rival = _beside(claim, place), 0, 0
            for passage in passages:
                for there, seen in enumerate(passage):
                    if seen.key == word.key:
                        own = max(own, 1 + len(beside & _beside(passage, there)))
                    elif seen.key not in keys and _is_same_sort(word, seen):
                        rival = max(rival, len(beside & _beside(passage, there)))
            if rival > own:
                return True
    return False


def _is_swapped(claim: Wording, passages: Sequence[Wording]) -> bool:
    """The passages would agree better if two of the claim's names, or two of its numbers, changed places."""
    seen = [each for passage in passages for each in _parties(passage)]
    parties = [
        (
            party,
            {role for other in seen if party.keys <= other.keys or other.keys <= party.keys for role in other.roles},
        )
        for party in _parties(claim)
    ]
    for (one, of_one), (other, of_other) in combinations(parties, 2):
        is_list = all(word.written in _JOINING or word.is_specific for word in claim[one.end : other.start])
        if of_one and of_other and not is_list and _is_same_sort(claim[one.start], claim[other.start]):
            kept = len(one.roles & of_one) + len(other.roles & of_other)
            if len(one.roles & of_other) + len(other.roles & of_one) >= kept + CROSSED_ROLES:
                return True
    return False


class _Party(NamedTuple):
    """A name of any length, or a number."""

    start: int
    end: int
    keys: frozenset[str]
    roles: set[tuple[str, bool]]
    """The words beside it, each with whether the party comes first. A passive is read as its active."""


def _parties(words: Wording) -> Iterator[_Party]:
    for start, word in enumerate(words):
        if word.is_specific and not word.is_aside and len(_name(words, start, -1)) == 1:
            keys = _name(words, start, 1)
            end = start + len(keys)
            roles = {*_roles(words, range(start - 1, -1, -1), False), *_roles(words, range(end, len(words)), True)}
            yield _Party(start, end, frozenset(keys), roles)


def _roles(words: Wording, outwards: range, comes_first: bool) -> Iterator[tuple[str, bool]]:
    """The words from a party up to the nearest one with content."""
    for place in outwards:
        word = words[place]
        if word.written in _JOINING or word.is_specific:
            return
        if word.weight:
            is_passive = any(after.written in _AGENT_MARKS for after in words[place + 1 : place + 2])
            yield word.key, comes_first != is_passive
            return
        # A preposition tells the role of what follows it.
        if not comes_first and word.written not in _ROLELESS:
            yield word.key, comes_first


def _name(words: Wording, place: int, step: int) -> list[str]:
    """The keys of this word and of the rest of its name, going left (`step` is -1) or right (1)."""
    keys = [words[place].key]
    while 0 <= place + step < len(words) and words[place + step].kind is words[place].kind is WordKind.NAME:
        if words[max(place, place + step)].follows_pause:
            break
        place += step
        keys.append(words[place].key)
    return keys


@lru_cache(1024)
def _specifics(passage: Wording) -> list[tuple[Word, set[str]]]:
    content = [word for word in passage if word.weight]
    return [
        (word, {near.key for near in content[max(0, place - NEAR) : place + NEAR + 1]})
        for place, word in enumerate(content)
        if word.is_specific
    ]


def _denied(words: Wording) -> Iterator[list[str]]:
    """For each negation, the content words that it bears on: the next few, or else the one before."""
    for place, word in enumerate(words):
        if word.kind is WordKind.NEGATION:
            yield _first_keys(words[place:]) or _first_keys(words[place::-1])[:1]


def _beside(words: Wording, place: int) -> set[str]:
    return {*_first_keys(words[:place][::-1]), *_first_keys(words[place + 1 :])}


def _first_keys(words: Wording) -> list[str]:
    return list(islice((word.key for word in words if word.weight), BESIDE))


def _is_same_sort(one: Word, other: Word) -> bool:
    """Whether one could replace the other: a year cannot replace a day, nor a score such as 3-1 a count."""
    return one.kind is other.kind and one.is_year == other.is_year and ("-" in one.key) == ("-" in other.key)
