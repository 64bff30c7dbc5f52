"""One HTML file to hand to a client. The results go in as data, and the scripts in `assets` draw what is in view."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from html import escape
from importlib.metadata import version
from importlib.resources import files
from itertools import islice
from string import Template
from typing import TextIO

from aboutness.html_report import AUDIT_TITLE, embedded_json, self_contained_page
from aboutness.tallies import counted
from aboutness.terminal import printable
from aboutness.titles.reports.sections import layout_of
from aboutness.titles.reports.summary import MISSES_NAMED, Summary, worst_first
from aboutness.titles.reports.wording import Standing, clipped, shown_score, standing_of
from aboutness.titles.results import Support, TitleResult
from aboutness.titles.rules import RULES
from aboutness.titles.rules.presence import OBSTACLES

KEY_TERMS_SHOWN = 5


def write(results: Iterable[TitleResult], stream: TextIO) -> None:
    summary = Summary()
    pages = sorted(summary.counting(results), key=worst_first)
    layout = layout_of([page.source for page in pages])
    data = {
        "standings": list(Standing),
        "rules": {
            name: {"summary": rule.summary, "help": rule.help, "obstacle": name in OBSTACLES}
            for name, rule in RULES.items()
        },
        "pages": [*map(_row, pages, layout.addresses, layout.sections)],
    }
    name = printable(clipped(_site_name(pages) or layout.name))
    title = f"{AUDIT_TITLE}: {name}" if name else AUDIT_TITLE
    profiles = f" with the profile {', '.join(summary.profiles)}" if summary.profiles else ""
    body = Template(_asset("report.html")).substitute(
        heading=escape(title),
        byline=escape(
            f"{counted(summary.pages, 'page')}, audited on {date.today()} by aboutness {version('aboutness')}{profiles}"
        ),
        summary=escape(". ".join(summary.lines())),
        shortfall=_shortfall(summary, pages, layout.addresses),
        data=embedded_json("results", data),
    )
    script = "\n".join(map(_asset, ("results.js", "overview.js", "table.js")))
    stream.write(self_contained_page(title, body, style=_asset("report.css"), script=script))


def _shortfall(summary: Summary, pages: list[TitleResult], addresses: list[str]) -> str:
    """Plain HTML above the charts, so that nobody takes a part of the site for the whole."""
    if not summary.shortfall:
        return ""
    missed = (
        f"{address}: {_without_place(page.findings[0].message, page)}"
        for page, address in zip(pages, addresses, strict=True)
        if page.missed
    )
    items = [f"<li>{escape(printable(clipped(line)))}</li>" for line in islice(missed, MISSES_NAMED)]
    if rest := summary.misses.total() - len(items):
        items.append(f"<li>and {rest:,} more, in the table</li>")
    listing = f"<ul>{''.join(items)}</ul>" if items else ""
    return f'<div class="card shortfall"><h2>{escape(summary.shortfall)}</h2>{listing}</div>'


def _site_name(pages: list[TitleResult]) -> str | None:
    """What most titles' template calls the site, which says more than a folder named "public"."""
    names = Counter(
        page.title[start:end].strip(" \xa0-–—|:·•»«/")
        for page in pages
        for start, end, support in page.marks
        if page.title and support == Support.TEMPLATE
    )
    return next((name for name, count in names.most_common(1) if count > len(pages) / 2), None)


def _row(result: TitleResult, address: str, section: str) -> tuple[object, ...]:
    """A list, not an object: names would double the file. `results.js` unpacks it in this order."""
    return (
        address,
        section,
        standing_of(result),
        shown_score(result),
        result.title and clipped(result.title),
        result.marks,
        [(rule, severity, clipped(_without_place(message, result))) for rule, severity, message in result.findings],
        [(finding.rule, reason) for finding, reason in result.accepted],
        result.suggestion,
        result.key_terms[:KEY_TERMS_SHOWN],
        result.duplicate_group,
        result.language,
    )


def _without_place(message: str, result: TitleResult) -> str:
    """The message on a bad line starts with its file's whole path, which a client has no need of."""
    return message.removeprefix(f"{result.source}: ")


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")
