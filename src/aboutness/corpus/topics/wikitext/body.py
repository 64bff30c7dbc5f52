"""The prose after an article's lead. It is long and is never stored, so quick regular expressions are good enough."""

import re

from aboutness.corpus.topics.wikitext.lines import without_entities, without_tables

# Headings, items of lists, quotations, pictures and categories.
_NOT_PROSE = re.compile(r"\n(?:[=*#:;|!]|\[\[[^\[\]|:\n]{2,20}:\S)[^\n]*")
_LINK_TARGET = re.compile(r"\[\[[^\[\]|\n]*+\|")
_EXTERNAL_LINK = re.compile(r"\[https?://[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*+>")


def body_text(wikitext: str) -> str:
    """From expanded wikitext to one paragraph a line, with its footnotes and holes marked."""
    text = _LINK_TARGET.sub("", _NOT_PROSE.sub("\n", without_tables(wikitext))).replace("[[", "").replace("]]", "")
    text = _TAG.sub("", _EXTERNAL_LINK.sub(r"\1", text)).replace("'''", "").replace("''", "")
    return without_entities(text.replace("&nbsp;", " "))
