"""Reads a rendered article's prose, and finds where a summary's editors put their links."""

import re
from collections.abc import Iterable

from aboutness.corpus.topics.records import EditorLink
from aboutness.page import Paragraph, lead_and_body

# Boxes, footnote marks, map coordinates and the hidden source of formulas are not part of the prose.
_NOT_PROSE = "table, figure, style, annotation, .reference, .hatnote, .thumb, #coordinates, .noprint, .noexcerpt"
_INTERNAL_LINKS = "a[href]:not(.external, .extiw)"


def article_parts(html: str) -> tuple[list[Paragraph], list[str]]:
    """The paragraphs before and after the first heading of an article's content, as MediaWiki renders it."""
    return lead_and_body(html, within="#mw-content-text", without=_NOT_PROSE, links=_INTERNAL_LINKS)


def lead_text(paragraphs: Iterable[Paragraph]) -> str:
    return "\n".join(filter(None, (paragraph.text for paragraph in paragraphs)))


def link_texts(paragraphs: Iterable[Paragraph]) -> list[str]:
    """The wording of each link to another article."""
    links = (link for paragraph in paragraphs for link in paragraph.links)
    # Pronunciations link to help pages, whose names have a namespace.
    return [link.text for link in links if link.text and not re.match(r"\w+:\S", link.title)]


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
