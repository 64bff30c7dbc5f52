"""What a page says of its site: its host and its name."""

import re
from collections import Counter
from collections.abc import Sequence

from aboutness.language.words import fold
from aboutness.page import Link, Page
from aboutness.urls import file_url, host_of, without_index

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#:]+)")
_HOME_LINK = re.compile(r"(?:(?:https?:)?//[^/]+/?|/)(?:index\.\w+)?")
_COPYRIGHT = re.compile(r"©\W*(?:\d{4}\W+)*([^\n.,|]{2,60})")
_META_NAMES = ("og:site_name", "application-name", "apple-mobile-web-app-title")
# A heading such as "Opening hours at the Harbour Museum" says which of its words are the site's name.
_HEADING_TAIL = re.compile(r"\w.{8,}\s(?:at|chez|bei|\|)\s(?:the\s)?([A-Z].+)")
SHORTEST_HOST_LABEL = 3
FEWEST_LINKS_TO_OWN_HOST = 5


def site_of(page: Page) -> str:
    """The host that a page claims comes first, so that a site is one site on disk, in staging and live."""
    known = (page.canonical, page.meta.get("og:url"), page.document.url, page.base)
    return next(filter(None, map(host_of, known)), "")


def address_of(page: Page) -> str:
    return without_index(page.document.url or file_url(page.source))


class SiteNames:
    """The names that a page gives its site, outside its title."""

    def __init__(self, page: Page, site: str, links: Sequence[Link]) -> None:
        hosts = Counter(() if site else (found[1] for link in links if (found := _HOST.match(link.href))))
        self._host = site or next((host for host, n in hosts.most_common(1) if n >= FEWEST_LINKS_TO_OWN_HOST), "")
        homes = (link for link in links if link.href.count("/") in (1, 2, 3) and _HOME_LINK.fullmatch(link.href))
        names = [page.meta.get(name, "") for name in _META_NAMES]
        names += [link.text for link in homes if link.href.count("/") == 1 or (self._host or "\0") in link.href]
        if (notice := page.visible_text.rfind("©")) >= 0 and (found := _COPYRIGHT.match(page.visible_text, notice)):
            names.append(found[1])
        if page.headings and (found := _HEADING_TAIL.fullmatch(page.headings[0].text)):
            names.append(found[1])
        self._names = {_squashed(name) for name in names} - {""}

    def __contains__(self, text: str) -> bool:
        name = _squashed(text)
        if name in self._names:
            return True
        labels = [_squashed(label) for label in self._host.split(".")]
        # "The Daily Plum", "DailyPlum.org" and "www.dailyplum.org" all name dailyplum.org.
        endings = ("", "".join(labels[-1:]), "".join(labels[-2:]))
        name = name.removeprefix("www")
        return any(
            len(label) >= SHORTEST_HOST_LABEL and label + ending in (name, name.removeprefix("the"))
            # A first label such as "jobs" or "forum" names a section when it stands before the real name.
            for label in (labels[:1] if len(labels) < 3 or len(labels[-2]) <= 3 else []) + labels[1:-1]
            for ending in endings
        )


def _squashed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", fold(text))
