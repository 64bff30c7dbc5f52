"""Finds where a summary's editors put their links."""

from collections.abc import Iterable

import turbohtml
from turbohtml import Element

from aboutness.corpus.topics.records import EditorLink

# Boxes, footnote marks, map coordinates and pronunciation guides are not part of the prose.
_NOT_PROSE = "table, figure, sup, style, #coordinates, .IPA, .API, .noprint, .noexcerpt"


def prose(html: str) -> list[Element]:
    """The paragraphs of an article as MediaWiki renders it."""
    tree = turbohtml.parse(html, positions=False)
    tree.remove(_NOT_PROSE)
    return list(tree.select("p"))


def link_texts(paragraphs: Iterable[Element]) -> list[str]:
    """The wording of each link to another article."""
    anchors = (anchor for paragraph in paragraphs for anchor in paragraph.select("a[href]:not(.external, .extiw)"))
    return [text for anchor in anchors if (text := anchor.text.strip())]


def place_links(summary: str, texts: Iterable[str]) -> tuple[EditorLink, ...]:
    """Each text's next occurrence, or else its first. A text that the summary lacks is left out."""
    links: set[EditorLink] = set()
    cursor = 0
    for text in filter(None, texts):
        if (start := summary.find(text, cursor)) >= 0:
            cursor = start + len(text)
        if start >= 0 or (start := summary.find(text)) >= 0:
            links.add(EditorLink(start, start + len(text)))
    return tuple(sorted(links))
