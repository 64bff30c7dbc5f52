"""The stretches of a page that might serve as its title."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, spans, words as words_of
from aboutness.titles.rules.placeholders import blandness
from aboutness.titles.site.context import PageContext

LONGEST = 220
LINES_ABOVE = 8
LINES_BELOW = 4
LONGEST_PHRASE = 4
# A line more than about 1,500 characters from the start of the main text is no headline.
NEAR = 0.3

# An opening sentence that defines its subject: "The damson (Prunus insititia) is a plum..."
_DEFINED = re.compile(
    r"(?:The |L[ea] |Les |L['’]|D(?:er|ie|as) |El )?(.{3,70}?)"
    r"(?:\s\(|,\s|\s(?:is|was|are|were|est|sont|était|ist|sind|war|es|son|fue|—)\s|[是は])"
)


class Origin(IntEnum):
    TOP_HEADING = 0
    SUBHEADING = 1
    LINE_ABOVE = 2
    OPENING_LINE = 3
    LINK = 4
    CLOSEST_LINE = 5
    MENDED_TITLE = 6
    DEFINED_SUBJECT = 7
    KEY_PHRASE = 8


class Candidate(NamedTuple):
    text: str
    origin: Origin
    place: int
    """Among those of its origin."""


def candidates(context: PageContext) -> list[Candidate]:
    page = context.page
    opening = page.opening.splitlines()
    own = [
        heading for heading in page.headings if context.site.headings[heading.text] <= max(context.site.pages / 2, 2)
    ]
    tops = [heading for heading in own if heading.level == 1]
    # Where every page has the same top heading, the next one is the page's own.
    if not tops and any(heading.level == 1 for heading in page.headings):
        tops = own[:1]
    # The first line above and the last below may be cut short.
    texts = {
        Origin.TOP_HEADING: [heading.text for heading in tops],
        Origin.SUBHEADING: [heading.text for heading in own if heading not in tops],
        Origin.LINE_ABOVE: page.before.splitlines()[:0:-1][:LINES_ABOVE],
        Origin.OPENING_LINE: opening[:-1][:LINES_BELOW],
        Origin.LINK: list(context.inbound),
        Origin.CLOSEST_LINE: [line.text for line in page.evidence.headlines if not line.level and line.nearness > NEAR]
        if page.evidence
        else [],
        Origin.MENDED_TITLE: list(_mended(context)),
        Origin.DEFINED_SUBJECT: [found[1] for line in opening if len(line) > 60 and (found := _DEFINED.match(line))],
        Origin.KEY_PHRASE: _key_phrases(context),
    }
    return [
        Candidate(text, origin, place)
        for origin, found in texts.items()
        for place, text in enumerate(" ".join(text.split()) for text in found)
        if 1 < len(text) <= LONGEST
        and blandness(text) is None
        and not _names_site(context, text)
        and "\ufffd" not in text
    ]


def _names_site(context: PageContext, text: str) -> bool:
    folded = fold(text)
    return any(part.pattern == folded and not context.template.covers(part.start) for part in context.page.parts)


def _mended(context: PageContext) -> Iterator[str]:
    """The title with a key word in place of the one word that the page lacks, if the page uses it so."""
    words, stem = context.subject_words, stemmer(context.page.language)
    absent = [number for number, word in enumerate(words) if not word.supported]
    if len(absent) != 1 or any(heading.level == 1 for heading in context.page.headings):
        return
    [place] = absent
    wrong, said = context.written(words[place]), {word.stem for word in words}
    before, after = ({word.stem for word in side} for side in (words[:place][-1:], words[place + 1 :][:1]))
    opening = [stem(word) for word in words_of(context.page.opening) if word not in stop_words(context.page.language)]
    fitting = {second for first, second in pairwise(opening) if first in before}
    fitting |= {first for first, second in pairwise(opening) if second in after}
    for word in context.key_words:
        if stem(word) in fitting - said:
            yield context.template.subject.replace(wrong, word.capitalize() if wrong[0].isupper() else word)


def _key_phrases(context: PageContext) -> list[str]:
    """Runs of content words in the opening that hold key words, the weightiest first."""
    text, stem, ignored = context.page.opening, stemmer(context.page.language), stop_words(context.page.language)
    weights = {stem(word): 1 / (rank + 2) for rank, word in enumerate(context.key_words)}
    numbered, run, last_end = [], 0, 0
    for start, end in list(spans(text))[:-1]:
        word = fold(text[start:end])
        run += word in ignored or text[last_end:start] not in ("", " ", "-")
        last_end = end
        if word not in ignored:
            numbered.append((run, start, end, weights.get(stem(word), 0.0)))
    phrases = {}
    for _, members in groupby(numbered, key=lambda entry: entry[0]):
        _, starts, ends, found = zip(*members, strict=True)
        if 1 < len(found) <= LONGEST_PHRASE and sum(map(bool, found)) > len(found) / 2:
            phrases[text[starts[0]].upper() + text[starts[0] + 1 : ends[-1]]] = sum(found)
    return sorted(phrases, key=phrases.__getitem__, reverse=True)[:3]
