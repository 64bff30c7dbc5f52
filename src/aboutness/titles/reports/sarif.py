"""SARIF 2.1.0, within what GitHub's code scanning accepts."""

import heapq
import json
import posixpath
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from aboutness.terminal import printable
from aboutness.titles.reports.sections import is_file
from aboutness.titles.reports.summary import Summary
from aboutness.titles.reports.wording import clipped
from aboutness.titles.results import Finding, Severity, TitleResult, file_path
from aboutness.titles.rules import RULES, Rule
from aboutness.urls import host_of

MAX_RESULTS = 25_000
"""GitHub rejects a run with more."""

_LONGEST_DESCRIPTION = 1024
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.REVIEW: "note"}
_GRAVITY = {severity: place for place, severity in enumerate(_LEVELS)}
# In a message, braces mark a placeholder (SARIF 3.11.5) and brackets a link (3.11.6).
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": "\\\\", "<": r"\<"})


def write(results: Iterable[TitleResult], stream: TextIO) -> None:
    summary = Summary()
    alerts = (
        (result, finding)
        for result in summary.counting(results)
        for finding in result.findings
        if finding.severity in _LEVELS
    )
    kept = heapq.nsmallest(MAX_RESULTS + 1, alerts, key=lambda alert: _GRAVITY[alert[1].severity])
    level = "error" if summary.incomplete else "warning"
    notes = [(level if line == summary.shortfall else "note", line) for line in summary.lines()]
    notes += [
        (level, f"Missed {result.source if host_of(result.source) else result.path}: {result.findings[0].message}")
        for result in summary.first_misses
    ]
    if len(kept) > MAX_RESULTS:
        notes.append(("note", f"Only the gravest {MAX_RESULTS:,} findings are listed, the most that GitHub accepts"))
    root = _repository_root()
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
        "results": [_alert(result, finding, root) for result, finding in kept[:MAX_RESULTS]],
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


def _alert(result: TitleResult, finding: Finding, root: Path) -> dict[str, object]:
    message = clipped(finding.message).removesuffix(".") + "."
    if result.suggestion:
        message += f" Suggested title: “{result.suggestion}”."
    if host_of(result.source):
        message += f" Page: {clipped(result.source)}"
    uri = quote(_file_name(result, root), errors="backslashreplace")
    line = result.line or 1
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1}
    # Without the line, so that an alert stays the same alert when a template moves the title.
    fingerprint = sha256(json.dumps([uri, finding.rule, result.title]).encode()).hexdigest()[:16]
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message(message),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:1"},
    }


def _file_name(result: TitleResult, root: Path) -> str:
    """Always relative, since one `https:` location gets the whole upload rejected."""
    path = posixpath.normpath(f"/{file_path(result)}").lstrip("/") or "index.html"
    if host := host_of(result.source):
        return f"{host}/{path}"
    # GitHub does not follow symbolic links.
    if is_file(result) and (file := Path(result.source).resolve()).is_relative_to(root):
        return file.relative_to(root).as_posix()
    return path


def _repository_root() -> Path:
    here = Path.cwd().resolve()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
