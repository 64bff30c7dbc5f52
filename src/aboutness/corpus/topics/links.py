"""Reads a rendered article's lead, and finds where a summary's editors put their links."""

import re
from collections.abc import Iterable
from itertools import takewhile

import turbohtml
from turbohtml import Element

from aboutness.corpus.topics.records import EditorLink

# Boxes, footnote marks, map coordinates and the hidden source of formulas are not part of the prose.
_NOT_PROSE = "table, figure, style, annotation, .reference, .hatnote, .thumb, #coordinates, .noprint, .noexcerpt"


def lead_paragraphs(html: str) -> list[Element]:
    """The paragraphs before the first heading of an article's content, as MediaWiki renders it."""
    tree = turbohtml.parse(html, positions=False)
    tree.remove(_NOT_PROSE)
    content = tree.select_one("#mw-content-text") or tree
    return list(takewhile(lambda block: block.tag == "p", content.select("p, h2")))


def lead_text(paragraphs: Iterable[Element]) -> str:
    return "\n".join(filter(None, (" ".join(paragraph.text.split()) for paragraph in paragraphs)))


def link_texts(paragraphs: Iterable[Element]) -> list[str]:
    """The wording of each link to another article."""
    anchors = (anchor for paragraph in paragraphs for anchor in paragraph.select("a[href]:not(.external, .extiw)"))
    # Pronunciations link to help pages, whose names have a namespace.
    articles = (anchor for anchor in anchors if not re.match(r"\w+:\S", anchor.attr("title") or ""))
    return [text for anchor in articles if (text := " ".join(anchor.text.split()))]


def place_links(summary: str, texts: Iterable[str]) -> tuple[EditorLink, ...]:
    """Each text's next occurrence, or else its first. A text that the summary lacks is left out."""
    links: set[EditorLink] = set()
    summary, cursor = summary.replace("\xa0", " "), 0
    for text in filter(None, texts):
        if (start := summary.find(text, cursor)) >= 0:
            cursor = start + len(text)
        if start >= 0 or (start := summary.find(text)) >= 0:
            links.add(EditorLink(start, start + len(text)))
    return tuple(sorted(links))
