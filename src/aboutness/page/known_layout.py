"""Reads HTML whose layout is known, such as an article from a wiki's API."""

from collections.abc import Callable, Mapping

import turbohtml

Rewrite = Callable[[str, Callable[[str], str | None]], str]
"""From an element's text, and a function that gives its attributes, to the text that takes its place."""


def selected_texts(html: str, rewrites: Mapping[str, Rewrite], *wanted: str) -> list[list[str]]:
    """The texts that each CSS selector of `wanted` finds, once the `rewrites` are made, in order and inside out."""
    tree = turbohtml.parse(html, positions=False)
    for selector, rewrite in rewrites.items():
        for element in reversed(tree.select(selector)):
            element.set_text(rewrite(element.text, element.attr))
    return [[element.text for element in tree.select(selector)] for selector in wanted]
