"""Where in a page's markup its title element stands, or would."""

from typing import NamedTuple

import turbohtml
from turbohtml import Namespace

Place = tuple[int, int]
"""A line, from 1, and a column in it, from 0."""


class TitlePlace(NamedTuple):
    encoding: str
    is_declared: bool
    """The encoding is stated, not guessed."""
    text: str | None
    """None if there is no title element."""
    start: Place
    """Of its text. With no element: after the tag that a title should follow."""
    end: Place | None
    """None if there is no element, or it is never closed."""


def locate_title(html: bytes) -> TitlePlace:
    tree = turbohtml.parse(html, detect_encoding=True, scripting=True, source_locations=True)
    encoding, is_declared = tree.encoding or "utf-8", tree.encoding_confidence == "certain"
    for title in tree.iter_elements("title"):
        if title.namespace is Namespace.HTML and not title.closest("template") and (tags := title.source_location):
            end = tags.end_tag and (tags.end_tag.start_line, tags.end_tag.start_col)
            return TitlePlace(encoding, is_declared, title.text, (tags.start_tag.end_line, tags.start_tag.end_col), end)
    # The encoding has to be declared within the first 1,024 bytes, so the title goes after that.
    for selector in "head > meta:is([charset], [http-equiv='content-type' i])", "head", "html":
        if (before := tree.select_one(selector)) and (tags := before.source_location):
            return TitlePlace(encoding, is_declared, None, (tags.start_tag.end_line, tags.start_tag.end_col), None)
    return TitlePlace(encoding, is_declared, None, (1, 0), None)
