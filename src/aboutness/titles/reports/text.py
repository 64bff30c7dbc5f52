"""The report for a terminal: the worst pages first, then the counts."""

import os
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TextIO

from aboutness.tallies import counted
from aboutness.terminal import printable
from aboutness.titles.reports.summary import Summary, worst_first
from aboutness.titles.reports.wording import Standing, clipped, shown_score, standing_of
from aboutness.titles.results import Severity, TitleResult

FEW_PAGES = 20
"""Up to this many, pages that need no action are listed too."""

_BOLD, _DIM, _RED, _GREEN, _YELLOW, _BLUE, _CYAN = "1", "2", "31", "32", "33", "94", "36"
_STANDINGS = {Standing.FAILED: _RED, Standing.TO_REVIEW: _YELLOW, Standing.NOT_JUDGED: _CYAN, Standing.PASSED: _GREEN}
_SEVERITIES = {Severity.ERROR: _RED, Severity.REVIEW: _YELLOW, Severity.WARNING: _BLUE, Severity.SKIP: _CYAN}
_MARGIN = 12


@dataclass(frozen=True, slots=True)
class _Screen:
    colour: bool = False
    width: int | None = None
    """None for a file or a pipe, where whole lines are easier to search."""

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text

    def entry(self, label: str, style: str, text: str) -> str:
        text = printable(clipped(text))
        lines = textwrap.wrap(text, max(self.width - _MARGIN, 20), break_on_hyphens=False) if self.width else [text]
        return self.paint(f"  {label}".ljust(_MARGIN), style) + ("\n" + " " * _MARGIN).join(lines) + "\n"


def write(results: Iterable[TitleResult], stream: TextIO) -> None:
    summary = Summary()
    listed = [result for result in summary.counting(results) if result.findings or summary.pages <= FEW_PAGES]
    listed.sort(key=worst_first)
    screen = _screen(stream)
    in_full = [result for result in listed if result.findings or summary.pages == 1]
    for standing, group in groupby(in_full, standing_of):
        stream.writelines(_group(list(group), standing, screen))
    if 1 < summary.pages <= FEW_PAGES and (clean := listed[len(in_full) :]):
        stream.write("".join(_heading(result, screen) for result in clean) + "\n")
    *details, totals = summary.lines()
    stream.writelines(f"{line}\n" for line in details)
    stream.write(screen.paint(totals, f"{_BOLD};{_RED}" if summary.exit_status else _BOLD) + "\n")


def _screen(stream: TextIO) -> _Screen:
    if not stream.isatty():
        return _Screen()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return _Screen(colour, shutil.get_terminal_size().columns)


def _group(pages: list[TitleResult], standing: Standing, screen: _Screen) -> Iterator[str]:
    # Warnings by the thousand would push the failures out of a terminal's scrollback.
    shown = pages[:FEW_PAGES] if screen.width and standing in (Standing.PASSED, Standing.NOT_JUDGED) else pages
    for result in shown:
        yield _heading(result, screen) + "".join(_details(result, screen)) + "\n"
    if hidden := len(pages) - len(shown):
        kind = "with only warnings" if standing == Standing.PASSED else standing
        yield screen.paint(f"… and {counted(hidden, 'more page')} {kind}: --output FILE lists them all", _DIM) + "\n\n"


def _heading(result: TitleResult, screen: _Screen) -> str:
    standing = standing_of(result)
    # Editors open "file:line", but the suffix would spoil a URL.
    line = f":{result.line}" if result.line and "://" not in result.source else ""
    score = "" if result.score is None else screen.paint(f"  score {shown_score(result)}", _DIM)
    label = screen.paint(standing.ljust(_MARGIN), f"{_BOLD};{_STANDINGS[standing]}")
    missed = screen.paint("  missed", _YELLOW) if result.missed else ""
    return f"{label}{screen.paint(printable(result.source) + line, _BOLD)}{score}{missed}\n"


def _details(result: TitleResult, screen: _Screen) -> Iterator[str]:
    if result.title:
        yield screen.entry("title", _DIM, result.title)
    for rule, severity, message in result.findings:
        yield screen.entry(severity, _SEVERITIES[severity], f"{rule}: {message}")
    for finding, reason in result.accepted:
        yield screen.entry("accepted", _DIM, f"{finding.rule}: {reason}")
    if result.suggestion:
        yield screen.entry("try", _GREEN, result.suggestion)
