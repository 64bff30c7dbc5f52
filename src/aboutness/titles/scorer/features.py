"""Joins a page's own evidence with what the rest of its site says."""

from itertools import pairwise
from math import log1p
from typing import NamedTuple

import numpy as np

from aboutness.language.stems import stemmer
from aboutness.language.words import words
from aboutness.titles.reading.evidence import Evidence
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.similarity import Rows
from aboutness.titles.site.context import PageContext

_NO_HEADLINE = Headline("", 0, {}, is_link=False, earliness=0, nearness=0)


class Features(NamedTuple):
    """A row for each word of the title, key term and possible headline, and one for the page."""

    words: Rows
    terms: Rows
    lines: Rows
    page: Rows


def features(context: PageContext, evidence: Evidence) -> Features:
    """The page's own share is taken out of its site's counts, so that it is no evidence for itself."""
    title = _Title(context, evidence)
    stem = stemmer(context.page.language)
    labels = [set(map(stem, words(text))) for text in context.inbound]
    linked, terms = set().union(*labels), set(evidence.terms)

    lines = evidence.lines or (_NO_HEADLINE,)
    repeats = [max(context.site.headings.get(line.text, 0) - title.namesakes, 0) for line in lines]
    matches = [title.match(line) for line in lines]
    closest = max(range(len(lines)), key=lambda number: matches[number].likeness)
    # The page's own headline is a top heading that the rest of the site does not repeat, or else its first heading.
    own = [number for number, line in enumerate(lines) if line.level and repeats[number] < 2]
    own = [number for number in own if lines[number].level == 1] or own[:1]
    headline = {stem for number in own for stem in lines[number].stems}

    def usage(term: str) -> tuple[float, ...]:
        titles, bodies = title.uses(term), max(context.site.key_terms.get(term, 0) - (term in terms), 0)
        shares = titles / title.others, bodies / title.others
        return (
            log1p(titles) / 4,
            log1p(bodies) / 4,
            *shares,
            term in linked,
            term in headline,
            term in lines[closest].stems,
        )

    sharing = [context.site.sharing(context.page, part) for part in context.page.parts]
    word_rows = [
        (
            *usage(word.stem),
            title.weights[word.stem] / 4,
            log1p(title.phrase_uses[number]) / 4,
            log1p(sharing[word.part]) / 4,
            sharing[word.part] / title.others,
            context.template.covers(word.start),
        )
        for number, word in enumerate(evidence.words)
    ]
    line_rows = [
        (
            *matches[number],
            line.level == 1,
            line.level == 2,
            line.level > 2,
            number in own,
            number == closest,
            log1p(len(line.stems)) / 3,
            len(terms.intersection(line.stems)) / (len(line.stems) or 1),
            log1p(repeats[number]) / 4,
            line.is_link,
            line.earliness,
            line.nearness,
        )
        for number, line in enumerate(lines)
    ]
    recalls = [title.recall(label) for label in labels]
    precisions = [len(label.intersection(title.weights)) / (len(label) or 1) for label in labels]
    supported = {word.stem for word in evidence.words if word.supported}
    page_row = (
        *evidence.page_row,
        min(log1p(context.site.pages - 1) / 5, 1),
        log1p(len(labels)),
        max(recalls, default=0),
        max(precisions, default=0),
        max((recall * precision for recall, precision in zip(recalls, precisions, strict=True)), default=0),
        title.recall(supported),
        log1p(title.total * (1 - title.recall(supported))) / 2,
        bool(own),
        any(line.level == 1 for line in lines),
        max((matches[number].likeness for number in own), default=0),
        max((matches[number].part_likeness for number in own), default=0),
        *matches[closest][:3],
    )
    return Features(
        np.concatenate((evidence.word_rows, np.array(word_rows, np.float32)), axis=1),
        np.concatenate((evidence.term_rows, np.array(list(map(usage, evidence.terms)), np.float32)), axis=1),
        np.array(line_rows, np.float32),
        np.array(page_row, np.float32),
    )


class _Match(NamedTuple):
    likeness: float
    recall: float
    precision: float
    part_likeness: float
    """With the one part of the title that is most like the line."""
    part_size: float
    unsaid: float
    """The weightiest word of the line that the title lacks."""
    unmatched: float
    """The weightiest word of the title that the line lacks."""


class _Title:
    """A title's words, weighed by how well they tell it from the site's other titles."""

    def __init__(self, context: PageContext, evidence: Evidence) -> None:
        self._site = site = context.site
        self.others, self.namesakes = max(site.pages - 1, 1), site.namesakes(context.page)
        self.weights = dict.fromkeys((word.stem for word in evidence.words), 0.0)
        # A phrase that many titles share is template too, though no separator sets it apart.
        pairs = [f"{first.stem} {second.stem}" for first, second in pairwise(evidence.words)]
        uses = [0, *(max(site.title_stems.get(pair, 0) - self.namesakes, 0) for pair in pairs), 0]
        self.phrase_uses = list(map(max, pairwise(uses)))
        self._parts: list[dict[str, float]] = [{} for _ in context.page.parts]
        for word, shared in zip(evidence.words, self.phrase_uses, strict=True):
            share = 1 if context.template.covers(word.start) else 0.05
            weight = share * self._discounted(word.stem, word.importance) / (1 + log1p(shared) / 2)
            self.weights[word.stem] = max(self.weights[word.stem], weight)
            self._parts[word.part][word.stem] = weight
        self.total = sum(self.weights.values())

    def uses(self, stem: str) -> int:
        return max(self._site.title_stems.get(stem, 0) - self.namesakes * (stem in self.weights), 0)

    def recall(self, stems: set[str]) -> float:
        return sum([weight for stem, weight in self.weights.items() if stem in stems]) / self.total

    def match(self, line: Headline) -> _Match:
        shared = sum([weight for stem, weight in self.weights.items() if stem in line.stems])
        unsaid = [self._discounted(stem, weight) for stem, weight in line.stems.items() if stem not in self.weights]
        size = shared + sum(unsaid)
        part_likeness = part_size = 0.0
        for part in self._parts if shared else ():
            whole = sum(part.values())
            likeness = 2 * sum([weight for stem, weight in part.items() if stem in line.stems]) / (whole + size)
            if likeness > part_likeness:
                part_likeness, part_size = min(likeness, 1), min(whole / self.total, 1)
        return _Match(
            2 * shared / (self.total + size),
            shared / self.total,
            shared / (size or 1),
            part_likeness,
            part_size,
            max(unsaid, default=0) / 4,
            max([weight for stem, weight in self.weights.items() if stem not in line.stems], default=0) / 4,
        )

    def _discounted(self, stem: str, importance: float) -> float:
        return importance / (1 + 6 * self.uses(stem) / (self.others + 3))
