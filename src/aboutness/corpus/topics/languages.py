"""A summary's language, as the user writes it or as the text shows it."""

import re

from aboutness.errors import AboutnessError
from aboutness.sources.formats.hmds import LANGUAGE_FOLDERS

_CODES = {name: code for code, name in LANGUAGE_FOLDERS.items()}
# English comes first, to win ties.
_LIKELY = (*LANGUAGE_FOLDERS, "it", "pt", "nl")
_SAMPLE_LENGTH = 1000


def language_code(written: str) -> str:
    """`en` for "en", "EN", "en-GB" and "English"."""
    name = written.strip().lower()
    if found := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9-]+)?", _CODES.get(name, name)):
        return found[1]
    raise AboutnessError(f"{written[:40]!r} is not a language code, such as en or de")


def wiki_language(written: str) -> str:
    """Empty for a wiki whose language has no code."""
    try:
        return language_code(written.replace("simple", "en"))
    except AboutnessError:
        return ""


def detect(summary: str) -> str:
    """A sentence or two is too little for the detector, so their function words give it a first guess."""
    from aboutness.language.identify import identify
    from aboutness.language.stopwords import stop_words
    from aboutness.language.words import words

    said = words(summary[:_SAMPLE_LENGTH])
    counts = {language: sum(word in stop_words(language) for word in said) for language in _LIKELY}
    guess = max(counts, key=counts.__getitem__)
    return identify(summary, guess if counts[guess] or summary.isascii() else None) or guess
