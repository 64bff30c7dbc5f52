"""From a rated page to its result."""

from collections.abc import Collection, Iterable, Iterator

from aboutness.page import ObstacleKind
from aboutness.titles.reading.digest import OPENING_LENGTH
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
from aboutness.titles.rules import ADVICE, FAULTS, Rule, form, presence, tidying, uniqueness
from aboutness.titles.rules.page_facts import heading_of, indexability, shown_canonical, telling, telling_words
from aboutness.titles.rules.rule import Rating
from aboutness.titles.site.context import PageContext

_PRESENCE = (presence.missing_title, presence.empty_title)
# A title that has to be written again needs none of this.
_MOOT_ADVICE = (form.short_title, form.long_title, form.repeated_keywords, tidying.untidy_title)


def judge(context: PageContext, rating: Rating, ignore: Collection[str], profile: str | None) -> TitleResult:
    page = context.page
    obstacle = presence.OBSTACLES[page.obstacle.kind] if page.obstacle else None
    applicable = _applicable(context)
    fault = next(_findings(applicable, context, rating), None)
    untitled = fault is not None and any(fault.rule == rule.name for rule in _PRESENCE)
    outcomes = _outcomes(fault, obstacle, untitled=untitled, seen=bool(applicable))

    if fault and fault.rule in ignore and not untitled:
        fault = next(_findings((rule for rule in applicable if rule.name not in ignore), context, rating), None)

    advice: tuple[Rule, ...] = ADVICE
    if untitled or applicable is not FAULTS:
        advice = (presence.several_titles,) if applicable else ()
    elif fault and fault.severity is Severity.ERROR:
        advice = tuple(rule for rule in ADVICE if rule not in _MOOT_ADVICE)
    found = [fault] if fault else []
    found += _findings(advice, context, rating)
    findings = [finding for finding in found if finding.rule not in ignore]
    missed = bool(page.obstacle and page.obstacle.is_miss)
    if obstacle and (missed or not any(finding.severity is Severity.ERROR for finding in findings)):
        findings[:0] = _findings([obstacle], context, rating)
    twins = None if uniqueness.duplicate_title.name in ignore else context.sharing.duplicate
    heading = heading_of(context) if applicable else None
    return TitleResult(
        source=page.source,
        title=page.title,
        score=0.0 if untitled else rating.score,
        outcomes=outcomes,
        findings=tuple(findings),
        suggestion=None,
        language=page.language,
        path=page.path,
        site=page.site,
        line=page.title_line,
        marks=tuple(_marks(context)),
        key_terms=telling(rating.key_words, page.language),
        duplicate_group=twins.group if twins and not twins.are_editions else None,
        profile=profile,
        missed=missed,
        is_dead_link=bool(page.obstacle and page.obstacle.is_dead_link),
        heading=heading,
        first_sentence=(page.first_sentence or None) if applicable else None,
        description=page.description or None,
        role=context.role if applicable is FAULTS else None,
        canonical=page.canonical and shown_canonical(page),
        indexability=indexability(page) if applicable else None,
        inbound_links=context.inbound_links,
        columns=page.columns,
        # Pages that hold only a video or a form have the same few words around it.
        checksum=page.checksum if heading or len(page.opening) == OPENING_LENGTH else 0,
        layout=page.layout,
    )


def _applicable(context: PageContext) -> tuple[Rule, ...]:
    """What stands in a page's place needs a title too, though not the page's."""
    match context.page.obstacle and context.page.obstacle.kind:
        case None | ObstacleKind.NO_TEXT:
            return FAULTS
        case ObstacleKind.SCRIPT_SHELL | ObstacleKind.ERROR_PAGE | ObstacleKind.BOT_WALL | ObstacleKind.CONSENT_WALL:
            return _PRESENCE
    return ()


def _findings(rules: Iterable[Rule], context: PageContext, rating: Rating) -> Iterator[Finding]:
    return (Finding(rule.name, rule.severity, message) for rule in rules if (message := rule.check(context, rating)))


def _outcomes(fault: Finding | None, obstacle: Rule | None, *, untitled: bool, seen: bool) -> dict[str, Verdict]:
    if untitled:
        return {HAS_TITLE: Verdict.FAILED, DESCRIPTIVE_TITLE: Verdict.INAPPLICABLE}
    gravest = fault or obstacle
    descriptive = gravest.severity.verdict if gravest else Verdict.PASSED
    return {HAS_TITLE: Verdict.PASSED if seen else descriptive, DESCRIPTIVE_TITLE: descriptive}


def _marks(context: PageContext) -> Iterator[Mark]:
    prefix, subject, suffix = context.template
    if prefix:
        yield Mark(0, len(prefix), Support.TEMPLATE)
    for word in telling_words(context):
        yield Mark(word.start, word.end, Support.SUPPORTED if word.supported else Support.UNSUPPORTED)
    if suffix:
        end = len(prefix) + len(subject)
        yield Mark(end, end + len(suffix), Support.TEMPLATE)
