"""How a page mentions one word of its title."""

from math import log1p
from typing import NamedTuple

from aboutness.language.concepts import Relation, supporters
from aboutness.language.words import is_unspaced
from aboutness.titles.reading.body import Body, earliness

PREFIX_LENGTH = 5
SMALLEST_SUPPORT = 0.05
COMMONPLACE_IMPORTANCE = 0.2


class TitleWord(NamedTuple):
    start: int
    end: int
    stem: str
    part: int
    importance: float
    supported: bool
    """By the main text or a headline."""
    shown: bool
    """Anywhere on the page, if only in a menu."""


class Mentions(NamedTuple):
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


def mentions(body: Body, form: str, stem: str) -> Mentions:
    count, unspaced = body.counts[stem], is_unspaced(form)
    root = root_of(form, stem)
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
