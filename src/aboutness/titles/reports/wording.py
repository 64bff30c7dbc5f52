"""The words in which reports speak to people."""

import os
from enum import StrEnum
from functools import cache

from aboutness.messages import Message, catalogue, message
from aboutness.titles.reports.affixes import affix_of
from aboutness.titles.results import Finding, Severity, Support, TitleResult, Verdict
from aboutness.titles.rules import FAULTS, form, meaning
from aboutness.titles.rules.presence import OBSTACLES
from aboutness.titles.rules.uniqueness import duplicate_title
from aboutness.titles.scorer.stages import FAILING_SCORE, PASSING_SCORE

# An unclosed title element swallows the whole page.
_LONGEST_SHOWN = 500
_FAULTS = frozenset(rule.name for rule in FAULTS)
_BY_SCORE = frozenset(
    rule.name for rule in (meaning.copied_title, meaning.unrelated_title, meaning.wrong_subject, meaning.doubtful_title)
)
# From these scores up, the score alone would have given a better verdict.
_TOO_GOOD = {Severity.ERROR: FAILING_SCORE, Severity.REVIEW: PASSING_SCORE}


class Standing(StrEnum):
    """A verdict for people, worst first. It tells a doubtful title from an unread page, which are both `cantTell`."""

    FAILED = "failed"
    TO_REVIEW = "to review"
    NOT_JUDGED = "not judged"
    PASSED = "passed"

    @property
    def key(self) -> str:
        """Its name among the messages."""
        return self.replace(" ", "-")


def standing_of(result: TitleResult) -> Standing:
    verdict = result.verdict
    if verdict == Verdict.PASSED:
        return Standing.PASSED
    if verdict == Verdict.FAILED:
        return Standing.FAILED
    return Standing.NOT_JUDGED if any(rule in OBSTACLES for rule, _, _ in result.findings) else Standing.TO_REVIEW


def shown_score(result: TitleResult) -> float | None:
    """Rounded down, or 9.96 would seem to reach a threshold of 10.

    None where a rule overruled it, as when a title that fits its page fails for a misspelt word.
    """
    if (score := result.score) is None:
        return None
    limits = (_TOO_GOOD.get(severity) for rule, severity, _ in result.findings if rule not in _BY_SCORE)
    return None if any(limit and score >= limit for limit in limits) else int(score * 10) / 10


def needs_work(result: TitleResult) -> bool:
    """Whether something was found on its title."""
    return any(rule not in OBSTACLES for rule, _, _ in result.findings)


def needs_no_title(result: TitleResult) -> bool:
    """Whether it is a feed, a redirect or the like. Sites have hundreds, which would push real findings out of view."""
    return result.verdict is Verdict.INAPPLICABLE and not result.missed


def to_mend(result: TitleResult) -> list[Finding]:
    """The findings that each need an edit. `duplicate-title` needs none if a fault calls for a new title anyway."""
    has_fault = any(rule in _FAULTS for rule, _, _ in result.findings)
    return [finding for finding in result.findings if not (has_fault and finding.rule == duplicate_title.name)]


def remedies_for(result: TitleResult) -> list[str]:
    return [remedy for finding in to_mend(result) if (remedy := remedy_for(result, finding))]


def remedy_for(result: TitleResult, finding: Finding) -> str | None:
    """What to do about a finding, or None for a file that needs no title."""
    return _remedy(finding.rule, _case_of(result, finding))


def _case_of(result: TitleResult, finding: Finding) -> str:
    """The name under which a remedy may fit this page better than its rule's."""
    if result.is_dead_link:
        return "dead-link"
    if finding.rule == form.long_title.name:
        if affix := affix_of(result):
            return f"long-{affix.side}"
        if any(start == 0 and support is Support.TEMPLATE for start, _, support in result.marks):
            return "late-subject"
    return finding.message.key.removeprefix("finding.") if isinstance(finding.message, Message) else ""


@cache
def _remedy(rule: str, case: str) -> str | None:
    keys = (f"remedy.{case}", f"rule.{rule}.remedy")
    return next((message(key) for key in keys if key in catalogue().patterns), None)


def shown_origin(result: TitleResult) -> str | None:
    """Where the title was written, if not in the page's own file."""
    origin = result.origin
    if not origin or os.path.realpath(result.source).replace(os.sep, "/").endswith(f"/{origin.file}"):
        return None
    return f"{origin.file}:{origin.line}"


def without_place(said: str) -> str:
    """A message without the file and line that it may start with, so that a client does not see the auditor's paths."""
    if isinstance(said, Message) and said.key == "obstacle.line" and isinstance(reason := said.values["reason"], str):
        return reason
    return said


def clipped(text: str, longest: int = _LONGEST_SHOWN) -> str:
    return text if len(text) <= longest else text[:longest] + "…"
