"""What one page's text says for and against its title.

Nothing here comes from the page's head, since a stale title usually comes with a stale description.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from zlib import crc32

from msgspec import Struct, structs

from aboutness.language.words import fold, spans
from aboutness.page import Heading, Page
from aboutness.titles.reading.body import Body, WeighedWords
from aboutness.titles.reading.headlines import Headline, headline_candidates, texts_of_outward_links
from aboutness.titles.reading.location import Location
from aboutness.titles.reading.mentions import Mentions, TitleWord, abbreviated, mentions, root_of
from aboutness.titles.reading.parts import Part
from aboutness.titles.reading.spelling import Misspelling, misspellings

MOST_WORDS = 48
HEADINGS_READ = 20
KEY_WORDS = 8
LINES_SAMPLED, LINES_KEPT = 300, 16


class WordUse(Struct, frozen=True):
    """How the page uses one word of its title."""

    mentions: Mentions
    abbreviated: bool
    """The page has its long form or its short one."""
    paired: bool
    """The text has it next to one of its neighbours in the title."""
    pairs_shown: float
    """With what share of those neighbours the page shows it, exactly as the title does."""
    part_shown: bool
    """The page shows the whole part of the title that it is in."""
    key_term: bool
    in_headings: bool


class TermUse(Struct, frozen=True):
    """How the page uses one of its key terms."""

    weight: float
    """1 for the first key term."""
    count: int
    in_headings: bool
    capital: bool


class Measures(Struct, frozen=True):
    """Of the page as a whole."""

    length: int
    line_length: float
    linked_share: float
    """Of the main text's first lines, those that are links."""
    linked_headings: int
    text_fit: float
    """The share of the title's own words that the text uses."""


class Evidence(Struct, frozen=True):
    words: tuple[TitleWord, ...]
    word_uses: tuple[WordUse, ...]
    terms: tuple[str, ...]
    """The stems of the page's key terms."""
    term_uses: tuple[TermUse, ...]
    key_words: tuple[str, ...]
    weighed_words: WeighedWords
    headlines: tuple[Headline, ...]
    measures: Measures
    misspellings: tuple[Misspelling, ...]
    fingerprint: bytes
    """An array of the checksums of some lines of the text. Copies of a page have the same."""


def gather(
    page: Page,
    title: str,
    parts: Sequence[Part],
    headings: Sequence[Heading],
    links: Sequence[tuple[str, str]],
    location: Location,
) -> Evidence:
    """`title` must hold a word, and the page some text."""
    link_texts = texts_of_outward_links(page, links)
    body = Body(page, headings, link_texts)
    words, found, roots = _read_title(body, title, parts)
    terms = tuple(body.key_terms) or ("",)
    subjects = _likely_subjects(words, parts)
    headlines = headline_candidates(body, headings, subjects, roots, link_texts)
    own_headings = [heading.text for heading in page.headings[:HEADINGS_READ] if heading.text not in link_texts]
    headed = frozenset(body.stems_of(" ".join(own_headings)[:1000]))
    short_forms = abbreviated(body, [title[word.start : word.end] for word in words], found)
    used = {word.stem for word in words if word.supported}
    # A headline often stands above the main text. A link there is a menu's, and names another page.
    above = headed.union(*[line.stems for line in headlines if not line.is_link])
    words = [
        structs.replace(word, supported=True) if not word.supported and (is_short or word.stem in above) else word
        for word, is_short in zip(words, short_forms, strict=True)
    ]
    lines = page.text.split("\n", LINES_SAMPLED)[:LINES_SAMPLED]
    checksums = sorted({crc32(line[:200].encode("utf-8", "replace")) for line in lines})
    measures = Measures(
        length=len(body.main),
        line_length=len(page.text) / (page.text.count("\n") + 1),
        linked_share=sum(map(link_texts.__contains__, lines)) / len(lines),
        linked_headings=len(link_texts.intersection(lines, [heading.text for heading in page.headings])),
        text_fit=sum([weight for stem, weight in subjects[-1].items() if stem in used]) / sum(subjects[-1].values()),
    )
    return Evidence(
        words=tuple(words),
        word_uses=tuple(_word_uses(body, title, parts, words, found, short_forms, headed)),
        terms=terms,
        term_uses=_term_uses(body, terms, headed),
        key_words=body.key_words(KEY_WORDS),
        weighed_words=body.weighed_words,
        headlines=headlines,
        measures=measures,
        misspellings=misspellings(body, title, parts, words, headlines, location.name),
        fingerprint=array("I", checksums[:LINES_KEPT]).tobytes(),
    )


def _read_title(
    body: Body, title: str, parts: Sequence[Part]
) -> tuple[list[TitleWord], list[Mentions], dict[str, str]]:
    """The title's words, how the page mentions each, and for each stem the letters to search the text for."""
    words: list[TitleWord] = []
    found, roots = [], {}
    for number, part in enumerate(parts):
        for start, end in spans(text := title[part.start : part.end]):
            if len(words) < MOST_WORDS:
                stem = body.stem(form := fold(text[start:end]))
                roots[stem] = root_of(form, stem)
                found.append(said := mentions(body, form, stem, roots[stem]))
                place = part.start + start, part.start + end
                words.append(
                    TitleWord(*place, stem, number, body.importance(stem), said.supported, said.in_visible > 0)
                )
    return words, found, roots


def _likely_subjects(words: Sequence[TitleWord], parts: Sequence[Part]) -> list[dict[str, float]]:
    """The longest part, the first, the last, and then all together, each as stems with their importance.

    Which of them is the page's subject may show only beside the site's other titles.
    """
    own = [word for word in words if not parts[word.part].names_site] or words
    numbers = list({word.part: None for word in own})
    longest = max(numbers, key=lambda number: parts[number].end - parts[number].start)
    choices = dict.fromkeys([(longest,), (numbers[0],), (numbers[-1],), tuple(numbers)])
    return [{word.stem: word.importance for word in own if word.part in chosen} for chosen in choices]


def _word_uses(
    body: Body,
    title: str,
    parts: Sequence[Part],
    words: Sequence[TitleWord],
    found: Sequence[Mentions],
    short_forms: Sequence[bool],
    headed: frozenset[str],
) -> Iterator[WordUse]:
    whole = [fold(title[part.start : part.end]) in body.visible for part in parts]
    # These describe the gaps between words, so a word's own are at its number and the next.
    paired: list[bool] = [False]
    shown: list[bool | None] = [None]
    for first, second in pairwise(words):
        paired.append(body.has_pair(first.stem, second.stem))
        in_part = first.part == second.part
        shown.append((whole[first.part] or fold(title[first.start : second.end]) in body.visible) if in_part else None)
    paired.append(False)
    for number, word in enumerate(words):
        # A word that was put in another's place breaks the phrase on both its sides.
        sides = [side for side in shown[number : number + 2] if side is not None]
        yield WordUse(
            found[number],
            short_forms[number],
            paired[number] or paired[number + 1],
            sum(sides) / len(sides) if sides else word.shown,
            whole[word.part],
            word.stem in body.key_terms,
            word.stem in headed,
        )


def _term_uses(body: Body, terms: Sequence[str], headed: frozenset[str]) -> tuple[TermUse, ...]:
    weights, counts, text = body.key_terms, body.counts, body.counted
    best = max(weights.values(), default=1)
    return tuple(
        [
            TermUse(weights.get(term, 0) / best, counts[term], term in headed, term.capitalize() in text)
            for term in terms
        ]
    )
