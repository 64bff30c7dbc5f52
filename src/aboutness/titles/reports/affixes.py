"""The part of a site's template that makes a title too long."""

from typing import NamedTuple

from aboutness.titles.results import Support, TitleResult
from aboutness.titles.rules.width import fits


class Affix(NamedTuple):
    """A template's prefix or suffix, and the `rest` of the title."""

    side: str
    text: str
    rest: str


def affix_of(page: TitleResult) -> Affix | None:
    """The longest part of the site's template without which the title would fit."""
    title = page.title or ""
    found = (
        Affix("suffix" if start else "prefix", title[start:end], title[:start] + title[end:])
        for start, end, support in page.marks
        if support is Support.TEMPLATE
    )
    return max((one for one in found if one.rest and fits(one.rest)), key=lambda one: len(one.text), default=None)
