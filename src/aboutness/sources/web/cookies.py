"""Cookies, by RFC 6265, except that none leaves the site that set it, whatever its Domain says."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from math import inf
from typing import NamedTuple

from yarl import URL

from aboutness.sources.web.addresses import site_of

# Many servers refuse a header of over 8 KiB, and some sites set a cookie on every page.
LONGEST_HEADER = 7000
# Past that limit the oldest cookies are dropped, except for this many first ones, which include the session's.
FIRST_KEPT = 10
LONGEST_COOKIE = 4096


class _Cookie(NamedTuple):
    pair: str
    """The name and the value, exactly as they came."""
    is_secure: bool
    expires: float


class Cookies:
    def __init__(self) -> None:
        self._sites: defaultdict[str, dict[tuple[str, str], _Cookie]] = defaultdict(dict)

    def keep(self, url: URL, headers: Mapping[str, str]) -> None:
        for line in headers.get("set-cookie", "").splitlines():
            pair, *rest = (part.strip() for part in line.split(";"))
            if not pair.isprintable() or not 0 < len(pair) <= LONGEST_COOKIE:
                continue
            parts = (part.partition("=") for part in rest)
            attributes = {name.strip().lower(): value.strip() for name, _, value in parts}
            path = attributes.get("path", "")
            key = (_name(pair), path if path.startswith("/") else url.raw_path.rpartition("/")[0] or "/")
            kept = self._sites[site_of(url)]
            kept[key] = _Cookie(pair, "secure" in attributes, _expiry(attributes))
            if kept[key].expires <= time.time():
                del kept[key]
            while sum(len(cookie.pair) + 2 for cookie in kept.values()) > LONGEST_HEADER:
                del kept[list(kept)[min(FIRST_KEPT, len(kept) - 1)]]

    def header(self, url: URL, given: str) -> str:
        """`given` has the user's own cookies. One that the site has set again since is sent with its new value."""
        kept = sorted(self._sites.get(site_of(url), {}).items(), key=lambda item: -len(item[0][1]))
        pairs = [
            cookie.pair
            for (_, path), cookie in kept
            if f"{url.raw_path}/".startswith(path.rstrip("/") + "/")
            and cookie.expires > time.time()
            and (url.scheme == "https" or not cookie.is_secure)
        ]
        renewed = set(map(_name, pairs))
        own = [pair.strip() for pair in given.split(";") if pair.strip() and _name(pair) not in renewed]
        return "; ".join(own + pairs)


def _name(pair: str) -> str:
    return pair.partition("=")[0].strip()


def _expiry(attributes: Mapping[str, str]) -> float:
    if re.fullmatch(r"-?\d{1,12}", age := attributes.get("max-age", "")):
        return time.time() + int(age)
    try:
        date = parsedate_tz(attributes.get("expires", ""))
        return mktime_tz(date) if date else inf
    except (ValueError, OverflowError):
        return inf
