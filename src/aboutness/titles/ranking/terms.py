"""Words to terms: one term for all the forms of a word, and none for a stop word."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.titles.method import Method, Reduction, Step, StopWords
from aboutness.titles.reading.word_counts import REJOINED

# What a use of a compound counts for each of its parts.
PART_SHARE = 0.5


class Term(NamedTuple):
    key: str
    """The lemma or stem."""
    word: str
    """A form that people write, which is what is shown and what is looked up in a wordnet."""
    uses: float
    aliases: tuple[str, ...] = ()
    """The keys of the synonyms that this term stands for."""
    senses: Mapping[int, float] = MappingProxyType({})
    """Each concept's share of the word's uses in this page."""
    place: int | None = None
    """How many terms the page uses before this one. None for a term that it only implies."""


class Reducer:
    """Drops stop words, splits compounds and joins word forms. A site's counts depend on these steps alone."""

    def __init__(self, language: str | None, reduction: Reduction, *, german: bool, listed: bool) -> None:
        self.language = language
        self._stop_words = stop_words(language) if listed else frozenset()
        self._german = german
        self.key = lru_cache(maxsize=2**17)(_reduction(language, reduction))

    def parts(self, word: str) -> tuple[str, ...]:
        """The words inside a German compound."""
        if not self._german:
            return ()
        from aboutness.language.german import compound_parts

        return compound_parts(word)

    def words_in(self, word: str, *, split: bool = True) -> tuple[str, ...]:
        """The word, then its parts if it is a compound. Nothing for a stop word."""
        if word.startswith(REJOINED):
            return (word.removeprefix(REJOINED),) if self._german else ()
        if word in self._stop_words:
            return ()
        return (word, *self.parts(word)) if split and self._german else (word,)

    def terms(self, bag: Mapping[str, int], *, split: bool = True) -> list[Term]:
        """The terms of these counted words, in order of first use. Each is shown in its commonest form."""
        uses: dict[str, float] = {}
        for entry, count in bag.items():
            for place, word in enumerate(self.words_in(entry, split=split)):
                uses[word] = uses.get(word, 0) + (count * PART_SHARE if place else count)
        terms: dict[str, Term] = {}
        for word, total in uses.items():
            if known := terms.get(key := self.key(word)):
                shown = word if total > uses[known.word] else known.word
                terms[key] = Term(key, shown, known.uses + total, place=known.place)
            else:
                terms[key] = Term(key, word, total, place=len(terms))
        return list(terms.values())


def zipfs(terms: Sequence[Term], language: str | None) -> NDArray[np.float64]:
    """How common each term's word is in a language, on the Zipf scale."""
    table, stem = lexicon(language), stemmer(language)
    return table.zipfs[table.rows_of([stem(term.word) for term in terms])].astype(float)


def reducer_for(language: str | None, method: Method) -> Reducer:
    german = language == "de" and Step.COMPOUNDS in method.steps
    return _shared_reducer(language, method.reduction, german=german, listed=method.stop_words is StopWords.LIST)


_shared_reducer = cache(Reducer)


def _reduction(language: str | None, reduction: Reduction) -> Callable[[str], str]:
    match reduction:
        case Reduction.NONE:
            return str
        case Reduction.PORTER:
            # Porter's algorithm is for English only, so other languages get Snowball.
            return stemmer("porter" if language == "en" else language)
        case Reduction.SNOWBALL:
            return stemmer(language)
        case Reduction.DICTIONARY | Reduction.HYBRID:
            from aboutness.language.lemmas import lemmatiser

            return lemmatiser(language, hybrid=reduction is Reduction.HYBRID)
