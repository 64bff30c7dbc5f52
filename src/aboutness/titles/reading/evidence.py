"""What one page says for and against its title, as numbers for the scorer.

The title's words and the page's key terms each get a row. Nothing here comes from the page's head, since a
stale title usually comes with a stale description.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import log1p
from typing import NamedTuple
from zlib import crc32

import numpy as np

from aboutness.language.words import fold, spans
from aboutness.page import Heading, Link, Page
from aboutness.titles.reading.body import COMMONPLACE, Body
from aboutness.titles.reading.headlines import Headline, headline_candidates, naming_others
from aboutness.titles.reading.location import Location, share_spelt, spelt
from aboutness.titles.reading.mentions import PREFIX_LENGTH, Mentions, TitleWord, abbreviated, mentions, root_of
from aboutness.titles.reading.parts import Part
from aboutness.titles.reading.similarity import TERM_COLUMNS, WORD_COLUMNS, Rows, Similarity
from aboutness.titles.reading.spelling import Misspelling, misspellings

MOST_WORDS = 48
HEADINGS_READ = 20
KEY_WORDS = 8
LINES_SAMPLED, LINES_KEPT = 300, 16

WORD_ROW = (
    *Mentions._fields,
    *("abbreviated", "paired", "pairs_shown", "part_shown", "importance", "key_term"),
    *("in_headings", "in_name", "in_folders", "capital", "number"),
    *WORD_COLUMNS,
)
TERM_ROW = ("weight", "uses", "in_title", "in_headings", "in_name", "capital", *TERM_COLUMNS)


class Measures(NamedTuple):
    """Of the page as a whole."""

    length: int
    line_length: float
    linked_share: float
    """Of the main text's first lines, those that are links."""
    linked_headings: int
    gist: float
    """How close the title is to the text, by word vectors."""
    name_gist: float
    """And to the page's name in its address, which may be in English on any site."""
    text_fit: float
    """The share of the title's own words that the text uses."""


class Evidence(NamedTuple):
    words: tuple[TitleWord, ...]
    terms: tuple[str, ...]
    """The stems of the page's key terms."""
    key_words: tuple[str, ...]
    headlines: tuple[Headline, ...]
    word_rows: Rows
    """With the columns of `WORD_ROW`."""
    term_rows: Rows
    """With the columns of `TERM_ROW`."""
    measures: Measures
    misspellings: tuple[Misspelling, ...]
    fingerprint: frozenset[int]
    """Checksums of some lines of the text. Copies of a page have the same."""


def gather(
    page: Page,
    title: str,
    parts: Sequence[Part],
    headings: Sequence[Heading],
    links: Sequence[Link],
    location: Location,
) -> Evidence:
    """`title` must hold a word, and the page some text."""
    link_texts = naming_others(page, links)
    body = Body(page, headings, link_texts)
    words, found = _read_title(body, title, parts)
    terms = list(body.key_terms) or [""]
    roots = {word.stem: root_of(fold(title[word.start : word.end]), word.stem) for word in words}
    subjects = _likely_subjects(words, parts)
    headlines = headline_candidates(body, headings, subjects, roots, link_texts)
    own_headings = [heading.text for heading in page.headings[:HEADINGS_READ] if heading.text not in link_texts]
    headed = frozenset(body.stems_of(" ".join(own_headings)[:1000]))
    short_forms = abbreviated(body, [title[word.start : word.end] for word in words], found)
    # A headline often stands above the main text. A link there is a menu's, and names another page.
    above = headed.union(*(line.stems for line in headlines if not line.is_link))
    words = tuple(
        word._replace(supported=True) if not word.supported and (is_short or word.stem in above) else word
        for word, is_short in zip(words, short_forms, strict=True)
    )
    similarity = Similarity(body, words, parts, terms, headlines, location.name)
    word_rows = _word_rows(body, title, parts, words, found, short_forms, headed, location)
    term_rows = _term_rows(body, title, words, terms, headed, location)
    lines = page.text.split("\n", LINES_SAMPLED)[:LINES_SAMPLED]
    used = {word.stem for word, said in zip(words, found, strict=True) if said.supported}
    measures = Measures(
        length=len(body.main),
        line_length=len(page.text) / (page.text.count("\n") + 1),
        linked_share=sum([line in link_texts for line in lines]) / len(lines),
        linked_headings=len(link_texts.intersection(lines, (heading.text for heading in page.headings))),
        gist=similarity.gist,
        name_gist=similarity.name_gist,
        text_fit=sum([weight for stem, weight in subjects[-1].items() if stem in used]) / sum(subjects[-1].values()),
    )
    return Evidence(
        words=words,
        terms=tuple(terms),
        key_words=body.key_words(KEY_WORDS),
        headlines=headlines,
        word_rows=np.concatenate((word_rows, similarity.of_words), axis=1),
        term_rows=np.concatenate((term_rows, similarity.of_terms), axis=1),
        measures=measures,
        misspellings=misspellings(body, title, parts, words, headlines, location.name),
        fingerprint=frozenset(sorted({crc32(line[:200].encode(errors="replace")) for line in lines})[:LINES_KEPT]),
    )


def _read_title(body: Body, title: str, parts: Sequence[Part]) -> tuple[tuple[TitleWord, ...], list[Mentions]]:
    words: list[TitleWord] = []
    found = []
    for number, part in enumerate(parts):
        for start, end in spans(text := title[part.start : part.end]):
            if len(words) < MOST_WORDS:
                stem = body.stem(form := fold(text[start:end]))
                found.append(said := mentions(body, form, stem))
                place = part.start + start, part.start + end
                words.append(
                    TitleWord(*place, stem, number, body.importance(stem), said.supported, said.in_visible > 0)
                )
    return tuple(words), found


def _likely_subjects(words: Sequence[TitleWord], parts: Sequence[Part]) -> list[dict[str, float]]:
    """Which part is the subject may show only beside other pages, so these are the likeliest, and last all of them."""
    own = [word for word in words if not parts[word.part].names_site] or words
    numbers = list(dict.fromkeys(word.part for word in own))
    longest = max(numbers, key=lambda number: parts[number].end - parts[number].start)
    choices = dict.fromkeys([(longest,), (numbers[0],), (numbers[-1],), tuple(numbers)])
    return [{word.stem: word.importance for word in own if word.part in chosen} for chosen in choices]


def _word_rows(
    body: Body,
    title: str,
    parts: Sequence[Part],
    words: Sequence[TitleWord],
    found: Sequence[Mentions],
    short_forms: Sequence[bool],
    headed: frozenset[str],
    location: Location,
) -> Rows:
    paired = [False, *(f" {first.stem} {second.stem} " in body.sequence for first, second in pairwise(words)), False]
    # A word that was put in another's place breaks the phrase on both its sides.
    shown = [
        fold(title[first.start : second.end]) in body.visible if first.part == second.part else None
        for first, second in pairwise(words)
    ]
    whole = [fold(title[part.start : part.end]) in body.visible for part in parts]
    rows = []
    for number, word in enumerate(words):
        sides = [side for side in shown[max(number - 1, 0) : number + 1] if side is not None]
        written = title[word.start : word.end]
        letters = spelt(written)
        rows.append(
            (
                *found[number],
                short_forms[number],
                paired[number] or paired[number + 1],
                sum(sides) / len(sides) if sides else word.shown,
                whole[word.part],
                word.importance / COMMONPLACE,
                word.stem in body.key_terms,
                word.stem in headed,
                share_spelt(letters, location.name),
                share_spelt(letters, location.folders) if location.folders else 0,
                written[0].isupper(),
                written.isdigit(),
            )
        )
    return np.array(rows, np.float32)


def _term_rows(
    body: Body,
    title: str,
    words: Sequence[TitleWord],
    terms: Sequence[str],
    headed: frozenset[str],
    location: Location,
) -> Rows:
    folded, said, best = fold(title), {word.stem for word in words}, max(body.key_terms.values(), default=1)
    rows = [
        (
            body.key_terms.get(term, 0) / best,
            log1p(body.counts[term]) / 3,
            term in said or (len(term) > 3 and term[: PREFIX_LENGTH + 1] in folded),
            term in headed,
            len(term) > 1 and spelt(term)[:PREFIX_LENGTH] in location.name,
            term.capitalize() in body.counted,
        )
        for term in terms
    ]
    return np.array(rows, np.float32)
