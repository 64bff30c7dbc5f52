"""The lines of a page that may be its headline: its first headings, and the lines most like its title."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from aboutness.language.words import fold
from aboutness.page import Heading, Page
from aboutness.titles.reading.body import Body, earliness
from aboutness.urls import last_step, linked_name

HEADINGS_SEARCHED = 40
TOP_HEADINGS, FIRST_HEADINGS, MAIN_HEADINGS = 5, 3, 4
# A headline often stands this far above the block that holds the main text.
ABOVE_MAIN_TEXT = 400
WORDS_SOUGHT = 3
PLACES_PER_WORD = 3
LONGEST_LINE = 120

_LINKED_HEADINGS = ":is(h1, h2, h3, h4, h5, h6) a[href], a[href] :is(h1, h2, h3, h4, h5, h6)"


class Headline(Struct, frozen=True):
    text: str
    level: int
    """Of a heading; 0 for any other line."""
    stems: dict[str, float]
    """With the importance of each."""
    is_link: bool
    """To another page, which it then names."""
    nearness: float
    """To the start of the main text, from above or below."""
    opens_text: bool
    """It stands in the main text or just above it, and not in a sidebar or a footer."""
    likeness: float
    """To the likeliest subject of the title."""
    support: float
    """The share of it that the text below uses."""


def leading_headings(page: Page) -> tuple[Heading, ...]:
    """In the page's order: the top ones, the first ones, and the first ones of the main text."""
    searched = page.headings[:HEADINGS_SEARCHED]
    lower = [heading for heading in searched if heading.level > 1]
    start = max(page.visible_text.find(page.text[:80]), 0)
    main = f"\n{page.visible_text[max(start - ABOVE_MAIN_TEXT, 0) : start]}{page.text[:5000]}"
    chosen = {
        *[heading for heading in page.headings if heading.level == 1][:TOP_HEADINGS],
        *lower[:FIRST_HEADINGS],
        *[heading for heading in lower if f"\n{heading.text[:20]}" in main][:MAIN_HEADINGS],
    }
    return tuple(dict.fromkeys(heading for heading in page.headings if heading in chosen))


def texts_of_outward_links(page: Page, links: Sequence[tuple[str, str]]) -> frozenset[str]:
    """The headings and other lines that are links to other pages. Many sites link a headline to its own page."""
    headings, texts = {heading.text for heading in page.headings}, {text for _, text in links}
    outward = texts - headings
    if not headings or not (linked := {"".join(text.split()) for text in page.markup.texts(_LINKED_HEADINGS)}):
        return frozenset(outward)
    headings = {text for text in headings if "".join(text.split()) in linked}
    # In a folder, a link from the site's root matches the page's address only in its last step.
    own = {last_step(page.base), last_step(page.canonical or page.base)}
    staying = {text for href, text in links if text in headings and _name_of_target(page, href) in own}
    return frozenset(outward | (headings - staying))


def _name_of_target(page: Page, href: str) -> str:
    """Resolving a link is slow, and most links show the name."""
    if href.startswith("#"):
        return last_step(page.base)
    return (not href.startswith("?") and linked_name(href)) or last_step(page.resolve(href) or "")


def headline_candidates(
    body: Body,
    headings: Sequence[Heading],
    subjects: Sequence[Mapping[str, float]],
    roots: Mapping[str, str],
    link_texts: frozenset[str],
) -> tuple[Headline, ...]:
    """Each subject is the title, or a part of it, as stems with their importance. `roots` spells the stems."""
    levels = {heading.text: heading.level for heading in sorted(headings, reverse=True)}
    found = {heading.text: body.weigh(heading.text) for heading in headings}
    for subject in subjects:
        best = max((_likeness(subject, stems) for stems in found.values()), default=0.0)
        closer = None
        for line in _lines_like(body, subject, roots) if best < 0.99 else ():
            if (likeness := _likeness(subject, stems := body.weigh(line))) > best:
                best, closer = likeness, (line, stems)
        if closer:
            found[" ".join(body.as_written(closer[0]).split())] = closer[1]
    headlines = []
    for text, stems in found.items():
        # Menus quote headlines, and come before or after the main text.
        folded = fold(text[:40])
        place = body.visible.find(folded, max(body.start - ABOVE_MAIN_TEXT, 0))
        opens_text = 0 <= place < body.start + len(body.main)
        place = place if place >= 0 else body.visible.find(folded)
        used = sum([weight for stem, weight in stems.items() if stem in body.counts])
        headlines.append(
            Headline(
                text=text,
                level=levels.get(text, 0),
                stems=stems,
                is_link=text in link_texts,
                nearness=earliness(abs(place - body.start)) if place >= 0 else 0.0,
                opens_text=opens_text,
                likeness=max(_likeness(subject, stems) for subject in subjects),
                support=used / (sum(stems.values()) or 1),
            )
        )
    return tuple(headlines)


def _likeness(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    shared = sum([weight for stem, weight in first.items() if stem in second])
    return 2 * shared / (sum(first.values()) + sum(second.values()))


def _lines_like(body: Body, subject: Mapping[str, float], roots: Mapping[str, str]) -> Iterator[str]:
    """Short lines that hold one of the subject's rarest words."""
    text, seen, sought = body.visible, set(), 0
    longest = max(16 * len(subject), LONGEST_LINE)
    for stem in sorted(subject, key=subject.__getitem__, reverse=True):
        end = 0
        for _ in range(PLACES_PER_WORD):
            if (place := text.find(roots[stem], end)) < 0:
                break
            start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place)
            end = len(text) if end < 0 else end
            if end - start <= longest and start not in seen:
                seen.add(start)
                yield text[start:end]
        if (sought := sought + (end > 0)) == WORDS_SOUGHT:
            return
