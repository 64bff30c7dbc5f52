"""The lines of a page that may be its headline: its first headings, and the lines most like its title."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.page import Link, Page
from aboutness.titles.reading.body import Body, earliness

TOP_HEADINGS = 8
OTHER_HEADINGS = 2
WORDS_SOUGHT = 3
PLACES_PER_WORD = 3
LONGEST_LINE = 120


class Headline(NamedTuple):
    text: str
    level: int
    """Of a heading; 0 for any other line."""
    stems: dict[str, float]
    """With the importance of each."""
    is_link: bool
    """A line that is a link usually names some other page."""
    earliness: float
    nearness: float
    """To the start of the main text, from above or below."""


def headline_candidates(
    page: Page, body: Body, wordings: Sequence[Mapping[str, float]], roots: Mapping[str, str], links: Sequence[Link]
) -> list[Headline]:
    """Each wording is the title, or a part of it, as stems with their importance. `roots` spells the stems."""
    longest = max(2 * len(page.title or ""), LONGEST_LINE)
    tops = [heading for heading in page.headings if heading.level == 1][:TOP_HEADINGS]
    others = [heading for heading in page.headings[: TOP_HEADINGS + OTHER_HEADINGS] if heading.level > 1]
    levels = {heading.text: heading.level for heading in reversed(page.headings)}
    found = {heading.text: body.weigh(heading.text) for heading in (*tops, *others[:OTHER_HEADINGS])}
    for wording in wordings:
        best = max((_likeness(wording, stems) for stems in found.values()), default=0.0)
        closer = None
        for line in _lines_like(body, wording, roots, longest) if best < 0.99 else ():
            if (likeness := _likeness(wording, stems := body.weigh(line))) > best:
                best, closer = likeness, (line, stems)
        if closer:
            found[" ".join(body.as_written(closer[0]).split())] = closer[1]
    link_texts = {link.text for link in links}
    lines = []
    for text, stems in found.items():
        place = body.visible.find(fold(text[:40]))
        offset = place - body.start
        near = earliness(abs(offset)) if place >= 0 else 0.0
        lines.append(Headline(text, levels.get(text, 0), stems, text in link_texts, near if offset >= 0 else 0.0, near))
    return lines


def _likeness(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    shared = sum(weight for stem, weight in first.items() if stem in second)
    return 2 * shared / (sum(first.values()) + sum(second.values()))


def _lines_like(body: Body, wording: Mapping[str, float], roots: Mapping[str, str], longest: int) -> Iterator[str]:
    """Short lines that hold one of the wording's rarest words."""
    text, seen, sought = body.visible, set(), 0
    for stem in sorted(wording, key=wording.__getitem__, reverse=True):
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
