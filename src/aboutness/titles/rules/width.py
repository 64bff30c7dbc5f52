"""How wide a title is in a search result."""

import json
from functools import cache
from pathlib import Path
from unicodedata import combining, east_asian_width

MOST_PIXELS = 600
MOST_CHARACTERS = 70
FONT_PIXELS = 20
ADVANCES = Path(__file__).parent.parent / "data" / "advances.json"


def pixel_width(text: str) -> int:
    """In 20-pixel Arial, without kerning."""
    return round(FONT_PIXELS * sum(map(_advances().__getitem__, text)) / 1000)


def fits(title: str) -> bool:
    return len(title) <= MOST_CHARACTERS and pixel_width(title) <= MOST_PIXELS


class _Advances(dict[str, int]):
    """In thousandths of an em. The font lacks some scripts, whose letters get a typical width."""

    def __missing__(self, character: str) -> int:
        return 0 if combining(character) else 1000 if east_asian_width(character) in "WF" else 556


@cache
def _advances() -> _Advances:
    by_width: dict[str, str] = json.loads(ADVANCES.read_bytes())
    return _Advances((character, int(width)) for width, characters in by_width.items() for character in characters)
