"""What the second stage knows of a title: its words, its page and its site, as numbers that each have a name."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from math import log1p
from typing import NamedTuple

import numpy as np

from aboutness.language.stems import stemmer
from aboutness.language.words import words
from aboutness.titles.reading.evidence import Evidence
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.scorer.model import Features
from aboutness.titles.scorer.quick_features import SHORT_TEXT
from aboutness.titles.scorer.rows import TERM_ROW, WORD_ROW, term_rows, word_rows
from aboutness.titles.scorer.similarity import Rows, Similarity
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role

Named = Iterable[tuple[str, float]]

# What a word of the template weighs beside one of the subject.
TEMPLATE_SHARE = 0.05
# A word with less than this share of the weightiest one's weight tells little.
TELLING_WEIGHT = 0.08
SHORTEST_NAME = 3

_IN_MAIN, _ABBREVIATED = map(WORD_ROW.index, ("in_main", "abbreviated"))
_LEAST = ("counted", "earliness", "in_main", "in_visible", "in_part", "pairs_shown", "part_shown", "near_text")
_LEAST_COLUMNS = list(map(WORD_ROW.index, _LEAST))
_PART = ("in_main", "in_visible", "in_headings", "in_name", "near_text", "near_gist")
_PART_COLUMNS = list(map(WORD_ROW.index, _PART))
_TERM_WEIGHT, _IN_TITLE = map(TERM_ROW.index, ("weight", "in_title"))


def features(context: PageContext, evidence: Evidence) -> Features:
    """The page's own share is taken out of its site's counts, so that it is no evidence for itself."""
    title, similarity = _WeighedTitle(context, evidence), Similarity(context.page, evidence)
    of_words, of_terms = word_rows(context.page, evidence, similarity), term_rows(context.page, evidence, similarity)
    return dict(
        chain(
            _page(context, evidence),
            (("page.gist", similarity.gist), ("page.name_gist", similarity.name_gist)),
            _title_words(context, evidence, title, of_words),
            _parts(context, evidence, of_words),
            _swaps(context, evidence, title, of_words),
            _key_terms(context, evidence, title, of_terms),
            _headlines(context, evidence, title),
            _address(context),
            _links(context, evidence, title),
            _rival(context),
        )
    )


def _page(context: PageContext, evidence: Evidence) -> Named:
    # Exact lengths are left out: with them, the trees learn to know sites and not faults.
    measures = evidence.measures
    yield "page.linked_headings", measures.linked_headings
    yield "page.text_fit", measures.text_fit
    yield from ((f"role.{role}", context.role is role) for role in Role)
    yield "page.is_short", measures.length < SHORT_TEXT
    yield "page.front", context.is_front
    yield "page.index", context.page.location.index_of is not None
    yield "page.customary", context.page.customary
    yield "page.in_company", context.site.pages > 1


def _title_words(context: PageContext, evidence: Evidence, title: "_WeighedTitle", rows: Rows) -> Named:
    weights = np.array([title.weights[word.stem] for word in evidence.words])
    used = (rows[:, _IN_MAIN] > 0) | (rows[:, _ABBREVIATED] > 0)
    supported = np.array([word.supported for word in evidence.words])
    yield "title.has_subject", bool(context.template.subject)
    yield "title.has_template", bool(context.template.prefix or context.template.suffix)
    yield "title.words", len(context.subject_words)
    yield "title.used", weights @ used / weights.sum()
    yield "title.supported", weights @ supported / weights.sum()
    yield "title.unsupported_weight", weights @ ~supported
    yield from _named("words", WORD_ROW, weights @ rows / weights.sum())
    yield from _named("weightiest", WORD_ROW, rows[weights.argmax()])
    telling = weights > TELLING_WEIGHT * weights.max()
    yield from _named("least", _LEAST, rows[telling][:, _LEAST_COLUMNS].min(axis=0))
    yield "title.unsupported_words", (telling & ~supported).sum()
    yield "title.unshown_words", sum(not word.shown for word in context.subject_words)
    # A wrong title shows most in the weightiest word that the page lacks, or that its headline lacks.
    doubts = {"missing": weights * ~supported}
    if closest := title.closest:
        doubts["unheaded"] = weights * [word.stem not in closest.stems for word in evidence.words]
    for name, doubt in doubts.items():
        if telling[place := int((doubt * telling).argmax())] and doubt[place]:
            yield f"{name}.weight", doubt[place]
            yield f"{name}.site_uses", context.site.key_terms.get(evidence.words[place].stem, 0)
            yield from _named(name, WORD_ROW, rows[place])


def _parts(context: PageContext, evidence: Evidence, rows: Rows) -> Named:
    """The title's first, best and worst part. On a lone page, the worst may be only the site's name."""
    owners, rows = np.array([word.part for word in evidence.words]), rows[:, _PART_COLUMNS]
    weights = np.array([word.importance * context.template.covers(word.start) for word in evidence.words])
    parts = [weights * (owners == number) for number in range(len(context.page.parts))]
    if means := [part @ rows / part.sum() for part in parts if part.any()]:
        yield "title.parts", len(means)
        yield from _named("first_part", _PART, means[0])
        yield from _named("best_part", _PART, np.max(means, axis=0))
        yield from _named("worst_part", _PART, np.min(means, axis=0))


def _swaps(context: PageContext, evidence: Evidence, title: "_WeighedTitle", rows: Rows) -> Named:
    """Words that stand where the closest line has another, as in "Tarte aux poires" above "Tarte aux pommes"."""
    if not (line := title.closest):
        return
    ours, theirs = ["", *(word.stem for word in evidence.words), ""], ["", *line.stems, ""]
    unsaid = [place for place, stem in enumerate(theirs) if stem and stem not in title.weights]
    after, before = ({theirs[place + side]: theirs[place] for place in unsaid} for side in (-1, 1))
    swaps = [
        (word.importance + line.stems[other], place, other)
        for place, word in enumerate(evidence.words)
        if word.stem not in line.stems and word in context.subject_words and title.matches[line.text].likeness
        if (other := after.get(ours[place]) or before.get(ours[place + 2]))
    ]
    if swaps:
        _, place, other = max(swaps)
        yield "swap.count", len(swaps)
        yield "swap.both_sides", after.get(ours[place]) == before.get(ours[place + 2])
        yield "swap.other_importance", line.stems[other]
        yield "swap.other_rank", evidence.terms.index(other) if other in evidence.terms else len(evidence.terms)
        yield from _named("swap", WORD_ROW, rows[place])


def _key_terms(context: PageContext, evidence: Evidence, title: "_WeighedTitle", rows: Rows) -> Named:
    """A term that is key to much of the site says little of this page."""
    site = context.site
    elsewhere = np.array([max(site.key_terms.get(term, 0) - 1, 0) for term in evidence.terms])
    weights = rows[:, _TERM_WEIGHT] / (1 + 6 * elsewhere / (title.others + 3)) + 1e-6
    yield from _named("terms", TERM_ROW, weights**2 @ rows / (weights**2).sum())
    yield "terms.best_in_title", (weights * rows[:, _IN_TITLE]).max() / weights.max()
    unsaid = weights * (1 - rows[:, _IN_TITLE])
    yield "unsaid.share", unsaid.max() / weights.max()
    yield from _named("unsaid", TERM_ROW, rows[unsaid.argmax()])


def _headlines(context: PageContext, evidence: Evidence, title: "_WeighedTitle") -> Named:
    matches = title.matches
    if context.headlines:
        first = context.headlines[0]
        yield from _named("headline", _Match._fields, matches[first.text])
        yield from _named("headline", ("level", "nearness", "support"), (first.level, first.nearness, first.support))
        yield "headline.words", len(first.stems)
        yield "headline.in_title", share_spelt(spelt(first.text), spelt(context.title))
        yield "headline.has_subject", share_spelt(spelt(context.template.subject), spelt(first.text))
        yield "headline.before_title", next((n for n, stem in enumerate(first.stems) if stem in title.weights), -1)
        yield (
            "headline.after_title",
            next((n for n, stem in enumerate(reversed(first.stems)) if stem in title.weights), -1),
        )
        yield "headings.likeness", max(matches[line.text].likeness for line in context.headlines)
    if closest := title.closest:
        yield from _named("closest", _Match._fields, matches[closest.text])
        yield "closest.is_heading", closest.level > 0
        yield "closest.plain_likeness", closest.likeness
        yield "closest.is_link", closest.is_link
        yield "closest.nearness", closest.nearness
        yield "closest.repeats", max(context.site.headings.get(closest.text, 0) - title.namesakes, 0)


def _address(context: PageContext) -> Named:
    name = " ".join(word for word in context.page.location.name.replace("index", " ").split() if not word.isdigit())
    yield "name.like_index", context.page.location.name.startswith("index")
    if len(name) >= SHORTEST_NAME and not context.is_front:
        in_title = share_spelt(name, spelt(context.title))
        yield "name.in_title", in_title
        yield "name.in_key_words", share_spelt(name, spelt(" ".join(context.key_words))) - in_title
        if context.headlines:
            yield "name.in_headline", share_spelt(name, spelt(context.headlines[0].text)) - in_title


def _links(context: PageContext, evidence: Evidence, title: "_WeighedTitle") -> Named:
    stem = stemmer(context.page.language)
    if labels := [found for text in context.inbound if (found := set(map(stem, words(text))))]:
        recalls = [title.recall(label) for label in labels]
        precisions = [len(label.intersection(title.weights)) / len(label) for label in labels]
        yield "links.count", len(labels)
        yield "links.unsaid", min(len(label.difference(title.weights)) for label in labels)
        yield (
            "links.key_terms",
            max(len(label.intersection(evidence.terms).difference(title.weights)) for label in labels),
        )
        yield "links.recall", max(recalls)
        yield "links.precision", max(precisions)
        yield "links.likeness", max(recall * precision for recall, precision in zip(recalls, precisions, strict=True))
        if context.headlines:
            headed = (len(label.intersection(context.headlines[0].stems)) / len(label) for label in labels)
            yield "links.in_headline", max(headed) - max(precisions)


def _rival(context: PageContext) -> Named:
    if rival := context.sharing.rival:
        yield from _named("rival", rival._fields[3:], rival[3:])
        yield from _named("rival", rival.fit._fields, rival.fit)
        yield from _named("lead", rival.fit._fields, np.subtract(rival.own_fit, rival.fit))
        yield "lead.total", rival.own_fit.total - rival.fit.total


def _named(group: str, names: tuple[str, ...], values: Iterable[float]) -> Iterator[tuple[str, float]]:
    return zip(_full_names(group, names), values.tolist() if isinstance(values, np.ndarray) else values, strict=True)


@cache
def _full_names(group: str, names: tuple[str, ...]) -> list[str]:
    return [f"{group}.{name}" for name in names]


class _Match(NamedTuple):
    likeness: float
    recall: float
    precision: float
    part_likeness: float
    """With the one part of the title that is most like the line."""
    unsaid: float
    """The weightiest word of the line that the title lacks."""
    unmatched: float
    """The weightiest word of the title that the line lacks."""
    unsaid_words: int
    unmatched_words: int
    unsaid_key_terms: int


class _WeighedTitle:
    """A title's words, weighed by how well they tell it from the site's other titles."""

    def __init__(self, context: PageContext, evidence: Evidence) -> None:
        self._site = site = context.site
        self.others, self.namesakes = max(site.pages - 1, 1), site.namesakes(context.page)
        self.weights = dict.fromkeys((word.stem for word in evidence.words), 0.0)
        # A phrase that many titles share is template too, though no separator sets it apart.
        pairs = [f"{first.stem} {second.stem}" for first, second in pairwise(evidence.words)]
        uses = [0, *(max(site.title_stems.get(pair, 0) - self.namesakes, 0) for pair in pairs), 0]
        self._parts: list[dict[str, float]] = [{} for _ in context.page.parts]
        for word, shared in zip(evidence.words, map(max, pairwise(uses)), strict=True):
            share = 1 if context.template.covers(word.start) else TEMPLATE_SHARE
            weight = share * self._discounted(word.stem, word.importance) / (1 + log1p(shared) / 2)
            self.weights[word.stem] = max(self.weights[word.stem], weight)
            self._parts[word.part][word.stem] = weight
        self.total = sum(self.weights.values())
        self._subject, self._terms = {word.stem for word in context.subject_words}, evidence.terms
        self.matches = {line.text: self._match(line) for line in evidence.headlines}
        self.closest = max(
            evidence.headlines, key=lambda line: (self.matches[line.text].likeness, not line.is_link), default=None
        )

    def recall(self, stems: set[str]) -> float:
        return sum([weight for stem, weight in self.weights.items() if stem in stems]) / self.total

    def _match(self, line: Headline) -> _Match:
        shared = sum([weight for stem, weight in self.weights.items() if stem in line.stems])
        unsaid = [self._discounted(stem, weight) for stem, weight in line.stems.items() if stem not in self.weights]
        size = shared + sum(unsaid)
        parts = (
            2 * sum([weight for stem, weight in part.items() if stem in line.stems]) / (sum(part.values()) + size)
            for part in (self._parts if shared else ())
        )
        return _Match(
            2 * shared / (self.total + size),
            shared / self.total,
            shared / (size or 1),
            min(max(parts, default=0), 1),
            max(unsaid, default=0),
            max([weight for stem, weight in self.weights.items() if stem not in line.stems], default=0),
            len(unsaid),
            len(self._subject.difference(line.stems)),
            sum([term in line.stems and term not in self.weights for term in self._terms]),
        )

    def _discounted(self, stem: str, importance: float) -> float:
        uses = max(self._site.title_stems.get(stem, 0) - self.namesakes * (stem in self.weights), 0)
        return importance / (1 + 6 * uses / (self.others + 3))
