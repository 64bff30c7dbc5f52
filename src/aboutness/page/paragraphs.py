"""Reads the paragraphs of a piece of HTML whose layout is known, such as an article from a wiki's API."""

from itertools import takewhile
from typing import NamedTuple

import turbohtml
from turbohtml import Element


class ParagraphLink(NamedTuple):
    text: str
    title: str
    """The link's `title` attribute, or empty."""


class Paragraph(NamedTuple):
    text: str
    links: tuple[ParagraphLink, ...]


def lead_and_body(html: str, *, within: str, without: str, links: str) -> tuple[list[Paragraph], list[str]]:
    """The paragraphs before the first `h2`, and the text of those after it that are no quotations.

    The options are CSS selectors. Only the first match of `within` is read, or the whole if nothing matches. What
    matches `without` is left out, and `links` says which links to list.
    """
    tree = turbohtml.parse(html, positions=False)
    tree.remove(without)
    blocks = (tree.select_one(within) or tree).select("p, h2")
    lead = [
        Paragraph(_line(block), tuple(ParagraphLink(_line(a), a.attr("title") or "") for a in block.select(links)))
        for block in takewhile(lambda block: block.tag == "p", blocks)
    ]
    return lead, [_line(block) for block in blocks[len(lead) :] if block.matches("p:not(blockquote p)")]


def _line(element: Element) -> str:
    return " ".join(element.text.split())
