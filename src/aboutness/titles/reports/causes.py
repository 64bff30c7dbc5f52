"""Groups findings by the edit that would mend them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.messages import ENGLISH, Message, catalogue, message
from aboutness.sources.paths import without_edition
from aboutness.titles.reports.wording import clipped, remedy_for, to_mend
from aboutness.titles.results import Finding, Severity, Support, TitleResult
from aboutness.titles.rules import form, leftovers, meaning, placeholders, presence, separators, spelling, tidying
from aboutness.titles.rules.presence import OBSTACLES
from aboutness.titles.rules.uniqueness import duplicate_title, unnumbered_series
from aboutness.titles.rules.width import fits

LONGEST_QUOTED = 120
# A separator and a name need about this many characters.
SHORTEST_AFFIX = 10

_GRAVITY = {Severity.ERROR: 0, Severity.REVIEW: 1, Severity.WARNING: 2}
_OF_LAYOUT = {
    presence.missing_title.name: "no-title",
    presence.empty_title.name: "empty-title",
    presence.several_titles.name: "several-titles",
}
_OF_SITE = {form.short_title.name: "short", unnumbered_series.name: "series"}
# A template makes these the same way each time, whatever the words.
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


class RootCause(NamedTuple):
    statement: str
    remedy: str
    severity: Severity
    """Of its gravest finding."""
    size: int
    """How many pages it touches. Copies of a page count once."""
    pages: tuple[TitleResult, ...]
    is_shared: bool
    """False for what is left of one rule's findings, where each page needs an edit of its own."""


class _Case(NamedTuple):
    page: TitleResult
    finding: Finding


def find_causes(results: Iterable[TitleResult], language: str = ENGLISH) -> list[RootCause]:
    """The shared causes, largest first, and then what is left of each rule. Accepted findings have none."""
    groups: dict[tuple[str, str, Hashable], list[_Case]] = defaultdict(list)
    for case in (_Case(page, one) for page in results for one in to_mend(page) if one.rule not in OBSTACLES):
        kind, detail = _kind_of(case)
        groups[kind, case.page.site, detail].append(case)
    causes: list[RootCause] = []
    copied: list[_Case] = []
    left: dict[str, list[_Case]] = defaultdict(list)
    for (kind, _, _), cases in groups.items():
        if kind and _size(cases) > 1:
            causes.append(_shared(kind, cases))
        elif len(cases) > 1 and all(case.finding.rule == duplicate_title.name for case in cases):
            copied += cases
        else:
            for case in cases:
                left[case.finding.rule].append(case)
    if copied:
        causes.append(_shared("copies", copied))
    causes += map(_of_rule, left.values())
    causes.sort(key=lambda cause: (not cause.is_shared, -cause.size, _GRAVITY[cause.severity]))
    say = catalogue(language).translate
    return [cause._replace(statement=say(cause.statement), remedy=say(cause.remedy)) for cause in causes]


def _kind_of(case: _Case) -> tuple[str, Hashable]:
    """The kind of cause, if any, and what tells one such cause from another."""
    page, (rule, _, said) = case
    if rule in _OF_LAYOUT and page.layout:
        return _OF_LAYOUT[rule], page.layout
    if rule == presence.missing_title.name and "/" in page.path:
        return "folder", _folder(page)
    if rule in _OF_SITE:
        return _OF_SITE[rule], None
    if rule in _OF_KIND or rule in _OF_WORD:
        return "fault", (rule, said.key if rule in _OF_KIND and isinstance(said, Message) else said)
    if rule in _OF_TITLE and page.title:
        return "archive" if _DATED_FOLDER.search(page.path) else "title", fold(page.title)
    if rule == form.long_title.name and (affix := _affix(page)):
        # Some templates have a date or an issue's number.
        return affix.side, re.sub(r"\d+", "0", affix.text)
    return "", rule


def _size(cases: Sequence[_Case]) -> int:
    """A copy has the same title, and the same text or the same path in another version of the site."""
    seen: set[Hashable] = set()
    size = 0
    for page, _ in cases:
        # Two lists may show the same posts, and are still two pages.
        is_list = _DATED_FOLDER.search(page.path)
        text = (page.title, page.heading, page.checksum) if page.checksum and not is_list else page.source
        place = page.site, page.title, without_edition(page.path)
        size += text not in seen and place not in seen
        seen |= {text, place}
    return size


def _shared(kind: str, cases: Sequence[_Case]) -> RootCause:
    size, (page, finding) = _size(cases), cases[0]
    if kind == "fault":
        is_same = all(case.finding.message == finding.message for case in cases)
        key = "cause.same.statement" if is_same else "cause.alike.statement"
        return _cause(message(key, pages=size, fault=finding.message), remedy_for(finding) or "", cases, size)
    kind = _why_shared(cases) if kind == "title" else kind
    text, remedy = _folder(page) if kind == "folder" else page.title or "", message(f"cause.{kind}.remedy")
    if kind in ("prefix", "suffix"):
        affixes = [(case, affix) for case in cases if (affix := _affix(case.page))]
        text = affixes[0][1].text
        length = len(text) // 2
        fitting = [case for case, affix in affixes if fits(affix.rest + affix.text[:length])]
        if fitting and length >= SHORTEST_AFFIX:
            remedy = message(f"cause.{kind}.shorten", length=length, count=_size(fitting))
    statement = message(f"cause.{kind}.statement", pages=size, text=clipped(" ".join(text.split()), LONGEST_QUOTED))
    return _cause(statement, remedy, cases, size)


def _why_shared(cases: Sequence[_Case]) -> str:
    is_list = any(finding.rule == unnumbered_series.name for page, _ in cases for finding in page.findings)
    if is_list and len({_PAGE_NUMBER.sub("", page.path) for page, _ in cases}) == 1:
        return "list"
    return Counter(_OF_TITLE[finding.rule] for _, finding in cases).most_common(1)[0][0]


def _folder(page: TitleResult) -> str:
    return page.path[: page.path.find("/") + 1]


def _of_rule(cases: Sequence[_Case]) -> RootCause:
    size, rule = _size(cases), cases[0].finding.rule
    statement = message("cause.rule.statement", name=message(f"rule.{rule}.name"), pages=size)
    remedies = {remedy_for(case.finding) or "" for case in cases}
    remedy = remedies.pop() if len(remedies) == 1 else message(f"rule.{rule}.remedy")
    return _cause(statement, remedy, cases, size)._replace(is_shared=False)


def _cause(statement: str, remedy: str, cases: Sequence[_Case], size: int) -> RootCause:
    if copies := len(cases) - size:
        statement = message("report.with-copies", statement=statement, count=copies)
    severity = min((case.finding.severity for case in cases), key=_GRAVITY.__getitem__)
    return RootCause(statement, remedy, severity, size, tuple(case.page for case in cases), is_shared=True)


class _Affix(NamedTuple):
    side: str
    text: str
    rest: str


def _affix(page: TitleResult) -> _Affix | None:
    """The longest part of the site's template without which the title would fit."""
    title = page.title or ""
    found = (
        _Affix("suffix" if start else "prefix", title[start:end], title[:start] + title[end:])
        for start, end, support in page.marks
        if support is Support.TEMPLATE
    )
    return max((one for one in found if one.rest and fits(one.rest)), key=lambda one: len(one.text), default=None)
