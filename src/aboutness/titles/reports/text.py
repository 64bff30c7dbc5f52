"""The report for a terminal: the causes, then the worst pages, then the counts."""

import os
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.terminal import printable
from aboutness.titles.reports.causes import RootCause, find_causes
from aboutness.titles.reports.summary import Summary, worst_first
from aboutness.titles.reports.wording import (
    Standing,
    clipped,
    needs_no_title,
    needs_work,
    remedies_for,
    shown_origin,
    shown_score,
    standing_of,
)
from aboutness.titles.results import Severity, TitleResult

FEW_PAGES = 20
"""Up to this many, pages that need no action are listed too."""
CAUSES_SHOWN = 10
MANY_PAGES = 5
"""A cause with this many pages is said once, and not again under each page that only has warnings."""

_BOLD, _DIM, _RED, _GREEN, _YELLOW, _BLUE, _CYAN = "1", "2", "31", "32", "33", "94", "36"
_STANDINGS = {Standing.FAILED: _RED, Standing.TO_REVIEW: _YELLOW, Standing.NOT_JUDGED: _CYAN, Standing.PASSED: _GREEN}
_SEVERITIES = {Severity.ERROR: _RED, Severity.REVIEW: _YELLOW, Severity.WARNING: _BLUE, Severity.SKIP: _CYAN}


class _Screen:
    def __init__(self, stream: TextIO, words: Catalogue) -> None:
        self.words = words
        self.width = shutil.get_terminal_size().columns if stream.isatty() else None
        """None for a file or a pipe, where whole lines are easier to search."""
        self._colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.labels = {key: words.say(key) for key in words.patterns if key.startswith(("label.", "severity."))}
        self.margin = max(map(len, self.labels.values())) + 4

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text

    def entry(self, key: str | None, style: str, text: str) -> str:
        """`key` is that of the label in the margin."""
        text, label = printable(clipped(text)), self.labels[key] if key else ""
        lines = textwrap.wrap(text, max(self.width - self.margin, 20), break_on_hyphens=False) if self.width else [text]
        return self.paint(f"  {label}".ljust(self.margin), style) + ("\n" + " " * self.margin).join(lines) + "\n"


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    summary = Summary()
    listed = [result for result in summary.counting(results) if result.findings or summary.pages <= FEW_PAGES]
    if summary.pages > FEW_PAGES:
        listed = [result for result in listed if result.findings and not needs_no_title(result)]
    listed.sort(key=worst_first)
    screen = _Screen(stream, words)
    causes = find_causes(listed, words.language) if summary.pages > 1 else []
    for _, alike in groupby(causes, lambda cause: cause.is_shared):
        stream.writelines(_causes(list(alike), screen))
    stream.writelines(_many(listed, causes, screen) if summary.pages > FEW_PAGES else _few(listed, screen))
    *details, totals = summary.lines(words.language)
    stream.writelines(f"{line}\n" for line in (*summary.conformity_lines(words.language), *details))
    stream.write(screen.paint(totals, f"{_BOLD};{_RED}" if summary.exit_status else _BOLD) + "\n")


def _causes(causes: list[RootCause], screen: _Screen) -> Iterator[str]:
    say, is_shared = screen.words.say, causes[0].is_shared
    shown = causes[:CAUSES_SHOWN] if is_shared and screen.width else causes
    yield screen.paint(say("report.causes" if is_shared else "report.singly"), _BOLD) + "\n"
    for cause in shown:
        yield screen.entry(f"severity.{cause.severity}", _SEVERITIES[cause.severity], cause.statement)
        if is_shared:
            yield screen.entry(None, _DIM, f"{cause.remedy} {say('report.example', page=cause.pages[0].path)}")
    if hidden := len(causes) - len(shown):
        yield screen.entry(None, _DIM, say("report.more-causes", count=hidden))
    yield "\n"


def _few(pages: list[TitleResult], screen: _Screen) -> Iterator[str]:
    in_full = [page for page in pages if page.findings or len(pages) == 1]
    yield from _in_full(in_full, screen)
    if clean := pages[len(in_full) :]:
        yield "".join(f"{_heading(page, screen)}\n" for page in clean) + "\n"


def _many(pages: list[TitleResult], causes: list[RootCause], screen: _Screen) -> Iterator[str]:
    shared = [cause for cause in causes if cause.is_shared][: CAUSES_SHOWN if screen.width else None]
    said_once = Counter(id(page) for cause in shared if cause.size >= MANY_PAGES for page in cause.pages)
    in_full, explained, dead = [], [], []
    for page in pages:
        if page.is_dead_link:
            dead.append(page)
        elif standing_of(page) == Standing.PASSED and said_once[id(page)] == len(page.findings):
            explained.append(page)
        else:
            in_full.append(page)
    yield from _in_full(in_full, screen)
    yield from _in_brief(explained, "report.explained", screen)
    yield from _in_brief(dead, "report.dead-links", screen)


def _in_full(pages: list[TitleResult], screen: _Screen) -> Iterator[str]:
    for standing, alike in groupby(pages, standing_of):
        group = list(alike)
        # Warnings by the thousand would push the failures out of a terminal's scrollback.
        shown = group[:FEW_PAGES] if screen.width and standing in (Standing.PASSED, Standing.NOT_JUDGED) else group
        for page in shown:
            yield f"{_heading(page, screen)}\n{''.join(_details(page, screen))}\n"
        if hidden := len(group) - len(shown):
            key = "report.more-warnings" if standing == Standing.PASSED else "report.more-unjudged"
            yield screen.paint(screen.words.say(key, count=hidden), _DIM) + "\n\n"


def _in_brief(pages: list[TitleResult], key: str, screen: _Screen) -> Iterator[str]:
    """A terminal gets their count. A file or a pipe also gets a line for each page."""
    if not pages:
        return
    say = screen.words.say
    counted = say(key, count=len(pages))
    yield screen.paint(say(f"report.listed-{'elsewhere' if screen.width else 'below'}", text=counted), _DIM) + "\n"
    for page in () if screen.width else pages:
        found = (say("report.named", name=rule, text=clipped(said)) for rule, _, said in page.findings)
        yield f"{_heading(page, screen)}  {printable(' | '.join(found))}\n"
    yield "\n"


def _heading(result: TitleResult, screen: _Screen) -> str:
    standing, score, say = standing_of(result), shown_score(result), screen.words.say
    # Editors open "file:line", but the suffix would spoil a URL.
    line = f":{result.line}" if result.line and "://" not in result.source else ""
    scored = "" if score is None else screen.paint(f"  {say('report.score', score=score)}", _DIM)
    name = f"{say(f'standing.{standing.key}.name')} ".ljust(screen.margin)
    missed = screen.paint(f"  {say('report.missed')}", _YELLOW) if result.missed else ""
    place = screen.paint(printable(result.source) + line, _BOLD)
    return f"{screen.paint(name, f'{_BOLD};{_STANDINGS[standing]}')}{place}{scored}{missed}"


def _details(result: TitleResult, screen: _Screen) -> Iterator[str]:
    say = screen.words.say
    facts = {"label.title": result.title, "label.origin": shown_origin(result)}
    if needs_work(result):
        facts |= {"label.heading": result.heading, "label.first-sentence": result.first_sentence}
    yield from (screen.entry(key, _DIM, text) for key, text in facts.items() if text)
    for rule, severity, message in result.findings:
        yield screen.entry(f"severity.{severity}", _SEVERITIES[severity], say("report.named", name=rule, text=message))
    for finding, reason in result.accepted:
        yield screen.entry("label.accepted", _DIM, say("report.named", name=finding.rule, text=reason))
    if remedies := remedies_for(result):
        yield screen.entry("label.remedy", _DIM, " ".join(map(screen.words.translate, remedies)))
    if result.suggestion:
        yield screen.entry("label.suggestion", _GREEN, result.suggestion)
