"""Takes out what MediaWiki reads before any other markup: comments, footnotes, and tags that hold no wikitext."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from aboutness.corpus.topics.formulas import formula_text
from aboutness.corpus.topics.marks import BLOCK, GAP, footnote, hole

# A limit on addresses, since they are all repeated for each use of the footnote.
MOST_IN_A_FOOTNOTE = 50
# How far to look back from an address for the "=" of "url =".
SPACES_READ = 40
_BLOCKS = "gallery|imagemap|timeline|graph|mapframe|score|syntaxhighlight|source|pre|includeonly"
# A tag that is never closed runs to the end, so that the search for its end is made only once.
_TAGS = re.compile(
    rf"<(?:!--.*?(?:-->|\Z)|(?P<tag>ref|nowiki|math|chem|ce|hiero|templatestyles|{_BLOCKS})(?=[\s/>])"
    r"(?P<attributes>[^<>]*?)(?:/\s*>|>(?P<content>[^<]*+(?:<(?!/(?P=tag)\s*>)[^<]*+)*+)(?P<end></[^>]*>)?))",
    re.DOTALL | re.IGNORECASE,
)
_NAME = re.compile(r"""name\s*=\s*(?:"([^"]*)|'([^']*)|(\S+))""", re.IGNORECASE)
_ADDRESS = re.compile(r"""https?://[^\s|<>\[\]{}"]+""")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class MarkedText(NamedTuple):
    text: str
    footnotes: list[list[str]]
    """The addresses that each numbered footnote cites."""


def without_comments(wikitext: str) -> str:
    return _COMMENT.sub("", wikitext) if "<!--" in wikitext else wikitext


def without_tags(wikitext: str) -> MarkedText:
    footnotes: list[list[str]] = []
    numbers: dict[str, int] = {}

    def cite(attributes: str, content: str) -> str:
        """A named footnote may be used before it is defined."""
        named = _NAME.search(attributes)
        number = numbers.setdefault(named[named.lastindex or 0].strip(), len(footnotes)) if named else len(footnotes)
        if number == len(footnotes):
            footnotes.append([])
        if "://" in content:
            footnotes[number] = [*footnotes[number], *_addresses(content)][:MOST_IN_A_FOOTNOTE]
        return footnote(number)

    def replace(found: re.Match[str]) -> str:
        tag, content = (found["tag"] or "").lower(), found["content"]
        if not tag:
            # A line that held only a comment does not end its paragraph.
            return GAP if found.string[found.start() - 1] == "\n" == found.string[found.end() : found.end() + 1] else ""
        if content is not None and not found["end"]:
            return hole(f"an open {tag} tag")
        return cite(found["attributes"], content or "") if tag == "ref" else _text(tag, content or "")

    return MarkedText(_TAGS.sub(replace, wikitext), footnotes)


def _text(tag: str, content: str) -> str:
    if tag in ("nowiki", "templatestyles"):
        return _literal(content) or GAP
    if tag in ("math", "chem", "ce", "hiero"):
        text = None if tag == "hiero" else formula_text(content)
        return hole("a formula") if text is None else _literal(text)
    return BLOCK


def _literal(text: str) -> str:
    return re.sub(r"[\[\]{}|=*:]", lambda sign: f"&#{ord(sign[0])};", escape(text).replace("&amp;", "&"))


def _addresses(content: str) -> Iterator[str]:
    text = without_comments(content)
    for found in _ADDRESS.finditer(text):
        before = text[max(found.start() - SPACES_READ, 0) : found.start()]
        is_marked = before.endswith("[") or before.rstrip().endswith("=")
        yield (found[0] if is_marked else _bare(found[0])).replace("&amp;", "&")


def _bare(address: str) -> str:
    """As in MediaWiki, the punctuation after an address in running text is no part of it."""
    return address.partition("''")[0].rstrip(",;.:!?" if "(" in address else ",;.:!?)")
