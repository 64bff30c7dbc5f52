"""A page as a bag of words: all that the rankers need of it, whatever the semantic steps."""

from collections import Counter
from typing import NamedTuple

from aboutness.language.words import words
from aboutness.page import Page
from aboutness.titles.reading.location import address_of
from aboutness.titles.reading.parts import LONGEST_TITLE

# About ten thousand words. It bounds the time that a page takes, and its room in a profile.
LONGEST_TEXT = 60_000
# Marks a German verb that was put together from its two halves. No word of a text holds this sign.
REJOINED = "+"


class PageWords(NamedTuple):
    address: str
    language: str | None
    title: str
    words: str
    counts: str
    """The main text's distinct words and their counts, separated by spaces: far smaller than tuples of them."""
    elsewhere: tuple[str, ...] = ()
    """Words of the title that the page shows only outside its main text. A profile does not keep them."""

    @classmethod
    def of(cls, address: str, language: str | None, title: str, text: str) -> "PageWords":
        bag = count_words(text, language)
        return cls(address, language, title, " ".join(bag), " ".join(map(str, bag.values())))

    def bag(self) -> Counter[str]:
        return Counter(dict(zip(self.words.split(), map(int, self.counts.split()), strict=True)))


def read_words(page: Page) -> PageWords:
    text, title = page.text[:LONGEST_TEXT], (page.title or "")[:LONGEST_TITLE]
    # The headline often stands outside the block that holds the main text.
    headline = next((heading.text for heading in page.headings if heading.level == 1), "")
    counted = PageWords.of(address_of(page), page.language, title, text if headline in text else f"{headline}\n{text}")
    absent = set(words(title)).difference(counted.words.split())
    elsewhere = sorted(absent and absent.intersection(words(page.visible_text[:LONGEST_TEXT])))
    return counted._replace(elsewhere=tuple(elsewhere))


def count_words(text: str, language: str | None) -> Counter[str]:
    """Folded words, in the order in which they first occur."""
    bag = Counter(words(text))
    if language == "de":
        from aboutness.language.german import separable_verbs

        bag.update(REJOINED + verb for verb in separable_verbs(text))
    return bag
