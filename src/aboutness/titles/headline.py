"""Finds the line of a page that its title most resembles, whether or not it is marked as a heading."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from aboutness.titles.body import Body

WORDS_SOUGHT = 4
PLACES_PER_WORD = 3
SHORTEST_LIMIT = 120


class Headline(NamedTuple):
    text: str = ""
    """Folded."""
    stems: tuple[str, ...] = ()
    likeness: float = 0.0
    """Dice overlap with the title, by the importance of words."""
    covered: float = 0.0
    """The share of the line that the title holds."""
    written: str = ""


def closest_line(body: Body, title: Mapping[str, float], title_length: int, headings: list[str]) -> Headline:
    """`title` gives the importance of each of the title's stems."""
    best, whole = Headline(), sum(title.values())
    sought = sorted((stem for stem in title if stem in body.visible), key=title.__getitem__, reverse=True)
    longest = max(2 * title_length, SHORTEST_LIMIT)
    lines = (line for stem in sought[:WORDS_SOUGHT] for line in _lines_with(body.visible, stem, longest))
    for line in _distinct(headings, lines):
        stems = tuple(dict.fromkeys(body.stems_of(line)))
        shared = sum(title.get(stem, 0) for stem in stems)
        if 2 * shared <= best.likeness * (whole + shared):
            continue
        own = sum(map(body.importance, stems))
        if (likeness := 2 * shared / (whole + own)) > best.likeness:
            best = Headline(line, stems, likeness, shared / own)
            if likeness > 0.99:
                break
    return best._replace(written=body.as_written(best.text))


def _distinct(first: list[str], rest: Iterator[str]) -> Iterator[str]:
    yield from first
    seen = set(first)
    for line in rest:
        if line not in seen:
            seen.add(line)
            yield line


def _lines_with(text: str, stem: str, longest: int) -> Iterator[str]:
    end = 0
    for _ in range(PLACES_PER_WORD):
        if (place := text.find(stem, end)) < 0:
            return
        start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place)
        end = len(text) if end < 0 else end
        if end - start <= longest:
            yield text[start:end].strip()
