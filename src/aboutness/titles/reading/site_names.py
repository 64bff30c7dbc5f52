"""The names that a page gives its site, outside its title."""

import re
from collections import Counter
from collections.abc import Sequence

from aboutness.language.words import fold
from aboutness.page import Page

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#:]+)")
_HOME_LINK = re.compile(r"(?:(?:https?:)?//[^/]+/?|/)(?:index\.\w+)?")
_COPYRIGHT = re.compile(r"©\W*(?:\d{4}\W+)*([^\n.,|]{2,60})")
_META_NAMES = ("og:site_name", "application-name", "apple-mobile-web-app-title")
SHORTEST_HOST_LABEL = 3
FEWEST_LINKS_TO_OWN_HOST = 5


class SiteNames:
    """The host that the page was fetched from is not used, so that a copy in a folder gives the same names."""

    def __init__(self, page: Page, claimed_host: str, links: Sequence[tuple[str, str]]) -> None:
        hosts = Counter(() if claimed_host else [found[1] for href, _ in links if (found := _HOST.match(href))])
        linked = (host for host, count in hosts.most_common(1) if count >= FEWEST_LINKS_TO_OWN_HOST)
        self._host = claimed_host or next(linked, "")
        homes = [(href, text) for href, text in links if _HOME_LINK.fullmatch(href)]
        names = [page.meta.get(name, "") for name in _META_NAMES]
        names += [text for href, text in homes if href.count("/") == 1 or (self._host and self._host in href)]
        if (notice := page.visible_text.rfind("©")) >= 0 and (found := _COPYRIGHT.match(page.visible_text, notice)):
            names.append(found[1])
        self._names = {_squashed(name) for name in names} - {""}

    def __contains__(self, text: str) -> bool:
        return _squashed(text) in self._names or names_host(text, self._host)


def names_host(text: str, host: str) -> bool:
    """ "The Daily Plum", "DailyPlum.org" and "www.dailyplum.org" all name dailyplum.org."""
    name, labels = _squashed(text).removeprefix("www"), [_squashed(label) for label in host.split(".")]
    endings = ("", "".join(labels[-1:]), "".join(labels[-2:]))
    return any(
        len(label) >= SHORTEST_HOST_LABEL and label + ending in (name, name.removeprefix("the"))
        # A first label such as "jobs" or "forum" names a section when it stands before the real name.
        for label in (labels[:1] if len(labels) < 3 or len(labels[-2]) <= 3 else []) + labels[1:-1]
        for ending in endings
    )


def _squashed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", fold(text))
