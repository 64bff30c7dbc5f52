"""Function words. The usual lists also drop words such as "system" and "help", which can be a page's subject."""

from functools import cache
from pathlib import Path

from aboutness.language.words import fold

_LISTS = Path(__file__).parent / "data" / "stopwords"


@cache
def stop_words(language: str | None) -> frozenset[str]:
    """Articles, pronouns, prepositions, conjunctions and auxiliaries, folded. Empty for a language with no list."""
    path = _LISTS / f"{language}.txt"
    if not (language and language.isalpha() and path.is_file()):
        return frozenset()
    return frozenset(fold(path.read_text(encoding="utf-8")).split())


@cache
def all_stop_words() -> frozenset[str]:
    return frozenset().union(*(stop_words(path.stem) for path in _LISTS.glob("*.txt")))
