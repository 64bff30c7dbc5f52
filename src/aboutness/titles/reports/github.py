"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections import Counter
from collections.abc import Iterable
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.page.records import ObstacleKind
from aboutness.terminal import printable
from aboutness.titles.reports.alerts import Alert, alerts_of
from aboutness.titles.reports.summary import Summary
from aboutness.titles.reports.wording import to_mend
from aboutness.titles.results import Severity, TitleResult
from aboutness.urls import host_of

MOST_ANNOTATIONS = 10
"""GitHub shows this many of each level in one step, and silently drops the rest."""

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.REVIEW: "notice"}
# As GitHub's own toolkit escapes them. `printable` has spelt out the line ends.
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    summary, levels, listed = Summary(), Counter[str](), []
    alerts = sorted(filter(_needs_edit, alerts_of(summary.counting(results))), key=_urgency)
    if summary.shortfall:
        level = "error" if summary.incomplete else "warning"
        stream.write(_command(level, words.translate(summary.shortfall), title=words.say("report.page-titles")))
        levels[level] += 1
    for alert in alerts:
        levels[level := _LEVELS[alert.finding.severity]] += 1
        if levels[level] <= MOST_ANNOTATIONS:
            stream.write(_annotation(level, alert, words))
        else:
            file, line = alert.place
            said = words.say("report.named", name=alert.finding.rule, text=alert.message(words))
            listed.append(f"{level} {file}:{line} {said}")
    if listed:
        stream.write(words.say("report.more-findings", most=MOST_ANNOTATIONS, count=len(listed)) + "\n")
    # The runner also obeys "##[command]" anywhere in a line, and a page's title could hold that.
    stream.writelines(printable(line).replace("##[", "## [") + "\n" for line in listed)


def _needs_edit(alert: Alert) -> bool:
    """False for a site's own 404 page, and for a duplicate that goes away once the title's other fault is mended."""
    is_error_page = alert.finding.rule == ObstacleKind.ERROR_PAGE and not alert.result.missed
    return not is_error_page and alert.finding in to_mend(alert.result)


def _urgency(alert: Alert) -> tuple[int, bool]:
    """A sort key: the gravest first, then those with an origin, since only those can be shown in a diff."""
    return alert.gravity, not alert.result.origin


def _annotation(level: str, alert: Alert, words: Catalogue) -> str:
    file, line = alert.place
    place = {} if host_of(alert.result.source) else {"file": file, "line": str(line)}
    return _command(level, alert.message(words), **place, title=alert.finding.rule)


def _command(name: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{key}={printable(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    return f"::{name} {listed}::{printable(message).translate(_IN_MESSAGE)}\n"
