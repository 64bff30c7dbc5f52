"""Titles in Markdown, as CommonMark, Python-Markdown, MyST and MDX write them."""

import html
import re
from collections.abc import Iterator
from functools import partial

from aboutness.titles.origins.syntax.slots import LONGEST_HEADING, UNKNOWN, FileText, Slot, SlotKind, reworded

_BLOCK = re.compile(
    r"""
      ^[ ]{0,3}(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+).*+\n[\s\S]*?(?:^[ ]{0,3}(?P=fence)|\Z)
    | ^:{3,}+\{title\}
    | <!--[\s\S]*?(?:-->|\Z)
    | ^[ ]{0,3}\#{1,6}+[ \t]*+(?P<atx>[^\r\n]+)
    | ^[ ]{0,3}+(?P<setext>[^\s<>][^\r\n]*+)\r?\n[ ]{0,3}(?:=++|--++)[ \t\r]*+$
    | <h1\b[^<>]*+>(?P<element>[\s\S]{1,1000}?)</h1>
    """,
    re.MULTILINE | re.VERBOSE,
)
_DIRECTIVE = re.compile(r"[`~:]++\{title\}[ \t]++([^\r\n]*\S)")
_ENDING = re.compile(r"(?:(?<![ \t])[ \t]++\#++)?(?:[ \t]?(?<![\\{])\{(?:[ \t]*[:#.]|/\*|[ \t]*\w+=)[^{}]*\})?[ \t]*$")
_INLINE = re.compile(
    r"""
      \\(?P<escaped>[^\w\s])
    | (?P<role>\{[\w:-]+\})?(?P<ticks>`++)(?P<code>.+?)(?P=ticks)
    | (?P<filled>!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|\{\{.*?\}\}|:[a-z][\w+-]*:|\[\^\w+\])
    | (?<=\])(?:\([^)]*\)|\[[^\]]*\])|</?[A-Za-z][^<>]*>|\{[ :#.][^{}]*\}
    """,
    re.VERBOSE,
)
# Signs that would be read as markup. The first group gets a backslash. Python-Markdown takes none before the others,
# so they become character references.
_MARKUP = re.compile(r"([\\`*_\[\]{}#])|[<$~^|]|&(?=#?\w+;)|:(?=[\w+-]+:)|^[^\w\s]|^\d(?=\d*[.)] )")


def headings(source: FileText, start: int) -> Iterator[Slot]:
    for found in _BLOCK.finditer(source.text, start):
        match found.lastgroup:
            case "element":
                yield source.slot(SlotKind.HEADING, found.span("element"), _shown(found["element"]), _escaped_html)
            case "atx" | "setext" as style:
                written, place = _ENDING.sub("", found[style][:LONGEST_HEADING], 1), found.start(style)
                span = place, place + len(written)
                yield source.slot(SlotKind.HEADING, span, _shown(written), partial(_heading, written))


def directives(source: FileText) -> Iterator[Slot]:
    """MyST's title directives, but not those that a block of code quotes."""
    for block in _BLOCK.finditer(source.text) if "{title}" in source.text else ():
        if found := _DIRECTIVE.match(source.text, block.start()):
            yield source.slot(SlotKind.DIRECTIVE, found.span(1), found[1], str)


def directive_gap(source: FileText, place: int) -> Slot:
    """A fence of tildes, since the title may hold a backtick."""
    return source.gap(SlotKind.DIRECTIVE, place, "~~~{title} ", str, "\n~~~\n\n")


def _shown(written: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return UNKNOWN if found["filled"] or found["role"] else found["escaped"] or html.escape(found["code"] or "")

    return html.unescape(_INLINE.sub(plain, written))


def _heading(written: str, title: str) -> str:
    return reworded(written, _shown(written), title) or _escaped(title)


def _escaped(title: str) -> str:
    return _MARKUP.sub(lambda found: f"\\{found[0]}" if found[1] else f"&#{ord(found[0])};", title)


def _escaped_html(title: str) -> str:
    return html.escape(title, quote=False)
