"""Markup that needs no parser: tables, headings, entities, and bold and italic type."""

import re
from html import unescape

from aboutness.corpus.topics.marks import BLOCK

_HEADING = re.compile(r"\n\x0e*=[^\n]{0,500}=[^\w\n=]*+(?:\x06[0-9]+\x07)*+(?![^\n])")
_TABLE_EDGE = re.compile(r"\n[ :\x03\x0e]*(\{\||\|\})")
_ENTITY = re.compile(r"&#?\w{1,30};")
_QUOTES = re.compile(r"''+")


def split_at_heading(text: str) -> tuple[str, str]:
    """The lead and the body, each starting with a line break."""
    text = f"\n{text}"
    start = heading.start() if (heading := _HEADING.search(text)) else len(text)
    return text[:start], text[start:]


def without_tables(text: str) -> str:
    """Replaces each table with a `BLOCK` mark. One that is never closed runs to the end."""
    parts, depth, done = list[str](), 0, 0
    for edge in _TABLE_EDGE.finditer(text):
        if edge[1] == "{|":
            if not depth:
                parts += text[done : edge.start()], f"\n{BLOCK}\n"
            depth += 1
        elif depth:
            depth, done = depth - 1, edge.end()
    return "".join(parts) + ("" if depth else text[done:])


def without_entities(text: str) -> str:
    """`html.unescape` alone would also decode an entity that lacks its semicolon, which MediaWiki does not."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def without_emphasis(line: str) -> str:
    """In L'''Express'', where neither bold nor italics pair, MediaWiki takes one quote for an apostrophe."""
    if "''" not in line:
        return line
    lengths = list(map(len, _QUOTES.findall(line)))
    italics, bolds = (sum(length in kinds for length in lengths) for kinds in ((2, 5), (3, 4, 5)))
    if italics % 2 and bolds % 2:
        line, done = re.subn(r"(?<=\b\w)'''(?!')", "&#39;", line, count=1)
        line = line if done else re.sub(r"(?<=[^\s'])'''(?!')", "&#39;", line, count=1)
    return _QUOTES.sub(lambda quotes: "&#39;" * (len(quotes[0]) in (4, 6)), line)
