"""Text as the corpus builder compares it: stems and their weights."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from aboutness.language.lexicon import UNKNOWN_ZIPF, lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words

CACHED_WORDS = 2**16
# Words more frequent than this, on the Zipf scale, say nothing of a subject.
EMPTY_ZIPF = 6.3
# A number's weight, by its count of digits. A year says as much as an uncommon word, and a single digit says little.
NUMBER_WEIGHTS = (0.0, 0.5, 1.2, 2.5)


def terms(text: str, language: str | None) -> list[str]:
    """The stems of all the words, in order."""
    return list(map(stemmer(language), words(text)))


@cache
def weigher(language: str | None) -> Callable[[str], float]:
    """A function that weighs a stem by its rarity in the language, so that no score depends on the other pages."""
    table, empty = lexicon(language), set(map(stemmer(language), stop_words(language)))

    @lru_cache(CACHED_WORDS)
    def weight(term: str) -> float:
        if term.isdigit():
            return NUMBER_WEIGHTS[min(len(term), len(NUMBER_WEIGHTS) - 1)]
        return 0.0 if term in empty else max(0.0, EMPTY_ZIPF - max(table.zipf(term), UNKNOWN_ZIPF))

    return weight


def ngrams(sequence: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(sequence[start:] for start in range(length)), strict=False)


def hashed_runs(sequence: Sequence[str], length: int) -> set[int]:
    """The hash of each run of `length` words. Hashes differ between processes, so compare them only within one."""
    return set(map(hash, ngrams(sequence, length)))
