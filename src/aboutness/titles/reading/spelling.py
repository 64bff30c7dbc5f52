"""Finds the words of a title that may be misspelt, and how the page spells them.

This is the cheap half of the work, done while the text is at hand. The rule decides, once it knows the site.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise

from msgspec import Struct

from aboutness.language.spelling import RARE, is_slip, language_of, zipf
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words
from aboutness.titles.reading.body import Body
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.mentions import TitleWord
from aboutness.titles.reading.parts import Part

# Nearly any three letters are one slip from some word.
LENGTHS = range(4, 41)
# A line this much longer than the title's longest part is a sentence, and no copy of the title in a heading or a menu.
SENTENCE_MARGIN = 25
# A word that the page writes in this many sentences is meant.
ENOUGH_SENTENCES = 3
MOST_PLACES = 100
MOST_RIVALS = 8


class NearWord(Struct, frozen=True):
    """A word that is one slip from a word of the title."""

    word: str
    uses: int
    in_place: bool
    """It stands beside the same word as in the title, or alone where the title's word does."""


class Misspelling(Struct, frozen=True):
    """A word of the title that may be misspelt: it is rare, or the page has a word that is one slip from it."""

    word: TitleWord
    uses: int
    """Anywhere on the page."""
    sentences: int
    rivals: tuple[NearWord, ...]


class Wording:
    """Some texts, to be searched for rivals: words that are one slip from a word of the title."""

    def __init__(self, lines: Iterable[str], prose: Sequence[str] = ()) -> None:
        self._lines, self._prose = [words(line) for line in lines], prose
        self._in_lines = set[str]().union(*self._lines)
        self._vocabulary = self._in_lines.union(prose)

    @cached_property
    def _text(self) -> str:
        return " | ".join(["", *map(" ".join, (*self._lines, self._prose)), ""])

    def rivals(self, title: str, title_words: Sequence[TitleWord], word: TitleWord) -> Iterator[tuple[str, bool]]:
        """Each comes with whether it stands in the word's place."""
        form = fold(title[word.start : word.end])
        first, rest = form[0], form[1:]
        alike = {one for one in self._vocabulary if one[0] == first and -2 < len(one) - len(form) < 2}
        # A slip is rare in the first letter, so only the lines are searched for that.
        alike.update([one for one in self._in_lines if one.endswith(rest[1:]) and one[0] != first])
        found = sorted([one for one in alike if is_slip(form, one)])
        for rival in filter(str.isalpha, found[:MOST_RIVALS]):
            mended = [rival if one is word else fold(title[one.start : one.end]) for one in title_words]
            phrases = [" ".join(pair) for pair in pairwise(mended) if rival in pair]
            if sum(one.part == word.part for one in title_words) == 1:
                phrases.append(f"| {rival} |")
            yield rival, any(f" {phrase} " in self._text for phrase in phrases)


def misspellings(
    body: Body,
    title: str,
    parts: Sequence[Part],
    title_words: Sequence[TitleWord],
    headlines: Sequence[Headline],
    name: str,
) -> tuple[Misspelling, ...]:
    """`name` is the page's name in its address."""
    found, wording, ignored = [], None, stop_words(body.language)
    longest = max(part.end - part.start for part in parts)
    for word in title_words:
        form = fold(title[word.start : word.end])
        # Scripts without capitals write few vowels or no spaces, so a word is often one letter from another.
        if len(form) not in LENGTHS or not form.isalpha() or not form.islower():
            continue
        if form in ignored or parts[word.part].names_site:
            continue
        is_rare = zipf(form, language_of(form, body.language)) < RARE
        # Most words end here: the text below the headline uses them, and often if they are rare.
        if _is_used(form, body.main, 2 * ENOUGH_SENTENCES if is_rare else 1):
            continue
        lines = list(_lines_with(form, body.visible))
        sentences = len({line for line in lines if len(line) > longest + SENTENCE_MARGIN})
        if sentences >= ENOUGH_SENTENCES:
            continue
        wording = wording or Wording([*(line.text for line in headlines), name], body.words)
        rivals = tuple(
            NearWord(rival, len(list(_lines_with(rival, body.visible))) + (rival in name.split()), in_place)
            for rival, in_place in wording.rivals(title, title_words, word)
        )
        if rivals or is_rare:
            found.append(Misspelling(word, len(lines), sentences, rivals))
    return tuple(found)


def _is_used(word: str, text: str, times: int) -> bool:
    return next(islice(_lines_with(word, text), times - 1, None), None) is not None


def _lines_with(word: str, text: str) -> Iterator[str]:
    """The line around each use of the whole word."""
    end = 0
    for _ in range(MOST_PLACES):
        if (start := text.find(word, end)) < 0:
            return
        end = start + len(word)
        if not text[start - 1 : start].isalpha() and not text[end : end + 1].isalpha():
            stop = text.find("\n", end)
            yield text[text.rfind("\n", 0, start) + 1 : stop if stop >= 0 else None]
