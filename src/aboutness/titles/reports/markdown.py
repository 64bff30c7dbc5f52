"""A summary for a pull request's comment or a job's page."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import TextIO

from aboutness.messages import Catalogue, message
from aboutness.terminal import printable
from aboutness.titles.reports.causes import RootCause, find_causes
from aboutness.titles.reports.summary import Summary, by_name, worst_first
from aboutness.titles.reports.wording import clipped, needs_work, remedies_for, standing_of, without_place
from aboutness.titles.results import TitleResult
from aboutness.urls import host_of

MOST_BYTES = 60_000
"""GitHub takes 65,536 characters in a comment, and 1 MiB in a job's summary. The rest is for a bot's own lines."""
CAUSES_SHOWN = 10
LONGEST_QUOTED = 200

# Kept free for the report's last lines.
_ENDING_BYTES = 500
_SIGNS = re.compile(r"[\\`*_\[\]<>@#|~&$]")


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    summary = Summary()
    listed = sorted((page for page in summary.counting(results) if page.missed or needs_work(page)), key=worst_first)

    def say(text: str) -> str:
        return _inline(text, words)

    *_, totals = summary.lines(words.language)
    blocks = [f"## {say(message('report.title'))}\n\n", f"**{totals}**\n\n"]
    blocks.append(" · ".join(summary.conformity_lines(words.language)) + "\n\n")
    if summary.accepted:
        blocks.append(f"{words.say('report.accepted', counts=by_name(summary.accepted))}\n\n")
    if shortfall := summary.shortfall:
        blocks.append(f"> [!WARNING]\n> {say(shortfall)}\n\n")
    for is_shared, causes in groupby(find_causes(listed), lambda cause: cause.is_shared):
        blocks.append(f"### {say(message('report.causes' if is_shared else 'report.singly'))}\n\n")
        blocks += _causes(list(causes), words)
    if listed:
        blocks.append(f"<details><summary>{words.say('report.pages-found', count=len(listed))}</summary>\n\n")
        room = MOST_BYTES - _ENDING_BYTES - sum(map(_bytes, blocks))
        for shown, page in enumerate(listed):
            entry = "".join(_page(page, words))
            if (room := room - _bytes(entry)) < 0:
                blocks.append(f"\n{say(message('report.more-pages', count=len(listed) - shown))}\n")
                break
            blocks.append(entry)
        blocks.append("\n</details>\n")
    stream.writelines(blocks)


def _causes(causes: list[RootCause], words: Catalogue) -> Iterator[str]:
    shown = causes[:CAUSES_SHOWN] if causes[0].is_shared else causes
    for cause in shown:
        severity = words.say(f"severity.{cause.severity}").capitalize()
        yield f"- **{severity}** · {_inline(cause.statement, words)}. {_inline(cause.remedy, words)}\n"
    if hidden := len(causes) - len(shown):
        yield f"- {words.say('report.more-causes', count=hidden)}\n"
    yield "\n"


def _page(page: TitleResult, words: Catalogue) -> Iterator[str]:
    place = page.source if host_of(page.source) else page.path
    if page.origin:
        place = f"{page.origin.file}:{page.origin.line}"
    standing = words.say(f"standing.{standing_of(page).key}.name").capitalize()
    yield f"- **{standing}** · " + " · ".join(map(_code, filter(None, (place, page.title)))) + "\n"
    for rule, _, said in page.findings:
        yield f"  - {words.say('report.named', name=rule, text=_inline(without_place(said), words))}\n"
    facts = [
        ("heading", page.heading),
        ("first-sentence", page.first_sentence),
        *(("remedy", remedy) for remedy in remedies_for(page)),
        ("suggestion", page.suggestion),
    ]
    yield from (f"  - {_inline(message(f'report.{key}', text=text), words)}\n" for key, text in facts if text)


def _inline(text: str, words: Catalogue) -> str:
    """A message as Markdown. Words from a page go in backticks, or GitHub would act on @name, #12 and links."""
    runs = groupby((phrase for phrase in words.phrases(text) if phrase.text), lambda phrase: phrase.is_ours)
    texts = ((is_ours, "".join(phrase.text for phrase in phrases)) for is_ours, phrases in runs)
    return "".join(_SIGNS.sub(r"\\\g<0>", text) if is_ours else _code(text) for is_ours, text in texts)


def _code(text: str) -> str:
    if not (text := printable(clipped(text, LONGEST_QUOTED))).strip():
        return text
    runs = set(map(len, re.findall("`+", text)))
    fence = "`" * next(length for length in count(1) if length not in runs)
    return f"{fence} {text} {fence}" if runs or text != text.strip() else f"`{text}`"


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))
