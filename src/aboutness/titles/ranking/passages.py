"""A page as a bag of words: all that the rankers need of it, whatever the semantic steps."""

from collections import Counter
from typing import NamedTuple

from aboutness.language.words import words
from aboutness.page import Page
from aboutness.titles.digest import LONGEST_TITLE
from aboutness.titles.identity import address_of

# About ten thousand words. It bounds the time that a page takes, and its room in a profile.
LONGEST_TEXT = 60_000
# Marks a German verb that was put together from its two halves. No word of a text holds this sign.
REJOINED = "+"


class Passage(NamedTuple):
    address: str
    language: str | None
    title: str
    words: str
    """The distinct words of the main text, parted by spaces: far smaller than a tuple of them."""
    counts: tuple[int, ...]

    def bag(self) -> Counter[str]:
        return Counter(dict(zip(self.words.split(), self.counts, strict=True)))


def read_passage(page: Page) -> Passage:
    bag = count_words(page.text[:LONGEST_TEXT], page.language)
    title = (page.title or "")[:LONGEST_TITLE]
    return Passage(address_of(page), page.language, title, " ".join(bag), tuple(bag.values()))


def count_words(text: str, language: str | None) -> Counter[str]:
    """Folded words, in the order in which they first occur."""
    bag = Counter(words(text))
    if language == "de":
        from aboutness.language.german import separable_verbs

        bag.update(REJOINED + verb for verb in separable_verbs(text))
    return bag
