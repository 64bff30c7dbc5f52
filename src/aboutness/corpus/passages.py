"""Cuts a text into sentences, and those into passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aboutness.corpus.terms import terms

LONGEST_PASSAGE = 600

_TITLES = "[A-Z] Mr Mrs Ms Mme Dr St Mt Sen Gen Col Lt Capt Prof Rev Gov Rep v vs"
_BEFORE_NUMBERS = "Jan Feb Mar Apr Aug Sep Sept Oct Nov Dec No Nos Nr Fig Figs [Vv]ol p pp c ca al"
_AFTER_TITLE, _BEFORE_NUMBER = (
    "|".join(rf"(?<=\b{word}\.)" for word in each.split()) for each in (_TITLES, _BEFORE_NUMBERS)
)
# German writes an ordinal with a full stop, as in "am 3. Oktober" and "im 19. Jahrhundert".
_AFTER_ORDINAL = "|".join(
    rf"(?<=\b{before} \d{{{digits}}}\.)"
    for before in ("(?:[AaIi]m|[Aa]b)", "(?:[VvZz]um|[Vv]om|[Zz]ur|[Dd]e[mnrs]|[Dd]ie|[Dd]as|bis)", "[Ss]eit")
    for digits in (1, 2, 3)
)
# Looking back from each mark is ten times as fast as trying each word, so these patterns all start at one.
_ABBREVIATION = re.compile(
    rf"\.(?= )(?:{_AFTER_TITLE}|(?= [(\[]?\d)(?:{_BEFORE_NUMBER})|(?<=\d\.)(?:{_AFTER_ORDINAL}))"
)
# As in "Yahoo! is".
_INNER_MARK = re.compile(r"[!?](?<=\w.)(?=[\"”]? [a-z])")
# As in "(Smith et al. 2003, p. 4)".
_REFERENCE = re.compile(r"\([^()\n]{1,150}\d[a-z]?\)|\[[^\[\]\n]{1,40}\d\]")
_MARK = r"\[[^\[\]\n]{1,30}\](?::\s?\d[\d,–-]*+)?| \[\^?\d[\d,– -]{0,20}\]|【[^【】\n]{1,30}】|[⁰¹²³⁴-⁹]"
# After a sentence's end, as in "1967.[1][2]", "said.”[citation needed]" or, for a superscript, "shown.12,13".
_FOOTNOTE_MARKS = re.compile(
    rf"""[.!?。！？](?:["”’»)]{{0,2}}(?:{_MARK})++|(?<=[a-z]{{3}}\.)\d{{1,3}}(?:[,–]\d{{1,3}})*+(?= [A-Z]))"""
)


@dataclass(frozen=True, slots=True)
class SourcePassage:
    """A sentence, or a part of a very long one. `start` is its place in the page's text."""

    text: str
    start: int
    terms: frozenset[str]


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its place. ICU's rules serve every script, and are a thousand times as fast as a parser."""
    from icu4py.breakers import SentenceBreaker

    start = 0
    for piece in SentenceBreaker(_disguised(text), "und"):
        if sentence := text[start : start + len(piece)].strip():
            yield text.index(sentence, start), sentence
        start += len(piece)


def places_of(parts: Iterable[str], text: str) -> Iterator[int]:
    """Where each of a text's sentences starts, given them in order."""
    end = 0
    for part in parts:
        yield (start := max(end, text.find(part, end)))
        end = start + len(part)


def _disguised(text: str) -> str:
    """The text with commas for the stops that end no sentence, as in "Dr. Who". Its length stays the same.

    Footnote marks become closing brackets, which ICU keeps with the sentence before them.
    """
    text = _FOOTNOTE_MARKS.sub(lambda marks: marks[0][0].ljust(len(marks[0]), ")"), text)
    text = _INNER_MARK.sub(",", text)
    for pattern in (_REFERENCE, _ABBREVIATION):
        text = pattern.sub(lambda found: found[0].replace(".", ","), text)
    return text


def passages(text: str, language: str | None) -> list[SourcePassage]:
    return [
        SourcePassage(part, start + offset, frozenset(terms(part, language)))
        for start, sentence in sentences(text)
        for offset, part in _parts(sentence)
    ]


def _parts(sentence: str) -> Iterator[tuple[int, str]]:
    start = 0
    while len(sentence) - start > LONGEST_PASSAGE:
        space = sentence.rfind(" ", start + 1, start + LONGEST_PASSAGE)
        end = space if space > 0 else start + LONGEST_PASSAGE
        yield start, sentence[start:end]
        start = end + (space > 0)
    yield start, sentence[start:]
