"""Control characters that hold places in an article's text while it is worked on. XML cannot contain them."""

import re

LINK_START, LINK_END = "\x01", "\x02"
BLOCK = "\x03"
"""A box, table or picture stood here."""
GAP = "\x0e"
"""Something that is no part of the sentence stood here, such as a button that plays a sound."""
HOLE = re.compile("\x04([^\x05]*)\x05")
"""A hole: something that could not be rendered stood here, such as an unknown template. The mark holds its name."""
FOOTNOTE = re.compile("\x06([0-9]+)\x07")
"""Around a footnote's number."""
ALL_MARKED = re.compile("[\x01-\x07\x0e](?:(?<=\x04)[^\x05]*+|(?<=\x06)[0-9]++)?")
"""Every mark, with any name or number that it holds."""


def hole(name: str) -> str:
    return f"\x04{ALL_MARKED.sub('', name)[:60]}\x05"


def footnote(number: int) -> str:
    return f"\x06{number}\x07"
