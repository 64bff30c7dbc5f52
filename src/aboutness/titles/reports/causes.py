"""The causes of a site's findings, each with the edit that would mend it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aboutness.messages import ENGLISH, Message, catalogue, message
from aboutness.titles.reports.affixes import affix_of
from aboutness.titles.reports.grouping import Case, distinct, folder_of, grouped, size_of, why_shared
from aboutness.titles.reports.wording import clipped, remedy_for
from aboutness.titles.results import Finding, Severity, TitleResult
from aboutness.titles.rules.uniqueness import duplicate_title, unnumbered_series
from aboutness.titles.rules.width import fits

LONGEST_QUOTED = 120
# We advise halving a template's prefix or suffix only if this much is left for a separator and a name.
SHORTEST_AFFIX = 10

_GRAVITY = {Severity.ERROR: 0, Severity.REVIEW: 1, Severity.WARNING: 2}


class RootCause(NamedTuple):
    statement: str
    remedy: str
    severity: Severity
    """Of its gravest finding."""
    size: int
    """How many pages it touches. Copies of a page count once."""
    pages: tuple[TitleResult, ...]
    is_shared: bool
    """Whether one edit mends all its pages. If not, it only gathers one rule's remaining findings."""


def find_causes(results: Iterable[TitleResult], language: str = ENGLISH) -> list[RootCause]:
    """Shared causes, largest first, then what is left of each rule, gravest first. Accepted findings have none."""
    causes: list[RootCause] = []
    copied: list[Case] = []
    left: dict[str, list[Case]] = defaultdict(list)
    for (kind, _, _), cases in grouped(results).items():
        if kind == "series" or (kind and size_of(cases) > 1):
            causes.append(_shared(kind, cases))
        elif len(cases) > 1 and all(case.finding.rule == duplicate_title.name for case in cases):
            copied += cases
        else:
            for case in cases:
                left[case.finding.rule].append(case)
    if copied:
        causes.append(_shared("copies", copied))
    causes.sort(key=lambda cause: (-cause.size, _GRAVITY[cause.severity]))
    causes += sorted(map(_of_rule, left.values()), key=lambda cause: (_GRAVITY[cause.severity], -cause.size))
    say = catalogue(language).translate
    return [cause._replace(statement=say(cause.statement), remedy=say(cause.remedy)) for cause in causes]


def _shared(kind: str, cases: Sequence[Case]) -> RootCause:
    size, (page, finding) = size_of(cases), cases[0]
    if kind == "fault":
        is_same = all(case.finding.message == finding.message for case in cases)
        key = "cause.same.statement" if is_same else "cause.alike.statement"
        return _cause(message(key, pages=size, fault=finding.message), remedy_for(page, finding) or "", cases, size)
    if kind == "series":
        return _of_lists(cases)
    if kind == "sections":
        first, second = sorted({folder_of(page) for page, _ in cases})
        statement = message("cause.sections.statement", pages=size, first=first, second=second)
        return _cause(statement, message("cause.sections.remedy"), cases, size)
    if kind == "title":
        kind = why_shared(cases)
    text, remedy = folder_of(page) if kind == "folder" else page.title or "", message(f"cause.{kind}.remedy")
    if kind in ("prefix", "suffix"):
        affixes = [(case, affix) for case in cases if (affix := affix_of(case.page))]
        text = affixes[0][1].text
        length = len(text) // 2
        fitting = [case for case, affix in affixes if fits(affix.rest + affix.text[:length])]
        if fitting and length >= SHORTEST_AFFIX:
            remedy = message(f"cause.{kind}.shorten", length=length, count=size_of(fitting))
    statement = message(f"cause.{kind}.statement", pages=size, text=clipped(" ".join(text.split()), LONGEST_QUOTED))
    return _cause(statement, remedy, cases, size)


def _of_lists(cases: Sequence[Case]) -> RootCause:
    """The cause for paged lists that repeat one title. Each list has one warning, which gives its number of pages."""
    lists = distinct([case for case in cases if case.finding.rule == unnumbered_series.name])
    pages = sum(_length(finding) for _, finding in lists)
    statement = message("cause.series.statement", pages=pages, lists=len(lists))
    each = tuple({id(page): page for page, _ in cases}.values())
    return RootCause(statement, message("cause.series.remedy"), _gravest(cases), pages, each, is_shared=True)


def _length(series: Finding) -> int:
    count = series.message.values["count"] if isinstance(series.message, Message) else None
    return count if isinstance(count, int) else 1


def _of_rule(cases: Sequence[Case]) -> RootCause:
    size, rule = size_of(cases), cases[0].finding.rule
    statement = message("cause.rule.statement", name=message(f"rule.{rule}.name"), pages=size)
    remedies = {remedy_for(*case) or "" for case in cases}
    remedy = remedies.pop() if len(remedies) == 1 else message(f"rule.{rule}.remedy")
    return _cause(statement, remedy, cases, size)._replace(is_shared=False)


def _cause(statement: str, remedy: str, cases: Sequence[Case], size: int) -> RootCause:
    if copies := len(cases) - size:
        statement = message("report.with-copies", statement=statement, count=copies)
    return RootCause(statement, remedy, _gravest(cases), size, tuple(case.page for case in cases), is_shared=True)


def _gravest(cases: Sequence[Case]) -> Severity:
    return min((case.finding.severity for case in cases), key=_GRAVITY.__getitem__)
