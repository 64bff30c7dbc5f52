"""Tells from its first and last bytes that a file is something else than HTML, whatever its name or header says."""

import codecs
import re

from aboutness.messages import message
from aboutness.page.records import Obstacle, ObstacleKind

# Room for a licence in a comment, or for a doctype that declares entities.
OPENING = 8192

# A format goes by the key of the message that names it.
_UNKNOWN = "obstacle.binary"
_SIGNATURES = {
    rb"%PDF-": "format.pdf",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP": "format.image",
    rb"wOF[F2]|OTTO\0|\0\1\0\0\0|.{8}[\0-\2]\0[\1\2]\0.{22}LP": "format.font",
    rb"PK\x03\x04|PK\x05\x06": "format.zip",
    rb".{257}ustar(?:\0|  \0)": "format.tar",
    rb"7z\xbc\xaf": "format.7z",
    rb"Rar!\x1a": "format.rar",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x04\x22\x4d\x18": "format.compressed",
    rb"filedesc://": "format.arc",
    rb"WARC/\d\.\d+\r?\nWARC-": "format.warc",
    rb" CDX [A-Za-z] ": "format.cdx",
    rb"ZIM\x04": "format.zim",
    rb"PAR1\x15": "format.parquet",
    rb"SQLite format 3\0": "format.sqlite",
    rb"bplist0": "format.plist",
    rb"\x7fELF|[^<\xfe\xff]{0,200}\0\0|(?![\s<\xfe\xff]|\xef\xbb)(?:[^\1-\x08]{0,100}+[\1-\x08]){8}": _UNKNOWN,
}
# Mirrors save these under names that end in .html. Unlike an archive or a damaged file, they hold no page.
_ASSETS = ("format.pdf", "format.image", "format.font")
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
    "rss": "format.rss",
    "feed": "format.atom",
    "rdf": "format.rdf",
    "urlset": "format.sitemap",
    "sitemapindex": "format.sitemap",
    "mediawiki": "format.mediawiki",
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
        said = message(name) if name == _UNKNOWN else message("obstacle.binary-format", format=message(name))
        return Obstacle(ObstacleKind.UNREADABLE, said, name not in _ASSETS)
    opening, ending = _ends(content)
    name = "format.json" if _JSON.match(opening) and not ending.endswith(">") else _xml_format(opening, ending)
    return Obstacle(ObstacleKind.NOT_HTML, message("obstacle.other-format", format=message(name))) if name else None


def format_name(head: bytes) -> str | None:
    """What a file that starts so is, if that is not HTML."""
    name = _binary_format(head) or _xml_format(_ends(head)[0], "")
    return name and message(name)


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
    # Without <?xml, the file is XML only if one element wraps it all and is no custom element such as <my-app>.
    if opening.startswith("<?xml") or ("-" not in tag and ending.endswith(f"</{root[1]}>")):
        return "format.svg" if tag == "svg" else "format.xml"
    return None
