"""From an article as MediaWiki's REST API renders it to marked text. mediawiki.org/wiki/Specs/HTML has the layout."""

import re
from collections.abc import Callable
from html import unescape
from typing import NamedTuple

import msgspec

from aboutness.corpus.topics.formulas import formula_text, raised
from aboutness.corpus.topics.marks import GAP, LINK_END, LINK_START, footnote, hole
from aboutness.corpus.topics.scripts import wording
from aboutness.page import Rewrite, selected_texts

_Attribute = Callable[[str], str | None]
_IN_LEAD = "section[data-mw-section-id='0']"
_LEAD = f"{_IN_LEAD} > :is(p, ul, ol, dl, blockquote)"
_BODY = f"section:not({_IN_LEAD}) > p"
_NOT_PROSE = "style, figure, #coordinates, .noprint, .ext-phonos-attribution, [style*='display:none']"


class RenderedArticle(NamedTuple):
    lead: str
    body: str
    footnotes: list[list[str]]
    addresses: list[str]
    """All the addresses on other sites that it links to, in footnotes or not."""


class _Source(msgspec.Struct):
    extsrc: str


class _Extension(msgspec.Struct):
    body: _Source


class _Wording(msgspec.Struct):
    text: str = msgspec.field(name="t")
    variant: str | list[str] = msgspec.field(name="l", default="")


def rendered_article(html: str, variant: str) -> RenderedArticle:
    numbers: dict[str, int] = {}
    cited: dict[int, list[str]] = {}
    addresses: list[str] = []

    def number(place: str | None) -> int:
        return numbers.setdefault((place or "").rpartition("#")[2], len(numbers))

    def external(text: str, attribute: _Attribute) -> str:
        address = re.sub("^//", "https://", attribute("href") or "")
        if not re.match("https?://", address, re.IGNORECASE):
            return text
        addresses.append(address)
        return f"{text or GAP}\0{len(addresses) - 1}\0"

    def note(text: str, attribute: _Attribute) -> str:
        cited[number(attribute("id"))] = [addresses[int(place)] for place in text.split("\0")[1::2]]
        return ""

    rewrites: dict[str, Rewrite] = {
        "a[rel~='mw:ExtLink']": external,
        "ol.references > li": note,
        ".reference > a": lambda _, attribute: footnote(number(attribute("href"))),
        "[typeof~='mw:Extension/math'], [typeof~='mw:Extension/chem']": _formula,
        "span[data-mw-variant]": lambda text, attribute: text or _chosen(attribute("data-mw-variant") or "", variant),
        ".error": lambda *_: hole("an error of the wiki's"),
        _NOT_PROSE: lambda *_: GAP,
        f"{_IN_LEAD} a[rel~='mw:WikiLink']": _link,
        "sup:not(.reference)": lambda text, _: raised(text),
        "br": lambda *_: " ",
        "li, dd, dt, blockquote > p": lambda text, _: f"\r{text}\r",
    }
    lead, body = map(_lines, selected_texts(html, rewrites, _LEAD, _BODY))
    footnotes = [cited.get(place, []) for place in range(len(numbers))]
    return RenderedArticle(lead, body, footnotes, addresses[::-1])


def _lines(blocks: list[str]) -> str:
    """A line break in HTML is a space. Only an item of a list, marked by a carriage return, starts a line."""
    return "\n".join(re.sub("\0[0-9]+\0", "", block).replace("\n", " ").replace("\r", "\n") for block in blocks)


def _link(text: str, attribute: _Attribute) -> str:
    title = attribute("title") or ""
    if attribute("typeof") == "mw:Transclusion" and attribute("class") == "new" and text == title and ":" in title:
        return hole(f"{title}, which the wiki lacks")
    # Pronunciations link to help pages, whose names have a namespace.
    return text if re.match(r"\w+:\S", title) else f"{LINK_START}{text}{LINK_END}"


def _formula(_: str, attribute: _Attribute) -> str:
    try:
        text = formula_text(msgspec.json.decode(attribute("data-mw") or "", type=_Extension).body.extsrc)
    except msgspec.DecodeError:
        text = None
    return hole("a formula") if text is None else text


def _chosen(rule: str, variant: str) -> str:
    """The word to use where editors gave one for each region. The wiki's HTML has only the rule, as JSON."""
    try:
        kinds = msgspec.json.decode(rule, type=dict[str, _Wording | list[_Wording] | bool])
    except msgspec.DecodeError:
        return hole("a word that differs by region")
    listed = (each if isinstance(each, list) else [each] for each in kinds.values())
    choices = {str(one.variant): one.text for each in listed for one in each if isinstance(one, _Wording)}
    return unescape(re.sub("<[^<>]*>", "", wording(choices, variant)))
