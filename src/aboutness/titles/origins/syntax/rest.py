"""Titles in reStructuredText."""

import re
from collections.abc import Iterator
from functools import partial
from unicodedata import east_asian_width

from aboutness.titles.origins.syntax.slots import LONGEST_HEADING, UNKNOWN, FileText, Slot, SlotKind, reworded

_SIGN = r"[!-/:-@\[-`{-~]"
_SECTION_TITLE = re.compile(
    rf"""
    ^(?P<overline>(?P<over>{_SIGN})(?P=over)++[ \t]*+\r?\n[ \t]*+)?
    (?P<text>(?!\.\.\s)\S[^\r\n]*+)\r?\n
    (?P<rule>(?P<sign>{_SIGN})(?P=sign)*+)(?=[ \t\r]*+$)
    """,
    re.MULTILINE | re.VERBOSE,
)
_DIRECTIVE = re.compile(r"^\.\. +title:: +([^\r\n]*\S)", re.MULTILINE)
_INLINE = re.compile(
    r"""
      \\(?P<escaped>.)
    | ``(?P<literal>.+?)``
    | (?::[\w:.+-]++)?`(?P<label>[^`<]++)<[^`]*+`
    | (?P<filled>:(?:ref|doc|pep|rfc):`[^`]*+`|\|\S[^|]*+\||\[[\w\#*]+\]_)
    | :[\w:.+-]++`(?:~[^`]*\.)?(?P<name>[^`]*+)`
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(r"[\\*`|]|_(?!\w)|^(?=[^\w\\*`|]|_|\w+[.)] )")
# Docutils takes an underline that is shorter than its title only if it is at least this long.
_SHORTEST_UNDERLINE = 4


def headings(source: FileText, start: int) -> Iterator[Slot]:
    for found in _SECTION_TITLE.finditer(source.text, start):
        if len(found["rule"]) >= min(len(found["text"].rstrip()), _SHORTEST_UNDERLINE):
            spell = partial(_section_title, found["text"], found["sign"], source.line_end, found["overline"])
            text = _shown(found["text"])
            slot = source.slot(SlotKind.HEADING, found.span(), text, spell)
            yield slot._replace(line=slot.line + bool(found["overline"]))


def directives(source: FileText) -> Iterator[Slot]:
    return (source.slot(SlotKind.DIRECTIVE, found.span(1), found[1], str) for found in _DIRECTIVE.finditer(source.text))


def directive_gap(source: FileText, place: int) -> Slot:
    return source.gap(SlotKind.DIRECTIVE, place, ".. title:: ", str, "\n\n")


def _shown(written: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return UNKNOWN if found["filled"] else found[found.lastgroup or 0]

    return _INLINE.sub(plain, written[:LONGEST_HEADING])


def _section_title(written: str, sign: str, line_end: str, overline: str | None, title: str) -> str:
    """The title with its underline, and its overline if it had one. They must be as wide as the title."""
    text = reworded(written, _shown(written), title) or _MARKUP.sub(r"\\\g<0>", title)
    inset = (overline or "").rpartition("\n")[2]
    rule = sign * (sum(1 + (east_asian_width(letter) in "WF") for letter in text) + 2 * len(inset))
    return line_end.join([rule] * bool(overline) + [inset + text, rule])
