"""Variants of a real page that withhold the easy evidence."""

import random
import re
from dataclasses import replace

import turbohtml

from aboutness.language.stems import stemmer
from aboutness.language.words import words
from aboutness.page import Document, Page, read_page

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_HOLDERS = "h2, h3, h4, p, div, span, a, li, td, th, b, strong, font, dt, caption"


def without_headline(page: Page) -> Page:
    """The page with no h1 and no line that quotes its title."""
    document, title = page.document, f" {' '.join(words(page.title or ''))} "

    def quotes_title(text: str) -> bool:
        found = words(text) if len(text) < 350 else []
        return len(found) > 1 and f" {' '.join(found)} " in title

    if document.html is None:
        lines = [line for line in document.text.splitlines() if not line.startswith("# ") and not quotes_title(line)]
        return read_page(replace(document, url=None, text="\n".join(lines)))
    tree = turbohtml.parse(document.html, encoding=document.charset, detect_encoding=True)
    tree.remove("h1, base, link, script, style, meta[property$=url]")
    for element in tree.select(_HOLDERS):
        if len(element) < 8 and quotes_title(" ".join(element.stripped_strings)):
            element.extract()
    return read_page(replace(document, url=None, html=tree.html))


def abridged(page: Page, rng: random.Random) -> Page | None:
    """A page of a few sentences: those that are closest to the title, since a short page keeps to its point."""
    stem = stemmer(page.language)
    title = set(map(stem, words(page.title or "")))
    sentences = [text for text in _SENTENCE_END.split(page.text[:3000]) if 6 <= len(words(text)) <= 45]
    overlap = {text: sum(map(len, title.intersection(map(stem, words(text))))) for text in sentences}
    chosen = set(sorted(sentences, key=overlap.get, reverse=True)[: rng.choice((1, 1, 2, 3, 5))])
    text = " ".join(sentence for sentence in overlap if sentence in chosen)
    if sum(map(len, title.intersection(map(stem, words(text))))) < 0.5 * sum(map(len, title)):
        return None
    return read_page(Document(f"{page.source}/0.html", title=page.title, text=text))
