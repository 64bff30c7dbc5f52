"""Sitemaps and sitemap indexes (sitemaps.org), and the RSS and Atom feeds that may stand for them."""

import re
from html import unescape
from typing import NamedTuple

from aboutness.urls import is_address

MAX_SITEMAP_BYTES = 50 * 2**20

# No XML parser: real sitemaps have bare ampersands and blank first lines, and entities must never be expanded.
_ROOT = re.compile(
    r"(?:\s|<\?[^>]*>|(?><!--.*?-->)|<!DOCTYPE[^>[]*+(?:\[[^]]*+])?>)*+"
    r"<(\w+:|)(urlset|sitemapindex|rss|feed|RDF(?=[^>]*purl\.org/rss))(?![\w-])",
    re.DOTALL,
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TEXT = r">\s*+(?:<!\[CDATA\[([^<>]*)\]\]>\s*+|([^<]*+))</"
# An article's own HTML may hold link elements.
_QUOTED_HTML = re.compile(r"<!\[CDATA\[(?!\s*https?://[^<>\s]*\s*\]\]>).*?(?:\]\]>|\Z)", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s(href|rel)\s*=\s*["']([^"']*)""")
_REFERENCE = re.compile(r"&(?:amp|lt|gt|apos|quot|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


class Sitemap(NamedTuple):
    addresses: list[str]
    is_index: bool
    is_complete: bool = True


def is_sitemap(opening: str) -> bool:
    return bool(_ROOT.match(opening))


def parse_sitemap(text: str) -> Sitemap | None:
    if not (root := _ROOT.match(text)):
        return None
    prefix, name = root.groups()
    if name in ("urlset", "sitemapindex"):
        # Under another prefix, `loc` gives an image or a video.
        addresses = _texts(rf"{prefix}loc(?:\s[^<>]*+)?", _COMMENT.sub("", text))
    else:
        own = prefix if name == "feed" else ""
        # What comes before the first entry is about the feed itself.
        entries = re.split(rf"<{own}(?:item|entry)[\s>]", _COMMENT.sub("", _QUOTED_HTML.sub("", text)))[1:]
        addresses = list(filter(None, (_entry_link(entry, own) for entry in entries)))
    return Sitemap(addresses, name == "sitemapindex", is_complete=not addresses or f"</{prefix}{name}" in text)


def _entry_link(entry: str, prefix: str) -> str | None:
    """RSS gives an entry's page as text, and Atom as the link whose `rel` is absent or "alternate"."""
    for tag in re.findall(rf"<{prefix}link\s[^<>]*+>", entry):
        attributes = dict(_ATTRIBUTE.findall(tag))
        if attributes.get("rel", "alternate") == "alternate" and "href" in attributes:
            return _unescaped(attributes["href"])
    ids = [] if re.search(r"isPermaLink\s*=\s*.false", entry) else _texts(r"guid[^<>]*+", entry)
    return next(filter(None, (*_texts("link", entry), *filter(is_address, ids))), None)


def _texts(tag: str, text: str) -> list[str]:
    return [literal.strip() or _unescaped(plain) for literal, plain in re.findall(f"<{tag}{_TEXT}", text)]


def _unescaped(text: str) -> str:
    return _REFERENCE.sub(lambda each: unescape(each[0]), text).strip()
