"""Dictionary forms of words, from simplemma. A word that it does not know is kept (section 5.2.1 of the thesis)."""

from collections.abc import Callable
from functools import cache, partial

from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy, LemmatizationStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from aboutness.language.words import fold

LONGEST_WORD = 64

_DICTIONARY = DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)
_HYBRID = DefaultStrategy(low_memory=True)
_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs"}


def look_up(word: str, language: str, strategy: LemmatizationStrategy = _DICTIONARY) -> str | None:
    """The lemma of a folded word as the dictionary spells it, or None."""
    code = _SIMPLEMMA_CODES.get(language, language)
    if code not in SUPPORTED_LANGUAGES or len(word) > LONGEST_WORD or not word.isalpha():
        return None
    # Folding loses two letters that the dictionaries keep.
    if code == "de" and "ss" in word and (lemma := _DICTIONARY.get_lemma(word.replace("ss", "ß"), code)):
        return lemma
    return strategy.get_lemma(f"{word[:-1]}ς" if word.endswith("σ") else word, code)


@cache
def lemmatiser(language: str | None, *, hybrid: bool) -> Callable[[str], str]:
    """A hybrid one also strips endings and prefixes from forms that the dictionary does not list."""
    return partial(_lemma, language or "", _HYBRID if hybrid else _DICTIONARY)


def _lemma(language: str, strategy: LemmatizationStrategy, word: str) -> str:
    return fold(look_up(word, language, strategy) or word)
