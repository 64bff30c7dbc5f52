"""What a rule is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aboutness.titles.results import Severity

if TYPE_CHECKING:
    from aboutness.titles.site.context import PageContext

Check = Callable[["PageContext"], str | None]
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
