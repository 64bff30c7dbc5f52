"""Tells from its first and last bytes that a file is something else than HTML, whatever its name or header says."""

import codecs
import re

from aboutness.page.records import Obstacle, ObstacleKind

# Room for a licence in a comment, or for a doctype that declares entities.
OPENING = 8192

_SIGNATURES = {
    rb"%PDF-": "a PDF file",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP": "an image",
    rb"wOF[F2]|OTTO\0|\0\1\0\0\0|.{8}[\0-\2]\0[\1\2]\0.{22}LP": "a font",
    rb"PK\x03\x04|PK\x05\x06": "a ZIP file",
    rb".{257}ustar(?:\0|  \0)": "a tar file",
    rb"7z\xbc\xaf": "a 7z file",
    rb"Rar!\x1a": "a RAR file",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x04\x22\x4d\x18": "compressed data",
    rb"filedesc://": "an ARC archive",
    rb"WARC/\d\.\d+\r?\nWARC-": "a WARC archive",
    rb" CDX [A-Za-z] ": "a CDX index",
    rb"ZIM\x04": "a ZIM archive",
    rb"PAR1\x15": "a Parquet table",
    rb"SQLite format 3\0": "an SQLite database",
    rb"bplist0": "a property list or Safari web archive",
    rb"\x7fELF|[^<\xfe\xff]{0,200}\0\0|(?![\s<\xfe\xff]|\xef\xbb)(?:[^\1-\x08]{0,100}+[\1-\x08]){8}": "unknown",
}
# Mirrors save these under names that end in .html. Unlike an archive or a damaged file, they hold no page.
_ASSETS = ("a PDF file", "an image", "a font")
_BINARY = re.compile(b"|".join(b"(%b)" % signature for signature in _SIGNATURES), re.DOTALL)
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
    "mediawiki": "a MediaWiki XML dump",
}
# What a page or a piece of one may start with.
_HTML_TAGS = (
    "html head body title meta link base style script noscript template frameset iframe object header footer main nav "
    "article section aside address dialog details div span center font p pre code blockquote h1 h2 h3 h4 h5 h6 hgroup "
    "ul ol li dl menu table thead tbody tr td form fieldset label select button figure picture img video audio canvas "
    "a b i u em strong small br hr"
)


def other_format(content: bytes | str) -> Obstacle | None:
    if isinstance(content, bytes) and (name := _binary_format(content)):
        what = "" if name == "unknown" else f": it is {name}"
        return Obstacle(ObstacleKind.UNREADABLE, f"it holds binary data, not HTML{what}", name not in _ASSETS)
    opening, ending = _ends(content)
    name = "JSON" if _JSON.match(opening) and not ending.endswith(">") else _xml_format(opening, ending)
    return Obstacle(ObstacleKind.NOT_HTML, f"it is {name}, not a page") if name else None


def format_name(head: bytes) -> str | None:
    """What a file that starts so is, if that is not HTML."""
    return _binary_format(head) or _xml_format(_ends(head)[0], "")


def _binary_format(content: bytes) -> str | None:
    found = _BINARY.match(content, 0, OPENING)
    return list(_SIGNATURES.values())[found.lastindex - 1] if found and found.lastindex else None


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
