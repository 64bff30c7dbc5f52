"""The lead of a saved Wikipedia page, and the wording of its editors' links."""

import re
from itertools import takewhile

import turbohtml

# Boxes, footnote marks, map coordinates and the hidden source of formulas are not part of the prose.
NOT_PROSE = "table, figure, style, annotation, .reference, .hatnote, .thumb, #coordinates, .noprint, .noexcerpt"


def lead_and_links(html: str) -> tuple[str, list[str]]:
    tree = turbohtml.parse(html, positions=False)
    tree.remove(NOT_PROSE)
    blocks = (tree.select_one("#mw-content-text") or tree).select("p, h2")
    lead = list(takewhile(lambda block: block.tag == "p", blocks))
    links = (link for block in lead for link in block.select("a[href]:not(.external, .extiw)"))
    # Pronunciations link to help pages, whose names have a namespace.
    to_articles = (link for link in links if not re.match(r"\w+:\S", link.attr("title") or ""))
    return "\n".join(filter(None, map(_line, lead))), list(filter(None, map(_line, to_articles)))


def _line(element: turbohtml.Element) -> str:
    return " ".join(element.text.split())
