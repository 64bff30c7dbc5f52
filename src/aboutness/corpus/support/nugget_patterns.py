"""Whether a passage has a nugget's words, by the rules of the hMDS guidelines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from aboutness.corpus.passages import SourcePassage
from aboutness.corpus.records import MatchKind
from aboutness.corpus.support.variants import unaccented, variant_pattern
from aboutness.corpus.support.wording import Word, Wording, WordKind, wording
from aboutness.language.stopwords import stop_words
from aboutness.language.words import spans

# Function words up to this long are ignored, so "painted by Rogier" matches "Rogier painted". Longer ones, such as
# "before" and "without", change the fact.
LONGEST_GLUE = 3
# How many other words may stand between a nugget's words, and between those of a name or a date.
SLACK, NAME_SLACK = 4, 1
# The share of a nugget's words that a partial match needs: "Walther Dobbertin" matches "Walther Alexander Dobbertin".
PARTIAL_SHARE = 0.65

_ORDER = list(MatchKind)


class Mention(NamedTuple):
    """Where a nugget stands in a passage's text."""

    start: int
    end: int
    match: MatchKind


class NuggetPattern:
    """Finds one nugget. Inflection, word order and the way to write a number are free, and synonyms do not count."""

    def __init__(self, nugget: str, language: str) -> None:
        self._nugget, self._language = nugget, language
        self.words = wording(nugget, language)
        self._needed = [word for word in self.words if not self._is_glue(word)] or list(self.words)
        self._counts = Counter(word.key for word in self._needed)
        self._stems = frozenset(word.key for word in self._needed if _has_one_stem(word))
        core = list(_core(self._needed))
        self._core = Counter(word.key for word in core)
        self.terms = frozenset(word.key for word in core if _has_one_stem(word))
        """The stems that a passage with the nugget cannot lack."""
        capitals = [word for word in self._needed if nugget[word.start].isupper() and not word.is_figure]
        is_fixed = not any(nugget[word.start].islower() for word in self._needed)
        self._widest = len(self.words) + (NAME_SLACK if is_fixed else min(len(self._needed), SLACK))
        # German gives every noun a capital.
        self._is_name = len(capitals) == len(self._needed) and language != "de"
        # English names do not inflect, and a stemmer takes "Universal" for "University".
        self._names = {word.key: word.written.removesuffix("s") for word in capitals if language == "en"}

    def find(self, passage: SourcePassage, page_terms: frozenset[str] = frozenset()) -> Mention | None:
        """The closest match.

        A name's last word alone, such as a surname, matches if the page has the whole name somewhere.
        """
        may_shorten = self._is_name and page_terms.issuperset(self._counts)
        is_enough = len(self._stems - passage.terms) <= (1 - PARTIAL_SHARE) * self._counts.total()
        if not (self.words and self.terms <= passage.terms and (is_enough or may_shorten)):
            return None
        said = wording(passage.text, self._language)
        found = min(self._mentions(said), key=lambda mention: _ORDER.index(mention.match), default=None)
        return found or (next(self._surnames(said), None) if may_shorten else None)

    def find_variant(self, passage: SourcePassage) -> Mention | None:
        """A match with an acronym, an abbreviation, or other accents or hyphens: "U.S." for "United States"."""
        if not (found := self._variants.search(unaccented(passage.text))):
            return None
        keys = {word.key for word in wording(passage.text, self._language)}
        agrees = all(word.key in keys for word in self.words if word.kind is WordKind.NUMBER)
        return Mention(*found.span(), MatchKind.VARIANT) if agrees else None

    @cached_property
    def _variants(self) -> re.Pattern[str]:
        return variant_pattern([self._nugget[start:end] for start, end in spans(self._nugget)])

    def _is_glue(self, word: Word) -> bool:
        is_small = len(word.written) <= LONGEST_GLUE and word.written in stop_words(self._language)
        return is_small and word.kind is WordKind.FUNCTION

    def _is_own(self, word: Word) -> bool:
        return word.key in self._counts and self._names.get(word.key) in (None, word.written.removesuffix("s"))

    def _mentions(self, said: Wording) -> Iterator[Mention]:
        own = [word.written for word in self.words]
        for first, word in enumerate(said):
            if word.written == own[0] and [each.written for each in said[first : first + len(own)]] == own:
                yield Mention(word.start, said[first + len(own) - 1].end, MatchKind.VERBATIM)
            elif self._is_own(word):
                loose = self._loose_mention(list(filter(self._is_own, said[first : first + self._widest])))
                yield from (mention for mention in loose if not self._is_altered(mention, said))

    def _is_altered(self, mention: Mention, said: Wording) -> bool:
        """Whether a loose match says something else.

        "John Dobbertin" is not "Walther A. Dobbertin", and "3 of 40 ships" is not "3 ships".
        """
        others = [word for word in said if word.key not in self._counts]
        if mention.match is MatchKind.PARTIAL and self._is_name:
            return any(word.kind is WordKind.NAME and mention.start - 1 <= word.end <= mention.end for word in others)
        inside = (word for word in others if mention.start < word.start < mention.end)
        return any(map(_is_count, self._needed)) and any(map(_is_count, inside))

    def _loose_mention(self, found: Sequence[Word]) -> Iterator[Mention]:
        """The match, if any, that `found` makes. Those are the nugget's words within one stretch of a passage."""
        had, start, end = Counter[str](), found[0].start, found[0].end
        for word in found:
            if had[word.key] < self._counts[word.key]:
                had[word.key] += 1
                end = word.end
        if had == self._counts:
            is_same = {word.written for word in found}.issuperset(word.written for word in self._needed)
            yield Mention(start, end, MatchKind.REORDERED if is_same else MatchKind.INFLECTED)
        elif had >= self._core and had.total() >= PARTIAL_SHARE * self._counts.total():
            yield Mention(start, end, MatchKind.PARTIAL)

    def _surnames(self, said: Wording) -> Iterator[Mention]:
        """Where the name's last word stands alone. Next to another capitalised word, it is part of another name."""
        for place, word in enumerate(said):
            beside = (*said[max(0, place - 1) : place], *said[place + 1 : place + 2])
            is_alone = not any(other.kind is WordKind.NAME and _touch(word, other) for other in beside)
            if word.kind is WordKind.NAME and word.written == self._needed[-1].written and is_alone:
                yield Mention(word.start, word.end, MatchKind.PARTIAL)


def _touch(one: Word, other: Word) -> bool:
    return one.end + 1 == other.start or other.end + 1 == one.start


def _is_count(word: Word) -> bool:
    return word.kind is WordKind.NUMBER and not word.is_year


def _core(words: Sequence[Word]) -> Iterator[Word]:
    """What even a partial match must have: the last word, each figure with what it counts, and each negation."""
    for place, word in enumerate(words):
        is_counted = place > 0 and _is_count(words[place - 1])
        if place == len(words) - 1 or word.is_figure or is_counted or word.kind is WordKind.NEGATION:
            yield word


def _has_one_stem(word: Word) -> bool:
    """Whether a passage with the word must have its stem. Not so for "3" ("three"), "Sept." or "not" ("never")."""
    return word.key == word.written if word.is_year else not word.is_figure and word.kind is not WordKind.NEGATION
