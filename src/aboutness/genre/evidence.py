"""Everything that a page shows of its genre, as bags of tokens."""

from collections import Counter
from collections.abc import Mapping

from aboutness.language.words import words
from aboutness.page import Page

Evidence = dict[str, Mapping[str, int]]


def gather(page: Page) -> Evidence:
    bags = {"address": words(page.url or ""), "title": words(page.title or ""), "words": words(page.text[:6000])}
    return {kind: Counter(tokens) for kind, tokens in bags.items() if tokens}
