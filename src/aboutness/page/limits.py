"""Refuses the pages that would take over 500 MB to read. Memory goes with tags and text, more than with bytes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from string import punctuation

import turbohtml

from aboutness.messages import message
from aboutness.page.records import Obstacle, ObstacleKind

MAX_PAGE_BYTES = 32 * 2**20
MAX_MARKUP_BYTES = 12 * 2**20
MOST_ELEMENTS = 400_000
MOST_ATTRIBUTES = 750_000
LONGEST_TEXT = 4_000_000
MOST_MARKDOWN_SIGNS = 500_000
LONGEST_GIVEN_TITLE = 100_000

# After each tag, the parser opens again up to so many formatting elements that were left unclosed.
_MOST_REOPENED = 16
_LONG_DATA = r"(?<=;base64,)[A-Za-z0-9+/=]{256,}+"
_FORMATTING = re.compile(
    rb"<(?:(/?)(b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u|table|td|th)[\s/>]|!--.*?(?:-->|\Z))",
    re.DOTALL,
)
_VALUE = rb"""=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_TAG_WITH_ATTRIBUTES = re.compile(rb"<[A-Za-z][^\s/<>]*+((?:[^>=]++|%b)++)" % _VALUE)
_ATTRIBUTE = re.compile(rb"[^\s/][^\s/=]*+\s*+(?:%b)?" % _VALUE)
_BEFORE_ATTRIBUTE = b" \t\n\r\v\f/\"'<"
_SIGNS = punctuation + "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def over(key: str, limit: int) -> Obstacle:
    return Obstacle(ObstacleKind.UNREADABLE, message(key, limit=limit))


def fit_to_parse(html: bytes | str) -> bytes | str | Obstacle:
    """A large page comes back without the data of its embedded images and fonts, which nothing here reads."""
    if len(html) < 3 * MOST_ELEMENTS // (1 + _MOST_REOPENED):
        return html
    if len(html) > LONGEST_TEXT:
        html = re.sub(_LONG_DATA, "", html) if isinstance(html, str) else re.sub(_LONG_DATA.encode(), b"", html)
    if len(html) > MAX_MARKUP_BYTES:
        return over("limit.markup", MAX_MARKUP_BYTES >> 20)
    # Without its zeros, UTF-16 has the same tags as any other encoding.
    data = (html.encode(errors="replace") if isinstance(html, str) else html).replace(b"\0", b"")
    if data.count(b"<") * (1 + _MOST_REOPENED) > MOST_ELEMENTS and _has_too_many_elements(data.lower()):
        return over("limit.elements", MOST_ELEMENTS)
    if _may_have_too_many_attributes(data) and next(islice(_attributes(data), MOST_ATTRIBUTES, None), None):
        return over("limit.attributes", MOST_ATTRIBUTES)
    return html


def excess_of_text(html: bytes | str, tree: turbohtml.Document) -> Obstacle | None:
    if len(html) > LONGEST_TEXT:
        hidden = sum(len(element.text) for element in tree.iter_elements(("script", "style")))
        if tree.root is not None and len(tree.root.text) - hidden > LONGEST_TEXT:
            return over("limit.text", LONGEST_TEXT)
    return None


def excess_of_markdown(text: str) -> Obstacle | None:
    if len(text) > LONGEST_TEXT:
        return over("limit.text", LONGEST_TEXT)
    if len(text) > MOST_MARKDOWN_SIGNS and sum(map(text.count, _SIGNS)) > MOST_MARKDOWN_SIGNS:
        return over("limit.signs", MOST_MARKDOWN_SIGNS)
    return None


def _may_have_too_many_attributes(html: bytes) -> bool:
    """Each attribute follows a space, a slash, a quote or a "<". Counting those is far quicker than finding it."""
    if len(html) <= 2 * MOST_ATTRIBUTES:
        return False
    return len(html) - len(html.translate(None, _BEFORE_ATTRIBUTE)) > MOST_ATTRIBUTES


def _attributes(html: bytes) -> Iterator[re.Match[bytes]]:
    for tag in _TAG_WITH_ATTRIBUTES.finditer(html):
        yield from _ATTRIBUTE.finditer(html, *tag.span(1))


def _has_too_many_elements(html: bytes) -> bool:
    # An end tag makes no element, except that these two do when nothing is open.
    elements = (
        html.count(b"<") - html.count(b"</") + html.count(b"</br") + max(html.count(b"</p") - html.count(b"<p"), 0)
    )
    unclosed, around_tables, place = Counter[bytes](), [], 0
    for tag in _FORMATTING.finditer(html):
        if elements > MOST_ELEMENTS:
            return True
        if unclosed:
            elements += min(unclosed.total(), _MOST_REOPENED) * html.count(b"<", place, tag.start())
        place, is_end, name = tag.end(), tag[1], tag[2]
        if name == b"table" and not is_end:
            around_tables.append(unclosed)
            unclosed = Counter()
        elif name == b"table":
            unclosed = around_tables.pop() if around_tables else unclosed
        elif name in (b"td", b"th"):
            # What a cell leaves unclosed ends with the cell.
            unclosed = Counter() if around_tables and unclosed else unclosed
        elif name and not is_end:
            unclosed[name] += 1
        elif unclosed[name] > 1:
            unclosed[name] -= 1
        else:
            unclosed.pop(name, None)
    return elements + min(unclosed.total(), _MOST_REOPENED) * html.count(b"<", place) > MOST_ELEMENTS
