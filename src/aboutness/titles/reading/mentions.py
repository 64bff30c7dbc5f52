"""How a page mentions one word of its title."""

from collections.abc import Sequence
from itertools import filterfalse, islice
from math import log1p

from msgspec import Struct

from aboutness.language.concepts import Relation, supporters
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, is_unspaced
from aboutness.titles.reading.body import Body, earliness

PREFIX_LENGTH = 5
ACRONYM_LENGTHS, CLIPPED_LENGTHS = range(2, 7), range(3, 5)
# Among more words than this, any few letters are some words' initials.
INITIALS_SEARCHED = 100
SMALLEST_SUPPORT = 0.05
COMMONPLACE_IMPORTANCE = 0.2


class TitleWord(Struct, frozen=True, order=True):
    start: int
    end: int
    stem: str
    part: int
    importance: float
    supported: bool
    """By the main text or a headline."""
    shown: bool
    """Anywhere on the page, if only in a menu."""


class Mentions(Struct, frozen=True):
    counted: float
    earliness: float
    in_main: float
    in_visible: float
    in_part: float
    """How much of the word occurs: its beginning or end, or for Chinese and Japanese its characters."""
    synonym: float
    related: float
    """Narrower terms, derived words, and the places or members of what the word names."""

    @property
    def supported(self) -> bool:
        return self.counted > 0 or self.in_main > 0 or self.synonym > SMALLEST_SUPPORT


def root_of(form: str, stem: str) -> str:
    """What to search a text for. Stemmers drop accents and change endings, so a stem may never be written."""
    return stem if form.startswith(stem) else form[: max(len(stem) - 1, PREFIX_LENGTH - 1)]


def mentions(body: Body, form: str, stem: str, root: str) -> Mentions:
    count, unspaced = body.counts.get(stem, 0), is_unspaced(form)
    # Searching inside words finds compounds and model numbers, but "art" must not be found in "start".
    if len(root) > 3 or unspaced or not root.isalpha():
        main = body.main.count(root)
        visible = main if body.visible is body.main else body.visible.count(root)
    elif count:
        main = visible = count
    else:
        main, visible = _stands_alone(form, body.main), _stands_alone(form, body.visible)
    part, synonym, related = 1.0, 0.0, 0.0
    if not (count or main):
        pieces = form if unspaced else (form[:PREFIX_LENGTH], form[-PREFIX_LENGTH - 1 :])
        part = sum(piece in body.main for piece in pieces) / len(pieces)
        if body.importance(stem) > COMMONPLACE_IMPORTANCE:
            synonym, related = _by_meaning(body, form)
    place = body.sequence.find(f" {stem} ") if count else body.main.find(root) if main else -1
    return Mentions(log1p(count) / 3, earliness(place), log1p(main) / 3, log1p(visible) / 3, part, synonym, related)


def abbreviated(body: Body, written: Sequence[str], found: Sequence[Mentions]) -> list[bool]:
    """For each absent word of a title, whether the page has its long form or its short one.

    "NLP" stands for "natural language processing" and the other way round, and "docs" for "documents".
    """
    absent = [not said.supported for said in found]
    if not any(absent):
        return absent
    ignored = stop_words(body.language)
    short = [is_absent and _is_short_form(word, body) for word, is_absent in zip(written, absent, strict=True)]
    own = [(number, form[:1]) for number, form in enumerate(map(fold, written)) if form not in ignored]
    initials = "".join([letter or " " for _, letter in own])
    for size in ACRONYM_LENGTHS:
        for start in range(len(own) - size + 1):
            if body.stem(acronym := initials[start : start + size]) in body.counts and acronym.upper() in body.counted:
                for number, _ in own[start : start + size]:
                    short[number] |= absent[number]
    return short


def _is_short_form(word: str, body: Body) -> bool:
    if word.isupper() and len(word) in ACRONYM_LENGTHS and word.isalpha():
        telling = filterfalse(stop_words(body.language).__contains__, body.words)
        return fold(word) in "".join([one[0] for one in islice(telling, INITIALS_SEARCHED)])
    clipped = fold(word).removesuffix("s")
    return len(clipped) in CLIPPED_LENGTHS and any(term.startswith(clipped) for term in body.key_terms)


def _stands_alone(word: str, text: str) -> int:
    """1 if a short word occurs whole among its first few hundred matches."""
    place = text.find(word)
    for _ in range(300):
        if place < 0:
            break
        if not text[place - 1 : place].isalpha() and not text[place + len(word) : place + len(word) + 1].isalpha():
            return 1
        place = text.find(word, place + 1)
    return 0


def _by_meaning(body: Body, form: str) -> tuple[float, float]:
    synonym = related = 0.0
    for word, (relation, weight) in supporters(form, body.language).items():
        if body.stem(word) in body.counts:
            if relation is Relation.SYNONYM:
                synonym = max(synonym, weight)
            else:
                related = min(related + weight, 1.5)
    return synonym, related
