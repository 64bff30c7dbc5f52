"""Whether a page is about some characters of its title. "null" is fair in the title of a page about null.

Generators copy a title into the heading, so it is the text below the heading that has to bear it out.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold
from aboutness.page.content import without_permalink
from aboutness.page.lines import size
from aboutness.titles.reading.evidence import WordUse
from aboutness.titles.reading.location import spelt
from aboutness.titles.site.context import PageContext

LEADING_TERMS = 2
# A line with less than this around the words is a caption or a trail of links, which copies the title too.
SENTENCE_EXCESS = 20
SEPARATORS = "-–—―−·•»›~/\\:|｜│："
_EDGES = f"{SEPARATORS} "


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some characters of a page's title."""

    context: PageContext
    start: int
    end: int
    text: str

    @property
    def in_subject(self) -> bool:
        return self.context.template.covers(self.start)

    @property
    def is_subject(self) -> bool:
        """Nothing else in the title is the page's own."""
        return self.text == (self.context.template.subject or self.context.title).strip(_EDGES)

    @property
    def is_headed(self) -> bool:
        """A heading has it, punctuation included."""
        return any(fold(self.text) in fold(heading.text) for heading in self.context.page.headings)

    @property
    def is_quoted(self) -> bool:
        """The opening text has it, punctuation included, and not just as a copy of the title."""
        page = self.context.page
        copies = {self.context.title, self.context.template.subject, *(heading.text for heading in page.headings)}
        lines = (
            line
            for line in page.opening.splitlines()
            if copies.isdisjoint((line, without_permalink(line), line.rstrip("#")))
        )
        return any(fold(self.text) in fold(line) for line in lines if size(line) >= size(self.text) + SENTENCE_EXCESS)

    @property
    def is_addressed(self) -> bool:
        """The page's address names it."""
        return spelt(self.text).replace(" ", "") in self.context.page.location.name.replace(" ", "")

    @property
    def is_used(self) -> bool:
        """The text below the heading has each of its words."""
        return self._all(lambda use: use.mentions.in_main or use.mentions.counted)

    @property
    def is_shown(self) -> bool:
        """The page has each of its words, if only in a menu."""
        return self._all(lambda use: use.mentions.in_visible or use.mentions.counted)

    @property
    def is_phrase(self) -> bool:
        """The text below the heading has its words side by side."""
        return self.is_quoted or (self.is_used and (len(self._words()) < 2 or self._all(lambda use: use.paired)))

    @property
    def is_topic(self) -> bool:
        """The headline has its words, or they are the text's first key terms."""
        if not (evidence := self.context.page.evidence) or not self.context.headlines:
            return self.is_headed or self._all(lambda use: use.key_term)
        topics = {*self.context.headlines[0].stems, *evidence.terms[:LEADING_TERMS]}
        return all(evidence.words[number].stem in topics for number in self._words())

    def _words(self) -> list[int]:
        """Their numbers among the title's words. Any text has those such as "the", so they count only alone."""
        page = self.context.page
        found = enumerate(page.evidence.words if page.evidence else ())
        inside = {number: self.context.written(word) for number, word in found if self.start <= word.start < self.end}
        ignored = stop_words(page.language)
        return [number for number, text in inside.items() if fold(text) not in ignored] or list(inside)

    def _all(self, test: Callable[[WordUse], float]) -> bool:
        evidence = self.context.page.evidence
        return evidence is not None and all(test(evidence.word_uses[number]) for number in self._words())


class Leftover(NamedTuple):
    """What does not belong in a title."""

    stretch: Stretch
    message: str
    is_grave: bool = True
    """Any owner would mend it. Otherwise it is only untidy."""
    mended: str = ""
    """What should stand in its place."""


def stretch(context: PageContext, start: int, end: int) -> Stretch:
    return Stretch(context, start, end, context.title[start:end])


def trimmed(context: PageContext, start: int, end: int) -> Stretch:
    """Without the separators at its ends."""
    text = context.title[start:end]
    start += len(text) - len(text.lstrip(_EDGES))
    return stretch(context, start, start + len(text.strip(_EDGES)))


def parts_of(context: PageContext) -> Iterator[Stretch]:
    return (trimmed(context, part.start, part.end) for part in context.page.parts)


def subject_of(context: PageContext) -> Stretch:
    """The whole title, where all of it is the site's."""
    prefix, subject, _ = context.template
    return trimmed(context, len(prefix), len(prefix) + len(subject or context.title))
