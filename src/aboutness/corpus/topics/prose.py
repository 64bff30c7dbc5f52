"""From an article's marked text to a topic's summary, links, body and citations. Dumps and live wikis share it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from aboutness.corpus.passages import sentences
from aboutness.corpus.topics.marks import BLOCK, FOOTNOTE, GAP, HOLE, LINK_END, LINK_START
from aboutness.corpus.topics.records import Article, Citation, EditorLink, Topic

_BETWEEN = "(?:[ \x0e]|\x06[0-9]+\x07)*+"
# What a gap leaves behind, as in "Paris (; French: Paris)". Footnotes in it are kept.
_LEFTOVERS = re.compile(
    rf" ?[(（](?:{_BETWEEN}[,;，；])*+{_BETWEEN}[)）]|(?<=[(（])(?:{_BETWEEN}[,;，；])*+{_BETWEEN}"
    rf"|[,;，；](?={_BETWEEN}[,;，；)）])| (?={_BETWEEN}(?:[,)）]|\.(?![\w.])))"
)
# The letters after a link belong to it, as in [[windmill]]s.
_LINK = re.compile(f"{LINK_START}( ?)([^{LINK_START}{LINK_END}]*?)( ?){LINK_END}([a-zß-öø-ÿа-я]*)")

Footnotes = Sequence[Sequence[str]]
"""The addresses that each footnote cites."""


class Lead(NamedTuple):
    text: str
    links: tuple[EditorLink, ...]


def tidy(marked: str) -> str:
    """With single spaces, and no empty lines or brackets."""
    lines = (" ".join(line.replace("\xad", "").replace("\u200b", "").split()) for line in marked.split("\n"))
    text = _LEFTOVERS.sub(lambda left: "".join(mark[0] for mark in FOOTNOTE.finditer(left[0])), "\n".join(lines))
    return text.replace(GAP, "")


def first_hole(marked: str) -> str | None:
    """The name of the first thing that is missing from a tidy lead, or None if the lead is whole."""
    if found := HOLE.search(marked):
        return found[1]
    return "a list or table after a final colon" if _plain(marked).endswith((":", "：")) else None


def lead_of(marked: str) -> Lead:
    """The plain text of a lead that went through `tidy`, and where its links are."""
    text = _LINK.sub(rf"\1{LINK_START}\2\4{LINK_END}\3", FOOTNOTE.sub("", marked))
    lines = (" ".join(line.split()) for line in text.replace(LINK_START + LINK_END, "").split("\n"))
    summary, links, start = "", [], 0
    for piece in re.split(f"([{LINK_START}{LINK_END}])", "\n".join(filter(None, lines))):
        if piece == LINK_START:
            start = len(summary)
        elif piece != LINK_END:
            summary += piece
        elif start < len(summary):
            links.append(EditorLink(start, len(summary)))
            start = len(summary)
    return Lead(summary, tuple(links))


def article_topic(
    known_as: str, title: str, language: str, article: Article, *, lead: str, body: str, footnotes: Footnotes
) -> Topic:
    """`lead` went through `tidy`. The addresses in footnotes are put before the article's other external links."""
    summary, links = lead_of(lead)
    citations = _citations(lead, body, footnotes)
    addresses = dict.fromkeys((*(citation.url for citation in citations), *article.external_links))
    prose = "\n".join(filter(None, map(str.strip, _plain(body).split("\n"))))
    article = replace(article, external_links=tuple(addresses))
    return Topic(known_as, title, summary, language, links, article, prose, citations)


def _citations(lead: str, body: str, footnotes: Footnotes) -> tuple[Citation, ...]:
    """The lead's come first. Those of boxes, tables and lists come last, with no sentence."""
    found = [
        Citation(address, sentence, in_lead=text is lead)
        for text in (lead, body)
        for paragraph in filter(FOOTNOTE.search, _without_places(HOLE.sub("\ufffc", text)).split("\n"))
        for sentence, number in _cited_sentences(paragraph, footnotes)
        for address in footnotes[number]
    ]
    placed = {citation.url for citation in found}
    others = (Citation(address, "") for addresses in footnotes for address in addresses if address not in placed)
    return tuple(dict.fromkeys((*found, *others)))


def _cited_sentences(paragraph: str, footnotes: Footnotes) -> Iterator[tuple[str, int]]:
    """Each footnote's number, with the sentence that it stands in or after.

    A sentence with a hole is given as empty.
    """
    pieces = FOOTNOTE.split(paragraph)
    if not any(footnotes[int(number)] for number in pieces[1::2]):
        return
    texts = pieces[::2]
    following, place = sentences("".join(texts)), 0
    sentence, upcoming = "", next(following, None)
    for text, number in zip(texts, pieces[1::2], strict=False):
        place += len(text)
        while upcoming and upcoming[0] < place:
            sentence = "" if "\ufffc" in upcoming[1] else " ".join(upcoming[1].split())
            upcoming = next(following, None)
        yield sentence, int(number)


def _plain(marked: str) -> str:
    return _without_places(FOOTNOTE.sub("", HOLE.sub("", marked))).strip()


def _without_places(marked: str) -> str:
    """Four replacements are ten times as fast as one pattern."""
    return marked.replace(LINK_START, "").replace(LINK_END, "").replace(BLOCK, "").replace(GAP, "")
