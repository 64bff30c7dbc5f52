"""What one page says for and against its title, as numbers for the scorer.

The title's words and the page's key terms each get a row. Nothing here comes from the page's head, since a
stale title usually comes with a stale description.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log1p
from typing import NamedTuple

import numpy as np

from aboutness.language.words import fold, is_unspaced, spans
from aboutness.page import Heading, Link, Page
from aboutness.titles.reading.body import COMMONPLACE, Body, earliness
from aboutness.titles.reading.customary_names import is_customary
from aboutness.titles.reading.headlines import Headline, headline_candidates
from aboutness.titles.reading.mentions import PREFIX_LENGTH, Mentions, TitleWord, mentions, root_of
from aboutness.titles.reading.parts import Part
from aboutness.titles.reading.similarity import Rows, Similarity

MOST_WORDS = 32
HEADINGS_READ = 20
KEY_WORDS = 8


class Evidence(NamedTuple):
    words: tuple[TitleWord, ...]
    terms: tuple[str, ...]
    """The stems of the page's key terms."""
    key_words: tuple[str, ...]
    lines: tuple[Headline, ...]
    word_rows: Rows
    term_rows: Rows
    page_row: tuple[float, ...]


def gather(page: Page, title: str, parts: Sequence[Part], links: Sequence[Link], slug: str) -> Evidence:
    """`title` must hold a word, and the page some text."""
    page = _with_customary_name(page, title, parts)
    body = Body(page)
    words, found = _read_title(body, title, parts)
    terms = list(body.key_terms) or [""]
    roots = {word.stem: root_of(fold(title[word.start : word.end]), word.stem) for word in words}
    lines = headline_candidates(page, body, _wordings(words, parts), roots, links)
    headings = frozenset(body.stems_of(" ".join([heading.text for heading in page.headings[:HEADINGS_READ]])[:1000]))
    # A headline often stands above the main text. A link there is a menu's, and names another page.
    above = headings.union(*(line.stems for line in lines if not line.is_link))
    words = tuple(
        word._replace(supported=True) if not word.supported and word.stem in above else word for word in words
    )
    address = frozenset(body.stems_of(slug))
    meaning = Similarity(body, words, parts, terms, lines)
    word_rows = _word_rows(body, title, parts, words, found, headings, address)
    term_rows = _term_rows(body, title, words, terms, headings, address)
    page_row = (
        log1p(len(page.text)) / 8,
        log1p(len(page.visible_text)) / 8,
        min(sum([len(link.text) for link in links]) / len(page.visible_text), 1),
        log1p(len(page.headings)) / 4,
        log1p(len(page.text) / (page.text.count("\n") + 1)) / 5,
        log1p(len(words)) / 3,
        log1p(len(parts)),
        sum(title[word.start].isupper() for word in words) / len(words),
        bool(address),
        is_unspaced(title),
        meaning.likeness,
    )
    return Evidence(
        words=words,
        terms=tuple(terms),
        key_words=body.key_words(KEY_WORDS),
        lines=tuple(lines),
        word_rows=np.concatenate((word_rows, meaning.of_words), axis=1),
        term_rows=np.concatenate((term_rows, meaning.of_terms), axis=1),
        page_row=page_row,
    )


def _with_customary_name(page: Page, title: str, parts: Sequence[Part]) -> Page:
    """A page that is plainly what its title calls it is read as if its heading said so."""
    for part in parts:
        if is_customary(name := title[part.start : part.end], page.text):
            text, visible = f"{name}\n{page.text}", f"{name}\n{page.visible_text}"
            return replace(page, headings=(Heading(1, name), *page.headings), text=text, visible_text=visible)
    return page


def _read_title(body: Body, title: str, parts: Sequence[Part]) -> tuple[tuple[TitleWord, ...], list[Mentions]]:
    words: list[TitleWord] = []
    found = []
    for number, part in enumerate(parts):
        for start, end in spans(text := title[part.start : part.end]):
            if len(words) < MOST_WORDS:
                stem = body.stem(form := fold(text[start:end]))
                found.append(mentions(body, form, stem))
                place = part.start + start, part.start + end
                words.append(
                    TitleWord(
                        *place, stem, number, body.importance(stem), found[-1].supported, found[-1].in_visible > 0
                    )
                )
    return tuple(words), found


def _wordings(words: Sequence[TitleWord], parts: Sequence[Part]) -> list[dict[str, float]]:
    """Which part is the subject may show only beside other pages, so the likeliest are all sought."""
    own = [word for word in words if not parts[word.part].names_site] or words
    numbers = list(dict.fromkeys(word.part for word in own))
    longest = max(numbers, key=lambda number: parts[number].end - parts[number].start)
    choices = dict.fromkeys([(longest,), (numbers[0],), tuple(numbers)])
    return [{word.stem: word.importance for word in own if word.part in chosen} for chosen in choices]


def _word_rows(
    body: Body,
    title: str,
    parts: Sequence[Part],
    words: Sequence[TitleWord],
    found: Sequence[Mentions],
    headings: frozenset[str],
    address: frozenset[str],
) -> Rows:
    part_rows = []
    for number, part in enumerate(parts):
        text = fold(title[part.start : part.end])
        own = [
            (word.importance, said.in_main > 0) for word, said in zip(words, found, strict=True) if word.part == number
        ]
        covered = sum(weight for weight, is_said in own if is_said) / (sum(weight for weight, _ in own) or 1)
        ends = number == 0, number == len(parts) - 1
        part_rows.append(
            (len(text) / len(title), *ends, part.names_site, covered, text in body.main, text in body.visible)
        )
    paired = [False, *(f" {first.stem} {second.stem} " in body.sequence for first, second in pairwise(words)), False]
    rows = []
    for number, word in enumerate(words):
        written, stem = title[word.start : word.end], word.stem
        rows.append(
            (
                (8 - body.lexicon.zipf(stem)) / 6,
                stem in body.lexicon.rows,
                written.isdigit(),
                written.isalpha(),
                min(len(written), 12) / 12,
                written[0].isupper(),
                written.isupper(),
                number / len(words),
                *found[number],
                *paired[number : number + 2],
                stem in body.key_terms,
                stem in headings,
                stem in address,
                *part_rows[word.part],
            )
        )
    return np.array(rows, np.float32)


def _term_rows(
    body: Body,
    title: str,
    words: Sequence[TitleWord],
    terms: Sequence[str],
    headings: frozenset[str],
    address: frozenset[str],
) -> Rows:
    folded, said, best = fold(title), {word.stem for word in words}, max(body.key_terms.values(), default=1)
    rows = [
        (
            body.importance(term) / COMMONPLACE,
            log1p(body.counts[term]) / 3,
            earliness(body.sequence.find(f" {term} ")),
            body.key_terms.get(term, 0) / best,
            term in said,
            term[:PREFIX_LENGTH] in folded,
            term.isalpha(),
            term.capitalize() in body.counted,
            term in headings,
            term in address,
        )
        for term in terms
    ]
    return np.array(rows, np.float32)
