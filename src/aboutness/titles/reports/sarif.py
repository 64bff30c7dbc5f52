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
    notes = [(level if line == summary.shortfall else "note", line) for line in summary.lines()]
    notes += [
        (level, f"Missed {result.source if host_of(result.source) else result.path}: {result.findings[0].message}")
        for result in summary.first_misses
    ]
    if len(kept) > MAX_RESULTS:
        notes.append(("note", f"Only the gravest {MAX_RESULTS:,} findings are listed, the most that GitHub accepts"))
    run = {
        "tool": {
            "driver": {"name": "aboutness", "version": version("aboutness"), "rules": [*map(_rule, RULES.values())]}
        },
        "invocations": [
            {
                "executionSuccessful": not summary.incomplete,
                "toolExecutionNotifications": [
                    {"level": level, "message": _message(clipped(note))} for level, note in notes
                ],
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [*map(_result, kept[:MAX_RESULTS])],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    stream.write(json.dumps(log) + "\n")


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.help[:_LONGEST_DESCRIPTION]},
        "help": {"text": rule.help},
        "defaultConfiguration": {"level": _LEVELS.get(rule.severity, "none")},
        "properties": {"tags": ["accessibility"]},
    }


def _result(alert: Alert) -> dict[str, object]:
    (file, line), rule = alert.place, alert.finding.rule
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1}
    # Of the page and not of its origin, which others may share. Without the line, which any edit may move.
    fingerprint = sha256(json.dumps([_uri(alert.page), rule, alert.result.title]).encode()).hexdigest()[:16]
    return {
        "ruleId": rule,
        "level": _LEVELS[alert.finding.severity],
        "message": _message(alert.message),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(file)}, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:1"},
    }


def _uri(file: str) -> str:
    return quote(file, errors="backslashreplace")
