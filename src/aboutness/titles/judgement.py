"""From a scored case to its result."""

from collections.abc import Collection, Iterable, Iterator

from aboutness.page import ObstacleKind
from aboutness.titles.case import Case
from aboutness.titles.results import (
    DESCRIPTIVE_TITLE,
    HAS_TITLE,
    Finding,
    Mark,
    Severity,
    Support,
    TitleResult,
    Verdict,
)
from aboutness.titles.rules import ADVICE, FAULTS, Rule, form, presence, uniqueness

_PRESENCE = (presence.missing_title, presence.empty_title)


def judge(case: Case, ignore: Collection[str]) -> TitleResult:
    page = case.page
    obstacle = presence.OBSTACLES[page.obstacle.kind] if page.obstacle else None
    applicable = _applicable(case)
    fault = next(_findings(applicable, case), None)
    untitled = fault is not None and any(fault.rule == rule.name for rule in _PRESENCE)
    outcomes = _outcomes(fault, obstacle, untitled=untitled, seen=bool(applicable))

    if fault and fault.rule in ignore and not untitled:
        fault = next(_findings((rule for rule in applicable if rule.name not in ignore), case), None)

    advice: tuple[Rule, ...] = ADVICE
    if untitled or applicable is not FAULTS:
        advice = (presence.several_titles,) if applicable else ()
    elif fault and fault.severity is Severity.ERROR:
        # A title that has to be written again needs no advice on its length.
        advice = tuple(rule for rule in ADVICE if rule not in (form.short_title, form.long_title))
    found = [fault] if fault else []
    found += _findings(advice, case)
    findings = [finding for finding in found if finding.rule not in ignore]
    if obstacle and not any(finding.severity is Severity.ERROR for finding in findings):
        findings[:0] = _findings([obstacle], case)
    return TitleResult(
        source=page.source,
        title=page.title,
        score=0.0 if untitled else case.score,
        outcomes=outcomes,
        findings=tuple(findings),
        suggestion=None,
        language=page.language,
        path=page.path,
        site=page.site,
        line=page.title_line,
        marks=tuple(_marks(case)),
        key_terms=case.key_words,
        duplicate_group=case.duplicate.group
        if case.duplicate and uniqueness.duplicate_title.name not in ignore
        else None,
        profile=case.profile.name if case.profile else None,
    )


def _applicable(case: Case) -> tuple[Rule, ...]:
    """A wall's title is not the page's, and a script may yet replace a shell's."""
    match case.page.obstacle and case.page.obstacle.kind:
        case None | ObstacleKind.NO_TEXT:
            return FAULTS
        case ObstacleKind.SCRIPT_SHELL:
            return _PRESENCE
    return ()


def _findings(rules: Iterable[Rule], case: Case) -> Iterator[Finding]:
    return (Finding(rule.name, rule.severity, message) for rule in rules if (message := rule.check(case)))


def _outcomes(fault: Finding | None, obstacle: Rule | None, *, untitled: bool, seen: bool) -> dict[str, Verdict]:
    if untitled:
        return {HAS_TITLE: Verdict.FAILED, DESCRIPTIVE_TITLE: Verdict.INAPPLICABLE}
    gravest = fault or obstacle
    descriptive = gravest.severity.verdict if gravest else Verdict.PASSED
    return {HAS_TITLE: Verdict.PASSED if seen else descriptive, DESCRIPTIVE_TITLE: descriptive}


def _marks(case: Case) -> Iterator[Mark]:
    prefix, subject, suffix = case.template
    if prefix:
        yield Mark(0, len(prefix), Support.TEMPLATE)
    for word in case.subject_words:
        yield Mark(word.start, word.end, Support.SUPPORTED if word.supported else Support.UNSUPPORTED)
    if suffix:
        end = len(prefix) + len(subject)
        yield Mark(end, end + len(suffix), Support.TEMPLATE)
