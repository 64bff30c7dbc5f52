"""What a rule is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from aboutness.titles.results import Severity, Verdict
from aboutness.titles.site.context import PageContext

WORDS_SHOWN = 4


class Rating(NamedTuple):
    """What the scorer says of a title. It is empty for a page with no title or no text."""

    score: float | None = None
    verdict: Verdict | None = None
    key_words: tuple[str, ...] = ()
    """What it takes the page to be about."""

    @property
    def about(self) -> str:
        """To end a message with."""
        return f"; the page is about {quoted(list(self.key_words[:WORDS_SHOWN]))}" if self.key_words else ""


Check = Callable[[PageContext, Rating], str | None]
"""Gives the message for a page that breaks the rule."""


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    severity: Severity
    summary: str
    help: str
    check: Check


def rule(name: str, severity: Severity) -> Callable[[Check], Rule]:
    """Makes a rule of a check. The first paragraph of its docstring is the summary, and the rest the help."""

    def define(check: Check) -> Rule:
        summary, _, help = (check.__doc__ or name).partition("\n\n")
        return Rule(name, severity, summary, " ".join(help.split()), check)

    return define


def quoted(words: list[str]) -> str:
    return ", ".join(f"'{word}'" for word in words)
