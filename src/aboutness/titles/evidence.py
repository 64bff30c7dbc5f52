"""What one page says for and against its title, as numbers for the scorer.

The title's words and the page's key terms each get a row. Nothing here comes from the page's head, since a
stale title usually comes with a stale description.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.language.concepts import Relation, supporters
from aboutness.language.lexicon import UNKNOWN
from aboutness.language.words import fold, is_unspaced, spans
from aboutness.page import Link, Page
from aboutness.titles.body import COMMONPLACE, Body
from aboutness.titles.headline import Headline, closest_line
from aboutness.titles.template import Part

MOST_WORDS = 32
HEADLINE_TERMS = 8
HEADINGS_READ = 20
PREFIX_LENGTH = 5
SMALLEST_SUPPORT = 0.05


class TitleWord(NamedTuple):
    start: int
    end: int
    stem: str
    part: int
    importance: float
    supported: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    words: tuple[TitleWord, ...]
    terms: tuple[str, ...]
    """Stems: the page's key terms, then what its headline says and the title does not."""
    key_words: tuple[str, ...]
    """The key terms as the page writes them."""
    headline: Headline
    word_rows: NDArray[np.float32]
    term_rows: NDArray[np.float32]
    page_row: tuple[float, ...]


class _Places(NamedTuple):
    """The stems in each prominent place."""

    top_heading: frozenset[str]
    first_heading: frozenset[str]
    headings: frozenset[str]
    headline: frozenset[str]
    address: frozenset[str]


def gather(page: Page, body: Body, title: str, parts: Sequence[Part], links: Sequence[Link], slug: str) -> Evidence:
    """`title` must hold a word, and the page some text."""
    placed = [
        (part.start + start, part.start + end, number)
        for number, part in enumerate(parts)
        for start, end in spans(title[part.start : part.end])
    ][:MOST_WORDS]
    forms = [fold(title[start:end]) for start, end, _ in placed]
    stems = list(map(body.stem, forms))
    weights = {stem: body.importance(stem) for stem in stems}

    headings = page.headings[:HEADINGS_READ]
    tops = [fold(heading.text) for heading in headings if heading.level == 1][:3]
    subject = {stem: weights[stem] for stem, (*_, n) in zip(stems, placed, strict=True) if not parts[n].names_site}
    headline = closest_line(body, subject or weights, len(title), tops)
    top_stems = body.stems_of(" ".join(tops))
    places = _Places(
        frozenset(top_stems),
        frozenset(body.stems_of(headings[0].text) if headings else ()),
        frozenset(body.stems_of(" ".join(heading.text for heading in headings))),
        frozenset(headline.stems),
        frozenset(body.stems_of(slug)),
    )
    unsaid = [stem for stem in dict.fromkeys((*headline.stems, *top_stems)) if stem not in weights]
    unsaid.sort(key=body.importance, reverse=True)
    terms = list(dict.fromkeys((*body.key_terms, *unsaid[:HEADLINE_TERMS]))) or body.terms[:1]

    lexicon = body.lexicon
    title_vectors = lexicon.meanings(np.array([lexicon.rows.get(stem, UNKNOWN) for stem in stems]))
    term_vectors = lexicon.meanings(np.array([lexicon.rows.get(stem, UNKNOWN) for stem in terms], np.intp))
    page_vectors = lexicon.meanings(body.rows)
    gist = _unit(body.weights @ page_vectors)
    title_gist = _unit(np.array([subject.get(stem, 0) for stem in stems], np.float32) @ title_vectors)
    likeness = title_vectors @ term_vectors.T

    mentions = [_mentions(body, form, stem) for form, stem in zip(forms, stems, strict=True)]
    pairs = [f" {first} {second} " in body.sequence for first, second in zip(stems, stems[1:], strict=False)]
    part_rows = _part_rows(body, title, parts, placed, [weights[stem] for stem in stems], mentions)
    word_rows = np.array(
        [
            (
                *_spelling(body, title[start:end], stem),
                *mentions[n],
                *[stem in place for place in places],
                *part_rows[part],
                n / len(stems),
                n > 0 and pairs[n - 1],
                n < len(pairs) and pairs[n],
                stem in body.key_terms,
            )
            for n, ((start, end, part), stem) in enumerate(zip(placed, stems, strict=True))
        ],
        np.float32,
    )
    word_meaning = (
        (title_vectors @ page_vectors.T).max(axis=1, initial=0),
        likeness.max(axis=1, initial=0),
        title_vectors @ gist,
        title_vectors.any(axis=1),
    )
    folded_title = " ".join(forms)
    best = max(body.key_terms.values(), default=1)
    term_rows = np.array(
        [
            (
                body.importance(term) / COMMONPLACE,
                log1p(body.counts[term]) / 3,
                _earliness(body.sequence.find(f" {term} ")),
                body.key_terms.get(term, 0) / best,
                term in weights,
                term[:PREFIX_LENGTH] in folded_title,
                term.isalpha(),
                term.capitalize() in page.text[:2000],
                *[term in place for place in places],
            )
            for term in terms
        ],
        np.float32,
    )
    term_meaning = (likeness.max(axis=0), term_vectors @ title_gist, term_vectors @ gist, term_vectors.any(axis=1))
    page_row = (
        log1p(len(page.text)) / 8,
        log1p(len(page.visible_text)) / 8,
        log1p(len(stems)) / 3,
        log1p(len(parts)),
        sum(title[start].isupper() for start, _, _ in placed) / len(stems),
        bool(tops),
        bool(headings),
        bool(places.address),
        is_unspaced(title),
        float(title_gist @ gist),
        _share(body, places.top_heading, weights),
        _share(body, places.first_heading, weights),
        *_headline_row(page, body, headline, tops, links),
    )
    return Evidence(
        words=tuple(
            TitleWord(start, end, stem, part, weights[stem], found.supported)
            for (start, end, part), stem, found in zip(placed, stems, mentions, strict=True)
        ),
        terms=tuple(terms),
        key_words=tuple(map(body.word_for, list(body.key_terms)[:8])),
        headline=headline,
        word_rows=np.column_stack((word_rows, *word_meaning)),
        term_rows=np.column_stack((term_rows, *term_meaning)),
        page_row=page_row,
    )


class _Mentions(NamedTuple):
    counted: float
    earliness: float
    in_main: float
    in_visible: float
    in_part: float
    """How much of the word occurs: its beginning, or for Chinese and Japanese its characters."""
    synonym: float
    related: float

    @property
    def supported(self) -> bool:
        return self.counted > 0 or self.in_visible > 0 or self.synonym > SMALLEST_SUPPORT


def _mentions(body: Body, form: str, stem: str) -> _Mentions:
    # Searching inside words finds compounds and model numbers, but "art" must not be found in "start".
    root = stem if form.startswith(stem) else form[:-1] if len(form) > PREFIX_LENGTH else form
    unspaced = is_unspaced(form)
    count = body.counts[stem]
    if len(root) > 3 or unspaced or not root.isalpha():
        main, visible = body.main.count(root), body.visible.count(root)
    else:
        main = max(count, body.main.count(f" {form} "))
        visible = max(main, sum(body.visible.count(f"{a}{form}{b}") for a in " \n" for b in " \n"))
    synonym = related = 0.0
    if count or main:
        part = 1.0
    else:
        pieces = form if unspaced else (form[:PREFIX_LENGTH], form[-PREFIX_LENGTH - 1 :])
        part = sum(piece in body.main for piece in pieces) / len(pieces)
        for word, (relation, weight) in supporters(form, body.language).items():
            if body.stem(word) in body.counts:
                if relation is Relation.SYNONYM:
                    synonym = max(synonym, weight)
                else:
                    related = min(related + weight, 1.5)
    place = body.sequence.find(f" {stem} ") if count else body.main.find(root) if main else -1
    return _Mentions(log1p(count) / 3, _earliness(place), log1p(main) / 3, log1p(visible) / 3, part, synonym, related)


def _spelling(body: Body, written: str, stem: str) -> tuple[float, ...]:
    return (
        (8 - body.lexicon.zipf(stem)) / 6,
        stem in body.lexicon.rows,
        written.isdigit(),
        written.isalpha(),
        min(len(written), 12) / 12,
        written[0].isupper(),
        written.isupper(),
    )


def _part_rows(
    body: Body,
    title: str,
    parts: Sequence[Part],
    placed: Sequence[tuple[int, int, int]],
    weights: Sequence[float],
    mentions: Sequence[_Mentions],
) -> list[tuple[float, ...]]:
    totals, found = [1e-6] * len(parts), [0.0] * len(parts)
    for (_, _, part), weight, mention in zip(placed, weights, mentions, strict=True):
        totals[part] += weight
        found[part] += weight * (mention.in_main > 0)
    rows = []
    for number, part in enumerate(parts):
        text = fold(title[part.start : part.end])
        rows.append(
            (
                len(text) / len(title),
                number == 0,
                number == len(parts) - 1,
                part.names_site,
                found[number] / totals[number],
                text in body.main,
                text in body.visible,
            )
        )
    return rows


def _headline_row(
    page: Page, body: Body, headline: Headline, tops: Sequence[str], links: Sequence[Link]
) -> tuple[float, ...]:
    text = headline.text or "\0"
    # A line that is a link usually names some other page.
    is_link = any(fold(link.text) == text for link in links if len(link.text) == len(text))
    is_heading = any(fold(heading.text) == text for heading in page.headings[:HEADINGS_READ])
    distance = body.visible.find(text) - body.visible.find(body.main[:80])
    return (
        headline.likeness,
        headline.covered,
        text in tops,
        is_heading,
        is_link,
        _earliness(body.main.find(text)),
        _earliness(abs(distance)) if headline.text else 0,
    )


def _earliness(place: int) -> float:
    """1 at the start of the text, about a half 300 characters in, and 0 for what is absent."""
    return 0.0 if place < 0 else 1 / (1 + log1p(place / 150))


def _share(body: Body, stems: frozenset[str], title: dict[str, float]) -> float:
    # Sorted, so that sums do not depend on the order of a set.
    ordered = sorted(stems)
    return sum(title.get(stem, 0) for stem in ordered) / (sum(map(body.importance, ordered)) or 1)


def _unit(vector: NDArray[np.float32]) -> NDArray[np.float32]:
    return vector / np.float32(float(vector @ vector) ** 0.5 or 1)
