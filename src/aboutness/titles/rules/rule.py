"""What a rule is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from aboutness.titles.results import Severity, Verdict
from aboutness.titles.site.context import PageContext


class Rating(NamedTuple):
    """What the scorer says of a title. It is empty for a page with no title or no text."""

    score: float | None = None
    verdict: Verdict | None = None
    key_words: tuple[str, ...] = ()
    """What it takes the page to be about."""


Check = Callable[[PageContext, Rating], str | None]
"""Gives the message for a page that breaks the rule."""


@dataclass(frozen=True, slots=True)
class Rule:
    """Its words are in each language's catalogue, under `rule` and its name."""

    name: str
    severity: Severity
    check: Check


def rule(name: str, severity: Severity) -> Callable[[Check], Rule]:
    return lambda check: Rule(name, severity, check)
