"""What a page's address and title show: all that is known of a search hit."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from aboutness.genre.features.cues import groups_within, site_group, word_groups
from aboutness.genre.features.scales import graded
from aboutness.language.words import words
from aboutness.urls import host_of, split_host

LONGEST = 400
_DOCUMENT_TYPES = {
    **dict.fromkeys(("html", "htm"), "static"),
    **dict.fromkeys(("asp", "aspx", "php", "jsp", "cfm", "cgi", "shtml", "jhtml", "pl"), "script"),
    **dict.fromkeys(("pdf", "doc", "ppt", "txt"), "document"),
}
_PATH_PATTERNS = {
    "tilde": re.compile("/~"),
    "year": re.compile(r"(?<!\d)(19|20)\d\d(?!\d)"),
    "month": re.compile(r"/(19|20)\d\d/(\d\d?|[a-z]{3})/"),
    "day": re.compile(r"(19|20)\d\d[/-]?[01]\d[/-]?[0-3]\d"),
    "doi": re.compile(r"10\.\d{4,5}/"),
    "number": re.compile(r"\d{5}"),
    "underscores": re.compile(r"[A-Za-z]_[A-Za-z]"),
    "capitals": re.compile(r"/[A-Z]"),
}
_TITLE_PATTERNS = {
    "question": re.compile(r"\?"),
    "exclamation": re.compile("!"),
    "colon": re.compile(": "),
    "quotation": re.compile('["“«‘]'),
    "brackets": re.compile(r"\("),
    "year": _PATH_PATTERNS["year"],
    "parts": re.compile(r" [-|–—·»] "),
    "handle": re.compile(r"[@#]\w"),
}


def address_bags(url: str) -> dict[str, list[str]]:
    host = host_of(url) or ""
    parts = urlsplit(url)
    path, query = unquote(parts.path[:LONGEST]), parts.query[:LONGEST]
    # That a site is on blogspot.com says more of its genre than its owner's name does.
    subdomains, site, ending = split_host(host[-LONGEST:], by_owner=False)
    segments = [segment for segment in path.lower().split("/") if segment]
    # A long slug spells out the title. The other segments are the site's sections.
    sections = [word for segment in segments if len(found := words(segment)) <= 3 for word in found]
    sections += words(" ".join(pair.partition("=")[0] for pair in query.split("&")))
    extension = segments[-1].rpartition(".")[2] if segments and "." in segments[-1] else None
    group, name = site_group(host), ".".join(["", *subdomains, site, ""])
    return {
        "site": [f"name:{site}", f"host:{host}", *(f"under:{label}" for label in subdomains)],
        "site-letters": [name[start : start + size] for size in (3, 4, 5) for start in range(len(name) - size + 1)],
        "sections": [word[:7] for word in sections if word.isalpha()],
        "address-form": [
            parts.scheme,
            f"depth:{min(len(segments), 6)}",
            f"type:{_DOCUMENT_TYPES.get(extension, 'other') if extension else 'none'}",
            *(f"ending:{label}" for label in ending),
            *(["national"] if ending and len(ending[-1]) == 2 else []),
            *(["www"] if parts.netloc.lower().startswith("www.") else []),
            *(["query"] if query else []),
            *(["fragment"] if parts.fragment else []),
            *(name for name, pattern in _PATH_PATTERNS.items() if pattern.search(path)),
            *graded({"slug": max((segment.count("-") for segment in segments), default=0)}),
        ],
        "known-site": [group] if group else [],
        "address-cues": [
            *(f"host:{cue}" for cue in (*word_groups(subdomains), *groups_within(site))),
            *(f"section:{cue}" for cue in word_groups(sections)),
            *(f"path:{cue}" for cue in word_groups(words(path))),
        ],
    }


def title_bags(title: str) -> dict[str, list[str]]:
    title = title[:LONGEST]
    found = words(title)
    return {"title": found, "title-cues": list(word_groups(found)), "title-form": list(_title_form(title, len(found)))}


def _title_form(title: str, length: int) -> Iterator[str]:
    yield from (name for name, pattern in _TITLE_PATTERNS.items() if pattern.search(title))
    yield from graded({"words": length, "lower-case": sum(map(str.islower, title.split()))})
