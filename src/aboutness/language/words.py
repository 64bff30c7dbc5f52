"""Cuts text into words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from turbohtml.detect import normalize

# Python's \w leaves out combining marks, which are letters' parts in Indic scripts, Thai, Arabic and Hebrew.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u0eb1-\u0ecd"
_MARKS += "\u102b-\u103e\u17b4-\u17d3"
_WORD = re.compile(f"[\\w{_MARKS}]+")
_OTHER_BREAKS = re.compile(f"[^\\x00-\\x7f\xad\\w{_MARKS}]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_ASCII_BREAKS = bytes(code if chr(code).isalnum() else 32 for code in range(128)) + bytes(range(128, 256))


def fold(text: str) -> str:
    """The form in which text is compared: one letter case, one width, and no soft hyphens."""
    if text.isascii():
        return text.lower()
    # Without its no-break spaces, most text is normal already, which is ten times as quick to find out.
    # On real pages, the standard library's normalize takes four times as long as this one.
    return normalize("NFKC", text.replace("\xa0", " ")).replace("\xad", "").replace("İ", "i").casefold()


def words(text: str) -> list[str]:
    """The folded words of a text. Scripts written without spaces are cut by ICU's dictionaries."""
    if text.isascii():
        return text.encode().translate(_ASCII_BREAKS).decode().lower().split()
    # Translating bytes and splitting is several times as fast as matching each word.
    spaced = fold(_OTHER_BREAKS.sub(" ", text)).encode().translate(_ASCII_BREAKS).decode()
    if is_unspaced(spaced):
        # ICU would also cut the words of other scripts, such as Korean, which `spans` leaves whole.
        runs = ((unspaced, " ".join(run)) for unspaced, run in groupby(spaced.split(), is_unspaced))
        spaced = " ".join(" ".join(_segments(run)) if unspaced else run for unspaced, run in runs)
    return spaced.split()


def is_unspaced(text: str) -> bool:
    """Whether some of the text is in a script that puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word starts and ends in the text as it is written."""
    for run in _WORD.finditer(text.replace("_", " ").replace("\xad", "a")):
        start = run.start()
        for word in _segments(run[0]) if is_unspaced(run[0]) else (run[0],):
            yield start, start + len(word)
            start += len(word)


def _segments(text: str) -> Iterable[str]:
    """Its words and the spaces between them."""
    from icu4py.breakers import WordBreaker

    return WordBreaker(text, "und")
