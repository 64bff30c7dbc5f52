"""Which findings one edit would mend."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.messages import Message
from aboutness.sources.paths import without_edition
from aboutness.titles.reports.affixes import affix_of
from aboutness.titles.reports.wording import to_mend
from aboutness.titles.results import Finding, TitleResult
from aboutness.titles.rules import form, leftovers, meaning, placeholders, presence, separators, spelling, tidying
from aboutness.titles.rules.presence import OBSTACLES
from aboutness.titles.rules.uniqueness import duplicate_title, unnumbered_series

# Each table is named for what the findings of one cause have in common, and gives a rule's kind of cause.
_OF_LAYOUT = {
    presence.missing_title.name: "no-title",
    presence.empty_title.name: "empty-title",
    presence.several_titles.name: "several-titles",
}
_OF_SITE = {form.short_title.name: "short", unnumbered_series.name: "series"}
# These are grouped by the kind of fault, such as a doubled separator, whatever the titles' words.
_OF_KIND = {form.garbled_title.name, leftovers.leftover_in_title.name, tidying.untidy_title.name}
_OF_WORD = {spelling.misspelt_title.name, spelling.doubtful_spelling.name}
_OF_TITLE = {
    meaning.site_name_only.name: "site-name",
    separators.empty_subject.name: "site-name",
    placeholders.generic_title.name: "generic",
    **dict.fromkeys((meaning.copied_title.name, duplicate_title.name), "shared"),
    **dict.fromkeys((meaning.unrelated_title.name, meaning.wrong_subject.name, meaning.doubtful_title.name), "shared"),
}
_PAGE_NUMBER = re.compile(r"(?:[-_]|page/)?\d+/?")
_DATED_FOLDER = re.compile(r"(?:^|/)(?:19|20)\d\d(?:[/-]\d\d){0,2}(?:/page/\d+)?(?:/index\.\w+|\.html?|/)?$")


class Case(NamedTuple):
    """One finding on one page."""

    page: TitleResult
    finding: Finding


Groups = dict[tuple[str, str, Hashable], list[Case]]
"""By kind, site and detail."""


def grouped(results: Iterable[TitleResult]) -> Groups:
    groups: Groups = defaultdict(list)
    for case in (Case(page, one) for page in results for one in to_mend(page) if one.rule not in OBSTACLES):
        kind, detail = _kind_of(case)
        groups[kind, case.page.site, detail].append(case)
    return _across_titles(groups)


def _kind_of(case: Case) -> tuple[str, Hashable]:
    """The kind of cause, if any, and what tells one such cause from another."""
    page, (rule, _, said) = case
    if rule in _OF_LAYOUT and page.layout:
        return _OF_LAYOUT[rule], page.layout
    if rule == presence.missing_title.name and "/" in page.path:
        return "folder", folder_of(page)
    if rule in _OF_SITE:
        return _OF_SITE[rule], None
    if rule in _OF_KIND or rule in _OF_WORD:
        return "fault", (rule, said.key if rule in _OF_KIND and isinstance(said, Message) else said)
    if rule in _OF_TITLE and page.title:
        return "archive" if _DATED_FOLDER.search(page.path) else "title", fold(page.title)
    if rule == form.long_title.name and (affix := affix_of(page)):
        # Numbers are masked, since some templates have a date or an issue's number.
        return affix.side, re.sub(r"\d+", "0", affix.text)
    return "", rule


def _across_titles(groups: Groups) -> Groups:
    """Joins groups that one edit mends though their titles differ.

    These are a site's paged lists, and the pairs of pages with one title in two sections, as in api/ and guide/.
    """
    series = (page for (kind, _, _), cases in groups.items() if kind == "series" for page, _ in cases)
    of_lists = {(page.site, fold(page.title or "")) for page in series}
    pairs = Counter((site, _sections(cases)) for (kind, site, _), cases in groups.items() if kind == "title")
    joined: Groups = defaultdict(list)
    for (kind, site, detail), cases in groups.items():
        if kind == "title" and (site, detail) in of_lists and _is_one_list(cases):
            joined["series", site, None] += cases
        elif kind == "title" and (sections := _sections(cases)) and pairs[site, sections] > 1:
            joined["sections", site, sections] += cases
        else:
            joined[kind, site, detail] += cases
    return joined


def why_shared(cases: Sequence[Case]) -> str:
    """The commonest kind of cause among pages that have one title."""
    return Counter(_OF_TITLE[finding.rule] for _, finding in cases).most_common(1)[0][0]


def _is_one_list(cases: Sequence[Case]) -> bool:
    return len({_PAGE_NUMBER.sub("", page.path) for page, _ in cases}) == 1


def _sections(cases: Sequence[Case]) -> tuple[str, ...]:
    """The top folders of these pages, if they are just two pages, in two folders, and not copies. Or else nothing."""
    folders = sorted({folder_of(page) for page, _ in cases} - {""})
    return tuple(folders) if len(cases) == len(folders) == 2 and size_of(cases) == 2 else ()


def size_of(cases: Sequence[Case]) -> int:
    return len(distinct(cases))


def distinct(cases: Sequence[Case]) -> list[Case]:
    """The cases without copies of a page.

    A copy has the same title, and also the same text or the same path in another version of the site.
    """
    seen: set[Hashable] = set()
    kept = []
    for case in cases:
        page = case.page
        # Two lists may show the same posts, and are still two pages.
        is_list = _DATED_FOLDER.search(page.path)
        text = (page.title, page.heading, page.checksum) if page.checksum and not is_list else page.source
        place = page.site, page.title, without_edition(page.path)
        if text not in seen and place not in seen:
            kept.append(case)
        seen |= {text, place}
    return kept


def folder_of(page: TitleResult) -> str:
    """The first folder of its path, as in "blog/", or ""."""
    return page.path[: page.path.find("/") + 1]
