"""One HTML file to hand to a client. The results go in as data, and the scripts in `assets` draw what is in view."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from html import escape
from importlib.metadata import version
from importlib.resources import files
from itertools import islice
from typing import TextIO
from zlib import crc32

from aboutness.html_report import embedded_json, self_contained_page
from aboutness.messages import Catalogue
from aboutness.terminal import printable
from aboutness.titles.reports.causes import RootCause, find_causes
from aboutness.titles.reports.links import folder_link, own_address, shown_source
from aboutness.titles.reports.sections import Outline, outline_of
from aboutness.titles.reports.summary import MISSES_NAMED, Summary, worst_first
from aboutness.titles.reports.wording import (
    Standing,
    clipped,
    needs_no_title,
    needs_work,
    remedy_for,
    shown_origin,
    shown_score,
    standing_of,
    to_mend,
    without_place,
)
from aboutness.titles.results import Finding, Support, TitleResult, file_path
from aboutness.titles.rules import RULES
from aboutness.titles.rules.presence import OBSTACLES
from aboutness.titles.rules.width import MOST_PIXELS

KEY_TERMS_SHOWN = 5
_FOR_SCRIPTS = ("html.", "standing.", "severity.")
_GAP = re.compile(r"\$\{(.+?)\}")
_SCRIPTS = ("words", "results", "filters", "decisions", "marks", "downloads", "editor", "overview", "table", "start")


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    summary = Summary()
    pages = sorted(
        summary.counting(results), key=lambda page: (page.is_dead_link, needs_no_title(page), worst_first(page))
    )
    outline = outline_of([page.source for page in pages])
    name = printable(clipped(_site_name(pages) or outline.name))
    title = words.say("report.title-of", site=name) if name else words.say("report.title")
    byline = words.say("html.byline", pages=summary.pages, day=date.today(), version=version("aboutness"))
    if summary.profiles:
        byline = words.say("html.profile", byline=byline, names=tuple(summary.profiles))
    parts = {
        "heading": escape(title),
        "byline": escape(byline),
        "summary": escape(". ".join(summary.lines(words.language))),
        "shortfall": _shortfall(summary, pages, outline.addresses, words),
        "data": embedded_json("results", _data(pages, outline, folder_link(pages, outline, stream), words)),
    }
    # A name with a dot in it is the key of a message.
    body = _GAP.sub(lambda gap: escape(words.say(gap[1])) if "." in gap[1] else parts[gap[1]], _asset("report.html"))
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    stream.write(self_contained_page(title, body, style=_asset("report.css"), script=script, language=words.language))


def _shortfall(summary: Summary, pages: list[TitleResult], addresses: list[str], words: Catalogue) -> str:
    """Plain HTML above the charts, so that nobody takes a part of the site for the whole."""
    if not summary.shortfall:
        return ""
    missed = (
        words.say("obstacle.at", place=address, reason=without_place(page.findings[0].message))
        for page, address in zip(pages, addresses, strict=True)
        if page.missed
    )
    lines = [printable(clipped(line)) for line in islice(missed, MISSES_NAMED)]
    if rest := summary.misses.total() - len(lines):
        lines.append(words.say("html.more-missed", count=rest))
    listing = f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>" if lines else ""
    return f'<div class="card shortfall"><h2>{escape(words.translate(summary.shortfall))}</h2>{listing}</div>'


def _site_name(pages: list[TitleResult]) -> str | None:
    """The site's name as most titles have it. It makes a better heading than a folder's name, such as "public"."""
    names = Counter(
        page.title[start:end].strip(" \xa0-–—|:·•»«/")
        for page in pages
        for start, end, support in page.marks
        if page.title and support == Support.TEMPLATE
    )
    return next((name for name, count in names.most_common(1) if count > len(pages) / 2), None)


def _data(pages: list[TitleResult], outline: Outline, folder: str | None, words: Catalogue) -> dict[str, object]:
    causes = find_causes(pages, words.language)
    rows = _Rows(causes, words, is_linked=folder is not None)
    return {
        "pages": [*map(rows.row, pages, outline.addresses, outline.sections)],
        "remedies": list(rows.remedies),
        "causes": [(clipped(one.statement), one.remedy, one.severity, one.is_shared) for one in causes],
        "standings": [standing.key for standing in Standing],
        "obstacles": list(OBSTACLES),
        "rules": {name: [words.say(f"rule.{name}.{part}") for part in ("name", "summary", "help")] for name in RULES},
        "patterns": {key: text for key, text in words.patterns.items() if key.startswith(_FOR_SCRIPTS)},
        "folder": folder,
        "mostPixels": MOST_PIXELS,
        # The browser stores decisions under this, so they carry over to a report with the same titles and suggestions.
        "identity": sum(crc32(ascii((page.source, page.title, page.suggestion)).encode()) for page in pages),
    }


class _Rows:
    """Makes each page a list of values, which `results.js` unpacks in order. Field names would double the file."""

    def __init__(self, causes: list[RootCause], words: Catalogue, *, is_linked: bool) -> None:
        self._words, self._is_linked = words, is_linked
        self.remedies: dict[str | None, int] = {}
        self._causes: dict[int, list[int]] = defaultdict(list)
        for number, cause in enumerate(causes):
            for page in cause.pages:
                self._causes[id(page)].append(number)

    def row(self, page: TitleResult, address: str, section: str) -> tuple[object, ...]:
        mended = to_mend(page)
        return (
            address,
            section,
            standing_of(page).key,
            shown_score(page),
            page.title,
            page.marks,
            [
                self._finding(finding, remedy_for(page, finding) if finding in mended else None)
                for finding in page.findings
            ],
            [(finding.rule, reason) for finding, reason in page.accepted],
            page.key_terms[:KEY_TERMS_SHOWN],
            page.duplicate_group,
            page.language,
            list(page.rgaa.values()),
            None if self._is_linked else own_address(page),
            int(page.is_dead_link),
            *(self._work(page, address) if needs_work(page) else ()),
        )

    def _finding(self, finding: Finding, remedy: str | None) -> tuple[object, ...]:
        number = self.remedies.setdefault(remedy and self._words.translate(remedy), len(self.remedies))
        said = self._words.translate(without_place(finding.message))
        return finding.rule, finding.severity, clipped(said), number

    def _work(self, page: TitleResult, address: str) -> tuple[object, ...]:
        """The further values of a page with findings: what the reader decides by, and its names for the downloads."""
        source, path = shown_source(page, address), file_path(page) if page.path != page.source else address
        return (
            self._causes[id(page)],
            page.suggestion,
            page.heading,
            page.first_sentence,
            page.description,
            shown_origin(page),
            None if source == address else source,
            None if path == address else path,
        )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")
