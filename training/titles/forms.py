"""Variants of a real page that withhold the easy evidence."""

import random
import re
from dataclasses import replace

import numpy as np
import turbohtml

from aboutness.language.lexicon import UNKNOWN
from aboutness.language.stems import stemmer
from aboutness.language.words import words
from aboutness.page import Document, Heading, Markup, Page, read_page
from aboutness.titles.reading.body import Body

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


def demoted(page: Page) -> Page:
    """The page as a site that starts its headings at h2 would have it."""
    return replace(page, headings=tuple(Heading(level + 1, text) for level, text in page.headings))


def with_menu(page: Page, label: str) -> Page:
    """A menu lists the page itself, and the page that a stale title came from."""
    menu = turbohtml.Element("nav", children=[turbohtml.Element("a", {"href": "#"}, [turbohtml.Text(label)])])
    markup = Markup(page.markup._content, (menu, *page.markup._menus))
    return replace(page, visible_text=f"{page.visible_text}\n{label}", markup=markup)


def with_slug(page: Page, subject: str, rng: random.Random) -> Page:
    """Most saved pages have lost their names, which on a real site often tell the subject."""
    longest = sorted(words(subject), key=len, reverse=True)[: rng.choice((1, 2, 3, 8))]
    name, document = f"{'-'.join(longest)[:150]}.html", page.document
    path = f"{document.path.rpartition('/')[0]}/{name}".lstrip("/") if document.path else name
    return replace(
        page, document=replace(document, source=f"{page.source.rpartition('/')[0]}/{name}", path=path, url=None)
    )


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
    return read_page(Document(f"{page.source}/0.html", path="0.html", title=page.title, text=text))


def reheaded(headless: Page, subject: str, slogans: list[str], rng: random.Random) -> Page:
    """The page under a heading that differs from its title on purpose, as many do."""
    if not headless.text:
        return headless
    body = Body(headless, ())
    lead = next((line for line in headless.text.splitlines() if len(line) > 60), headless.text).split()
    lines = []
    match rng.choices(("edited", "lead", "label", "slogan", "unmarked"), (6, 2, 1, 1, 2))[0]:
        case "edited":
            heading = _edited(subject, body, rng)
        case "lead":
            heading = " ".join(lead[: rng.randint(4, 11)])[:90]
        case "label":
            heading = " ".join(body.key_words(rng.randint(1, 3)))
        case "slogan":
            heading = rng.choice(slogans)
        case _:
            heading, lines = rng.choice(slogans), [subject]
    above = "\n".join((heading, *lines, ""))
    headings = (Heading(rng.choice((1, 1, 1, 2)), heading), *headless.headings)
    return replace(headless, headings=headings, text=above + headless.text, visible_text=above + headless.visible_text)


def _edited(subject: str, body: Body, rng: random.Random) -> str:
    """Another wording of the subject. It keeps the words that the page dwells on, as an editor would."""
    written, pool = [], body.words[:150] or [subject]
    for word in subject.split():
        chance = rng.random() * (4 if body.key_terms.keys() & body.stems_of(word) else 1)
        if chance < 0.25:
            written.append(near_word(word, body, rng) or rng.choice(pool))
        elif chance > 0.4:
            written.append(word)
    for _ in range(rng.choice((0, 0, 1, 2, 4))):
        written.insert(rng.randint(0, len(written)), rng.choice(pool))
    return " ".join(written) or subject


def near_word(word: str, body: Body, rng: random.Random) -> str | None:
    """One of the page's words that is close in meaning."""
    rows = [body.lexicon.rows.get(stem, UNKNOWN) for stem in body.stems_of(word)[-1:]]
    if not rows or not body.counts:
        return None
    likeness = body.lexicon.meanings(body.weighed_words.rows) @ body.lexicon.meanings(np.array(rows))[0]
    near = [number for number in np.argsort(-likeness)[:3] if 0.45 < likeness[number] < 0.98]
    return body.words[body.stems.index(list(body.counts)[rng.choice(near)])] if near else None


def under_heading(page: Page, old: str, new: str) -> Page:
    """The page of a generator that writes one wrong text into both the title and the headline."""
    headings = tuple(Heading(level, new if text == old else text) for level, text in page.headings)
    text, visible = (one.replace(old, new, 1) for one in (page.text, page.visible_text))
    return replace(page, headings=headings, text=text if page.text.find(old) < 200 else page.text, visible_text=visible)
