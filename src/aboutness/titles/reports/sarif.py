"""SARIF 2.1.0, within what GitHub's code scanning accepts."""

import heapq
import json
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from typing import TextIO
from urllib.parse import quote

from aboutness.messages import Catalogue
from aboutness.terminal import printable
from aboutness.titles.reports.alerts import Alert, alerts_of
from aboutness.titles.reports.summary import Summary
from aboutness.titles.reports.wording import clipped
from aboutness.titles.results import Severity, TitleResult
from aboutness.titles.rules import RULES, Rule
from aboutness.urls import host_of

MAX_RESULTS = 25_000
"""GitHub rejects a run with more."""

_LONGEST_DESCRIPTION = 1024
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.REVIEW: "note"}
# In a message, braces mark a placeholder (SARIF 3.11.5) and brackets a link (3.11.6).
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": "\\\\", "<": r"\<"})


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    summary = Summary()
    kept = heapq.nsmallest(MAX_RESULTS + 1, alerts_of(summary.counting(results)), key=lambda alert: alert.gravity)
    level = "error" if summary.incomplete else "warning"
    shortfall = words.translate(summary.shortfall or "")
    notes = [(level if line == shortfall else "note", line) for line in summary.lines(words.language)]
    for result in summary.first_misses:
        page = result.source if host_of(result.source) else result.path
        notes.append((level, words.say("report.missed-page", page=page, reason=result.findings[0].message)))
    if len(kept) > MAX_RESULTS:
        notes.append(("note", words.say("report.gravest", count=MAX_RESULTS)))
    rules = [_rule(rule, words) for rule in RULES.values()]
    run = {
        "tool": {"driver": {"name": "aboutness", "version": version("aboutness"), "rules": rules}},
        "invocations": [
            {
                "executionSuccessful": not summary.incomplete,
                "toolExecutionNotifications": [
                    {"level": level, "message": _message(clipped(note))} for level, note in notes
                ],
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(alert, words) for alert in kept[:MAX_RESULTS]],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    stream.write(json.dumps(log) + "\n")


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}


def _rule(rule: Rule, words: Catalogue) -> dict[str, object]:
    keys = (f"rule.{rule.name}.{part}" for part in ("help", "remedy"))
    help = " ".join(words.say(key) for key in keys if key in words.patterns)
    return {
        "id": rule.name,
        "shortDescription": {"text": words.say(f"rule.{rule.name}.summary")},
        "fullDescription": {"text": help[:_LONGEST_DESCRIPTION]},
        "help": {"text": help},
        "defaultConfiguration": {"level": _LEVELS.get(rule.severity, "none")},
        "properties": {"tags": ["accessibility"]},
    }


def _result(alert: Alert, words: Catalogue) -> dict[str, object]:
    (file, line), rule = alert.place, alert.finding.rule
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1}
    # This uses the page and not its origin, which other pages may share. It has no line, which any edit may move.
    fingerprint = sha256(json.dumps([_uri(alert.page), rule, alert.result.title]).encode()).hexdigest()[:16]
    return {
        "ruleId": rule,
        "level": _LEVELS[alert.finding.severity],
        "message": _message(alert.message(words)),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(file)}, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:1"},
    }


def _uri(file: str) -> str:
    return quote(file, errors="backslashreplace")
