"""Keeps text from pages from acting on a terminal."""

import re

# Control characters start escape sequences, and direction overrides reorder the rest of the line.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line of inert text, with each control character spelt out."""
    return _ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
