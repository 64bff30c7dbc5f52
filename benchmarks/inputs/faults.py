"""Gives some pages of a site wrong titles.

It shares no code with the planting in `training/`, so that the scorer is not measured on its own lessons, and a
change to the audit's evidence does not change the faults.
"""

import random
import re
from collections import Counter
from itertools import cycle, islice
from typing import NamedTuple

import turbohtml
from sklearn.feature_extraction.text import TfidfVectorizer

from aboutness import Page
from aboutness.language.words import words

SHARE_PLANTED = 0.25
FEWEST_PAGES, FEWEST_WORDS = 20, 80
# A word that more titles have than this is the site's, not the page's.
TEMPLATE_SHARE = 0.3
# The title of a page this much alike is probably fair for both.
NEAR_COPY = 0.7
NEIGHBOURS = 20
# A stale title usually comes with a stale head, so the rest of the head must be no evidence.
HEAD_COPIES = """meta[property$=title i], meta[name$=title i], meta[property$=description i], meta[name$=description i],
    meta[name$=keywords i], script[type="application/ld+json"]"""
HEADLINES = "h1, base, head link[href], meta[property$=url], meta[property$=image], meta[name^=twitter]"
HOLDERS = "h2, h3, h4, p, div, span, a, li, td, th, b, strong, font"


class Case(NamedTuple):
    page: Page
    title: str | None
    kind: str | None
    """`fair`, a kind of fault, or None for a page that is only there as company."""


class Planter:
    """A fault is a random page's title, the most similar page's, or the page's own with its key word replaced."""

    def __init__(self, pages: list[Page], *, one_site: bool) -> None:
        self._pages = pages
        self._kinds = ("unrelated", "sibling", "subject") if one_site else ("unrelated", "subject")
        self._titles = [words(page.title or "") for page in pages]
        self._texts = [words(page.text) for page in pages]
        self._uses = Counter(word for title in self._titles for word in set(title))
        self._own = [{w for w in title if self._uses[w] <= TEMPLATE_SHARE * len(pages)} for title in self._titles]
        self._vectorizer = TfidfVectorizer(analyzer=list, sublinear_tf=True)
        self._weights = self._vectorizer.fit_transform(self._texts)
        self._likeness = (self._weights @ self._weights.T).toarray()
        # Shared titles and very short ones are often poor, so they do not count as fair.
        repeats, fewest = Counter(page.title for page in pages), 2 if one_site else 4
        self._judged = [
            n
            for n, page in enumerate(pages)
            if repeats[page.title] == 1 and len(self._own[n]) >= fewest and len(self._texts[n]) >= FEWEST_WORDS
        ]

    def cases(self, chance: random.Random) -> list[Case]:
        """A page that gives its title away is left out, so that no fault shows as a duplicate."""
        free = chance.sample(self._judged, len(self._judged)) if len(self._judged) >= FEWEST_PAGES else []
        cases = {n: Case(page, page.title, "fair" if n in free else None) for n, page in enumerate(self._pages)}
        for kind in islice(cycle(self._kinds), int(len(free) * SHARE_PLANTED)):
            n = free.pop()
            donors = sorted((other for other in free if self._differs(n, other)), key=lambda m: -self._likeness[n, m])
            if kind == "subject":
                if title := self._with_other_subject(n, donors[:NEIGHBOURS]):
                    cases[n] = Case(self._pages[n], title, kind)
            elif donors:
                donor = donors[0] if kind == "sibling" else chance.choice(donors)
                free.remove(donor)
                cases[n] = Case(self._pages[n], cases.pop(donor).title, kind)
        return list(cases.values())

    def _differs(self, n: int, other: int) -> bool:
        """A title that repeats this page's title or opening would be fair for it."""
        ours, theirs = self._own[n], self._own[other]
        return (
            self._pages[n].language == self._pages[other].language
            and self._likeness[n, other] < NEAR_COPY
            and not (theirs <= ours.union(self._texts[n][:50]) or ours <= theirs)
        )

    def _with_other_subject(self, n: int, donors: list[int]) -> str | None:
        known = {word[:5] for word in self._texts[n] + self._titles[n]}
        old, title = self._key_word(n), self._pages[n].title
        new = next((word for word in map(self._key_word, donors) if word and word[:5] not in known), None)
        if not (old and new):
            return None
        changed = re.sub(rf"(?i)\b{old}\b", lambda hit: new.capitalize() if hit[0][0].isupper() else new, title)
        return changed if changed != title else None

    def _key_word(self, n: int) -> str | None:
        rare = [word for word in self._titles[n] if len(word) > 3 and self._uses[word] <= len(self._judged) / 10]
        repeated = [word for word in rare if self._texts[n].count(word) > 1]
        return max(repeated, key=lambda word: self._weights[n, self._vectorizer.vocabulary_[word]], default=None)


def markup(case: Case, *, headless: bool) -> bytes:
    """A headless page has no h1 and quotes neither title, so that matching the heading is not enough."""
    document = case.page.document
    tree = turbohtml.parse(document.html, encoding=document.charset, detect_encoding=True)
    tree.remove(f"{HEAD_COPIES}, {HEADLINES}" if headless else HEAD_COPIES)
    if headless:
        titles = " | ".join(" ".join(words(title or "")) for title in (case.page.title, case.title))
        for element in tree.select("[alt], [title]"):
            for name in ("alt", "title"):
                element.attrs.pop(name, None)
        for element in tree.select(HOLDERS):
            found = words(" ".join(islice(element.stripped_strings, 50))[:400])
            if len(found) > 1 and f" {' '.join(found)} " in f" {titles} ":
                element.extract()
    if case.title:
        tree.select("title")[0].text = case.title
    # The mark outranks the encoding that the page declares.
    return tree.html.encode("utf-8-sig")
