"""Reads Markdown as converters of web pages really write it. Plain text is Markdown too."""

import re
from collections.abc import Iterator
from itertools import groupby

from aboutness.page.content import without_excess_nesting
from aboutness.page.wrapping import unwrapped

_TAGS = (
    "a abbr article aside audio b big blockquote body br button caption center cite code col colgroup dd del details "
    "div dl dt em figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img input ins kbd "
    "label li link main mark meta nav noscript ol option p path picture pre s script section select small source span "
    "strike strong style sub summary sup svg table tbody td tfoot th thead time tr tt u ul video wbr"
)
_ATTRIBUTE = r"""\s++[\w:@.-]++(?:=(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?"""
# Any other bracket is text, as in "a <b and c> d" or "List<Item>". Markdown itself leaves code and addresses alone.
_KEPT_OR_BRACKET = re.compile(
    rf"(`[^`\n]{{1,500}}+`|<https?://[^\s<>]++>|<!--.{{0,2000}}?-->"
    rf"|\\?</?(?:{_TAGS.replace(' ', '|')}|[a-z]++-[a-z-]++)(?:(?=[^<>]*=)(?:{_ATTRIBUTE})++)?\s*+/?\\?>)|\\?<"
)
_FENCE = re.compile(r"(```|~~~)[^`]*")
_ADDRESS = r"(?:https?:|mailto:|tel:|blob:|data:|javascript:|[/#])"
_TARGET = rf'\({_ADDRESS}(?:[^\s()]|\([^\s()]*+\)|\()*+(?: "[^"\n]*+")?\)?'
_IMAGE = re.compile(rf"!\[[^\[\]]{{0,1000}}+\]{_TARGET}")
_BROKEN_LINK = re.compile(rf"(?:\[([^\[\]]*+))?\]{_TARGET}")
_LEFTOVERS = re.compile(r"\*\*+|^#{1,6} |^\[$|^\* |[-=]{5,}+|\|(?= ?\|)")


def markdown_to_html(markdown: str) -> str:
    import pyromark

    lines = without_excess_nesting(markdown.encode(errors="replace").decode()).splitlines()
    options = pyromark.Options
    return pyromark.html(
        "\n".join(_prepared(lines)),
        options=options.ENABLE_TABLES
        | options.ENABLE_STRIKETHROUGH
        | options.ENABLE_TASKLISTS
        | options.ENABLE_YAML_STYLE_METADATA_BLOCKS,
    )


def without_leftovers(line: str) -> str:
    """Converters write links and emphasis that Markdown's rules do not accept, as around a blank line."""
    if "](" in line:
        line = _BROKEN_LINK.sub(r"\1", _IMAGE.sub("", line))
    return " ".join(_LEFTOVERS.sub("", line).split()).strip("| ")


def _prepared(lines: list[str]) -> Iterator[str]:
    for is_code, group in groupby(_with_fences(lines), lambda pair: pair[0]):
        run = [line for _, line in group]
        if is_code:
            yield from run
        else:
            # An indented line is a page's layout far more often than code, and a line's end is a block's end.
            for line in unwrapped(" ".join(line.split()) for line in run):
                yield (_KEPT_OR_BRACKET.sub(_escaped, line) if "<" in line else line) + "  "


def _with_fences(lines: list[str]) -> Iterator[tuple[bool, str]]:
    """Each line, and whether it is fenced as code."""
    fence = ""
    for line in lines:
        found = _FENCE.fullmatch(line.strip())
        yield bool(fence or found), line.strip() if found else line
        if found and fence in ("", found[1]):
            fence = "" if fence else found[1]


def _escaped(found: re.Match[str]) -> str:
    return found[1] or "&lt;"
