"""What a page's address and title show: all that is known of a search hit."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from aboutness.genre.features.cues import groups_within, site_group, word_groups
from aboutness.genre.features.scales import graded
from aboutness.language.words import words
from aboutness.urls import HostParts, host_of

LONGEST = 400
SPELT = 200
_ZEROS = str.maketrans("123456789", "0" * 9)
# Under a country's ending, these are part of the ending: bbc.co.uk, ox.ac.uk, gob.mx.
_SECOND_LEVELS = frozenset({"ac", "co", "com", "edu", "go", "gob", "gouv", "gov", "mil", "ne", "net", "or", "org"})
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
    subdomains, site, ending = _host_parts(host[-LONGEST:])
    segments = [segment for segment in path.lower().split("/") if segment]
    # A long slug spells out the title. The other segments are the site's sections.
    sections = [word for segment in segments if len(found := words(segment)) <= 3 for word in found]
    sections += words(" ".join(pair.partition("=")[0] for pair in query.split("&")))
    extension = segments[-1].rpartition(".")[2] if segments and "." in segments[-1] else None
    group, name = site_group(host, site), ".".join(["", *subdomains, site, ""])
    # Which digits a date or a number has says nothing, but where they stand does.
    spelling = url[:SPELT].lower().translate(_ZEROS)
    return {
        "letters": [spelling[start : start + 4] for start in range(len(spelling) - 3)],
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


def _host_parts(host: str) -> HostParts:
    """Splits a host by a fixed rule. The public suffix list changes, which would change a stored model's features."""
    labels = host.split(".")
    if len(labels) == 1 or labels[-1].isdecimal():
        return HostParts([], host, [])
    size = 2 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS else 1
    return HostParts(labels[: -size - 1], labels[-size - 1], labels[-size:])


def _title_form(title: str, length: int) -> Iterator[str]:
    yield from (name for name, pattern in _TITLE_PATTERNS.items() if pattern.search(title))
    yield from graded({"words": length, "lower-case": sum(map(str.islower, title.split()))})
