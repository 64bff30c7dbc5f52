"""Joins the lines of text that was wrapped to a width."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from aboutness.language.words import is_unspaced
from aboutness.page.lines import size

# In letters. A shorter line is a heading, a menu's item or a verse.
SHORTEST_WRAPPED = 40
# In print, a line that is nearly as long as those around it was ended by the margin.
FULL_SHARE, NEAR_LINES = 0.8, 2

_UNFINISHED = re.compile(r"[\w,;–—-]")
_SMALL_LAST_WORD = re.compile(r"(?:,| [a-z]{1,4})$")
_FINISHED = re.compile(r"""[.!?:。！？]["”’»)]?$|\. ?\. ?\w+$""")
_ITEM = re.compile(r"[•◦▪–*-] |\d+(\.\d+)*[.)] |\[\d+\] ")


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """For text that may not be wrapped. Two lines are joined only if a sentence plainly runs from one to the next."""
    listed = list(lines)
    return _joined(listed, lambda place: _stops_within_sentence(listed[place], listed[place + 1]))


def unwrapped_print(lines: Sequence[str]) -> Iterator[str]:
    """For text that is known to be wrapped, in columns of any width."""
    sizes = list(map(size, lines))

    def goes_on(place: int) -> bool:
        line, following = lines[place : place + 2]
        near = sorted(sizes[max(0, place - NEAR_LINES) : place + NEAR_LINES + 1])
        width = max(SHORTEST_WRAPPED, near[len(near) // 2])
        if following[0].islower():
            return 2 * sizes[place] >= SHORTEST_WRAPPED
        return sizes[place] >= FULL_SHARE * width and not _FINISHED.search(line[-9:]) and not _ITEM.match(following)

    return _joined(lines, goes_on)


def _joined(lines: Sequence[str], goes_on: Callable[[int], bool]) -> Iterator[str]:
    parts = []
    for place, line in enumerate(lines):
        parts.append(line)
        if place + 1 == len(lines) or not goes_on(place):
            yield "".join(parts)
            parts = []
        elif not is_unspaced(line[-1]):
            parts.append(" ")


def _stops_within_sentence(line: str, following: str) -> bool:
    if len(line) < SHORTEST_WRAPPED or line.startswith(("#", "|")) or not _UNFINISHED.match(line[-1]):
        return False
    if following[:1].islower():
        return not following.startswith(("http", "www."))
    return following[:1].isalpha() and len(following) >= SHORTEST_WRAPPED and bool(_SMALL_LAST_WORD.search(line[-6:]))
