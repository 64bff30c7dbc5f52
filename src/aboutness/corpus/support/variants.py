"""Other ways to write a name: acronyms, abbreviations, and other accents or hyphens."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_BASE_LETTERS = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
_GAP = r"\W{0,3}"


def variant_pattern(written: Sequence[str]) -> re.Pattern[str]:
    """Matches these words, in order, in text that went through `unaccented`."""
    parts = []
    for is_name, group in groupby(_name_parts(written), key=lambda word: word[0].isupper()):
        run = list(group)
        parts.append(_name_pattern(run) if is_name else _GAP.join(map(_word_pattern, run)))
    return re.compile(rf"(?<!\w){_GAP.join(parts)}(?!\w)" if parts else "(?!)")


def _name_parts(written: Sequence[str]) -> Iterator[str]:
    """The words without accents, and with the letters of "U.S." as one."""
    for is_initial, group in groupby(map(unaccented, written), key=lambda word: len(word) == 1 and word.isupper()):
        run = list(group)
        yield from ["".join(run)] if is_initial else run


def _word_pattern(word: str) -> str:
    return "(?i:" + "-?".join(map(re.escape, word)) + ")"


def _name_pattern(name: Sequence[str]) -> str:
    written = [_name_word_pattern(word, is_last=place == len(name)) for place, word in enumerate(name, 1)]
    forms = [_GAP.join(written)]
    # Initials may replace the first words, as in "US Army". A two-word name needs the dots: "U.S.", but not "US".
    for count in range(2, len(name) + 1):
        dot = r"\." if len(name) == 2 else r"\.?"
        forms.append(_GAP.join(["".join(re.escape(word[0]) + dot for word in name[:count]), *written[count:]]))
    return f"(?:{'|'.join(forms)})"


def _name_word_pattern(word: str, *, is_last: bool) -> str:
    letters = list(map(re.escape, word))
    if word.isupper() and word.isalpha() and len(word) > 1:
        spelt_out = r" (?:[a-z]{1,3} ){0,2}".join(f"{letter}[a-z]+" for letter in letters)
        dotted = r"\.?".join(letters)
        return rf"(?:{dotted}\.?|{spelt_out})"
    # A surname may not shrink to its initial, but "September" may end a date as "Sept."
    shortened = [rf"{re.escape(word[:length])}\." for length in range(3 if is_last else 1, min(len(word) - 1, 5))]
    return f"(?:{'|'.join([_word_pattern(word), *shortened])})"


def unaccented(text: str) -> str:
    """The text without accents, at the same length, so that offsets still hold."""
    return text if text.isascii() else text.translate(_BASE_LETTERS)
