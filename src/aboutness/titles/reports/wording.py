"""The words in which reports speak to people."""

from enum import StrEnum

from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules.presence import OBSTACLES

# An unclosed title element swallows the whole page.
_LONGEST_SHOWN = 500


class Standing(StrEnum):
    """A verdict for people, worst first. Unlike `cantTell`, it parts a doubtful title from a page that we never saw."""

    FAILED = "failed"
    TO_REVIEW = "to review"
    NOT_JUDGED = "not judged"
    PASSED = "passed"


def standing_of(result: TitleResult) -> Standing:
    verdict = result.verdict
    if verdict == Verdict.PASSED:
        return Standing.PASSED
    if verdict == Verdict.FAILED:
        return Standing.FAILED
    return Standing.NOT_JUDGED if any(rule in OBSTACLES for rule, _, _ in result.findings) else Standing.TO_REVIEW


def shown_score(result: TitleResult) -> float | None:
    """Rounded down, or 9.96 would seem to reach a threshold of 10."""
    return None if result.score is None else int(result.score * 10) / 10


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
