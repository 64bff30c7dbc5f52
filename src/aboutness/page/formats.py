"""Tells from its first and last bytes that a file is something else than HTML, whatever its name or header says."""

import codecs
import re

from aboutness.page.records import Obstacle, ObstacleKind

# Room for a licence in a comment, or for a doctype that declares entities.
OPENING = 8192

_BINARY = re.compile(rb"%PDF-|\x89PNG|GIF8|\xff\xd8\xff|PK\x03\x04|\x1f\x8b|\x7fELF|[^<\xfe\xff]{0,200}\0\0")
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_BLANK = "\ufeff \t\r\n"
_ROOT = re.compile(
    r"(?:\s|<\?[^>]*+>|(?><!--.*?-->)|<!doctype\s++(?!html)[^>\[]*+(?:\[[^\]]*+\]\s*+)?>)*+<([a-z][\w:.-]*+)",
    re.IGNORECASE | re.DOTALL,
)
# Stricter than a bracket, with which templates and footnotes start too.
_JSON = re.compile(r'[\[\s]*+\{\s*+("[^"]*+"\s*+:|\})|\[[\[\s]*+("[^"]*+"|[-\d.]++|true|false|null)?\s*+(,|[\]\s]++$)')
_XML_FORMATS = {
    "rss": "an RSS feed",
    "feed": "an Atom feed",
    "rdf": "an RDF file",
    "urlset": "a sitemap",
    "sitemapindex": "a sitemap",
}
# What a page or a piece of one may start with.
_HTML_TAGS = (
    "html head body title meta link base style script noscript template frameset iframe object header footer main nav "
    "article section aside address dialog details div span center font p pre code blockquote h1 h2 h3 h4 h5 h6 hgroup "
    "ul ol li dl menu table thead tbody tr td form fieldset label select button figure picture img video audio canvas "
    "a b i u em strong small br hr"
)


def other_format(content: bytes | str) -> Obstacle | None:
    if isinstance(content, bytes) and _BINARY.match(content):
        return Obstacle(ObstacleKind.UNREADABLE, "it holds binary data, not HTML")
    opening, ending = _ends(content)
    name = "JSON" if _JSON.match(opening) and not ending.endswith(">") else _xml_format(opening, ending)
    return Obstacle(ObstacleKind.NOT_HTML, f"it is {name}, not a page") if name else None


def _ends(content: bytes | str) -> tuple[str, str]:
    if isinstance(content, str):
        opening, ending = content[:OPENING], content[-OPENING:]
    else:
        codec = _UTF_16.get(content[:2], "utf-8")
        opening, ending = (part.decode(codec, "replace") for part in (content[:OPENING], content[-OPENING:]))
    return opening.lstrip(_BLANK), ending.rstrip()


def _xml_format(opening: str, ending: str) -> str | None:
    if not (root := _ROOT.match(opening)):
        return None
    tag = root[1].lower().rpartition(":")[2]
    if tag in _HTML_TAGS.split():
        return None
    if tag in _XML_FORMATS:
        return _XML_FORMATS[tag]
    # With no declaration, a name with a hyphen is a custom element, and a root that ends early is no root.
    if opening.startswith("<?xml") or ("-" not in tag and ending.endswith(f"</{root[1]}>")):
        return "an SVG image" if tag == "svg" else "an XML file"
    return None
