"""Answers questions about a page's elements in plain values, so that no other layer handles the parser's nodes."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, islice, starmap
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from turbohtml import Element, Node, parse

LONGEST_JSON = 20_000
LONGEST_LINK = 20_000
LONGEST_TYPE_LIST = 200
OUTER_BLOCKS = 2
_STYLE_SHEETS = "link[rel~=stylesheet]"

# The JSON on real pages is often malformed, and its types can be read without parsing it.
_JSON_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"([\w:/.]{1,80})"')


class Link(NamedTuple):
    """`href` is as written; `Page.resolve` makes it absolute."""

    href: str
    text: str


class Markup:
    """A page's elements, without those that a browser does not show as text.

    Answers list the content first, and then the menus, among which count sidebars, footers and dialogs.
    """

    __slots__ = ("_content", "_menus")

    def __init__(self, content: Node | None = None, menus: tuple[Element, ...] = ()) -> None:
        self._content = content
        self._menus = menus

    def links(self) -> Iterator[Link]:
        return starmap(Link, self.link_pairs())

    def link_pairs(self) -> Iterator[tuple[str, str]]:
        """As `links`, in plain pairs, which are several times as quick to make and to pickle."""
        for anchor in self._select("a[href], area[href]"):
            yield anchor.attr("href") or "", " ".join(" ".join(anchor.strings)[:LONGEST_LINK].split())

    def texts(self, selector: str) -> Iterator[str]:
        """The text, as written, of each element that matches a CSS selector."""
        return (element.text for element in self._select(selector))

    def attributes(self, selector: str, name: str, *, menus: bool = True) -> Iterator[str]:
        """One attribute of each element that matches a CSS selector. It is empty where the element lacks it."""
        return (element.attr(name) or "" for element in self._select(selector, menus=menus))

    def layout(self) -> int:
        """A checksum of the style sheets and the outermost blocks, or 0 for a page that has none with a name."""
        sheets = (href.partition("?")[0].rpartition("/")[2] for href in self.attributes(_STYLE_SHEETS, "href"))
        blocks = (part.attr("class") or "" for part in islice(self._select("body > [class]"), OUTER_BLOCKS))
        return crc32("\n".join(filter(None, (*sheets, *blocks))).encode(errors="replace"))

    def tag_counts(self, limit: int) -> Counter[str]:
        """How often each tag occurs among the content's first `limit` elements."""
        elements = self._content.iter_elements() if self._content is not None else ()
        return Counter(map(attrgetter("tag"), islice(elements, limit)))

    def declared_types(self, limit: int) -> Iterator[str]:
        """The types, such as schema.org's, that the first `limit` pieces of JSON-LD, microdata or RDFa name."""
        for element in islice(self._select("script[type='application/ld+json'], [itemtype], [typeof]"), limit):
            if element.tag == "script":
                yield from _JSON_TYPE.findall(element.text[:LONGEST_JSON])
            else:
                yield from (element.attr("itemtype") or element.attr("typeof") or "")[:LONGEST_TYPE_LIST].split()

    def content_copy(self) -> Node:
        """The elements outside the menus, for a reader in this package that changes them."""
        return parse("") if self._content is None else deepcopy(self._content)

    def _select(self, selector: str, *, menus: bool = True) -> Iterator[Element]:
        roots = (self._content, *(self._menus if menus else ()))
        return chain.from_iterable(root.select(selector) for root in roots if root is not None)
