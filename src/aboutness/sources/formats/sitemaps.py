"""Sitemaps and sitemap indexes (sitemaps.org)."""

import re
from html import unescape
from typing import NamedTuple

MAX_SITEMAP_BYTES = 50 * 2**20

# No XML parser: real sitemaps have bare ampersands and blank first lines, and entities must never be expanded.
_ROOT = re.compile(
    r"(?:\s|<\?[^>]*>|(?><!--.*?-->)|<!DOCTYPE[^>[]*+(?:\[[^]]*+])?>)*+<(\w+:|)(urlset|sitemapindex)\b", re.DOTALL
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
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
    # Under another prefix, `loc` gives an image or a video.
    found = re.findall(rf"<{prefix}loc>\s*+(?:<!\[CDATA\[([^<>]*)\]\]>\s*+|([^<]*+))</", _COMMENT.sub("", text))
    addresses = [(literal or _REFERENCE.sub(lambda each: unescape(each[0]), plain)).strip() for literal, plain in found]
    return Sitemap(addresses, name == "sitemapindex", is_complete=not addresses or f"</{prefix}{name}" in text)
