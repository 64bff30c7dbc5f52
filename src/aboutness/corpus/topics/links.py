"""Finds where a summary's editors put their links, given the wording of each."""

from collections.abc import Iterable

from aboutness.corpus.topics.records import EditorLink


def place_links(summary: str, texts: Iterable[str]) -> tuple[EditorLink, ...]:
    """Places each text at its next occurrence after the last link, or else at its first.

    Texts not found are left out.
    """
    links: set[EditorLink] = set()
    summary, cursor = summary.replace("\xa0", " "), 0
    for text in filter(None, texts):
        if (start := summary.find(text, cursor)) >= 0:
            cursor = start + len(text)
        if start >= 0 or (start := summary.find(text)) >= 0:
            links.add(EditorLink(start, start + len(text)))
    return tuple(sorted(links))
