"""What an address says: its host, its site, its path, and whether it names the same page as another."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote, urljoin, urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# Only these are safe to take for their folder: a site may have an index.php beside an index.html.
_INDEX_FILE = re.compile(r"(?<=/)index\.html?$")
_ENDING = re.compile(r"/$|\.html?$")
# Slides are numbered as #/2, and documentation sites name a heading as #/guide?id=setup.
_ROUTE = re.compile(r"#(?:!|/)(?=[^#?]*[^\W\d])(?:(?!\?id=[^\W\d][^&]*$)[^#])*")
_WEB_ORIGIN = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)", re.IGNORECASE)


class HostParts(NamedTuple):
    """news.bbc.co.uk has the subdomains [news], the name bbc and the ending [co, uk]."""

    subdomains: list[str]
    name: str
    ending: list[str]


def is_address(name: str) -> bool:
    return name[:8].lower().startswith(("http://", "https://"))


def resolve(base: str, href: str) -> str | None:
    """An absolute address without its fragment, or None for a malformed one."""
    try:
        return urljoin(base, href.strip().partition("#")[0])
    except ValueError:
        return None


def route_of(address: str) -> str:
    """The fragment, if it is one by which scripts name a page, as in #/about or #!about. Otherwise empty."""
    found = "#" in address and _ROUTE.match(address.strip()[:2000], address.strip().index("#"))
    return found[0] if found else ""


def file_url(path: str) -> str:
    # Unlike Path.resolve, this drops ".." without asking the disk.
    return Path(os.path.abspath(path)).as_uri()  # noqa: PTH100


def host_of(url: str | None) -> str | None:
    """A web address's host, in lower case and without `www.`"""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.hostname.removeprefix("www.") if parts.hostname and parts.scheme.startswith("http") else None


def split_host(host: str, *, by_owner: bool = True) -> HostParts:
    """Cut a host at its public suffix. An IP address or a single label is all name.

    The name in ada.github.io is ada, who owns the site. Without `by_owner` it is github, who registered the domain.
    """
    labels = host.removesuffix(".").split(".")
    if len(labels) == 1 or labels[-1].isdecimal():
        return HostParts([], host, [])
    suffix = _public_suffixes(by_owner, "xn--" in host).publicsuffix(host) or ""
    # A suffix may have a site of its own, as gov.uk has.
    size = min(suffix.count(".") + 1, len(labels) - 1)
    return HostParts(labels[: -size - 1], labels[-size - 1], labels[-size:])


@cache
def _public_suffixes(by_owner: bool, punycode: bool) -> "PublicSuffixList":
    """The list comes with the library. Spelling it in Punycode is slow, and few hosts need that."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(only_icann=not by_owner, accept_encoded_idn=punycode)


def url_path(url: str) -> str:
    """As a file under the site's folder would be named, with the query and the hash route if there are any."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return unquote(parts.path).lstrip("/") + (f"?{parts.query}" if parts.query else "") + unquote(route_of(url))


def without_index(address: str) -> str:
    """One spelling for a folder and its index page, which is still an address."""
    return address if "?" in address else _INDEX_FILE.sub("", address)


def host_key(address: str) -> str:
    """A web address's host and port as `page_key` spells them. Empty for any other address."""
    origin = _WEB_ORIGIN.match(address)
    return origin[1].lower() if origin else ""


def page_key(address: str) -> str:
    """The same for all the addresses of one page, and no address itself.

    Sites link to a page as /a/ and /a/index.html, over HTTP and HTTPS, with and without `www.`, and with its
    accents escaped or not.
    """
    address, route, host = address.partition("#")[0], unquote(route_of(address)), ""
    if origin := _WEB_ORIGIN.match(address):
        address, host = address[origin.end() :], origin[1].lower()
    path, mark, query = address.partition("?")
    # An escaped slash or question mark is part of a name, so it stays escaped.
    path = unquote(re.sub("%(?=2[Ff5]|3[Ff])", "%25", path), errors="surrogateescape") if "%" in path else path
    return f"{host}{_INDEX_FILE.sub('', normalize('NFC', path or '/'))}{mark}{query}{route}"


def bare_key(address: str) -> str:
    """`page_key` without an ending. Many servers give about.html, or about/index.html, for /about."""
    return _ENDING.sub("", page_key(address))


def last_step(address: str) -> str:
    return bare_key(address).rpartition("/")[2]


def common_folder(keys: Iterable[str]) -> str:
    """The deepest folder that holds all these pages, with its last slash. Empty if they are on several hosts."""
    start = os.path.commonprefix(list(keys)).partition("?")[0]  # noqa: RUF071 - these are not paths
    return start[: start.rfind("/") + 1]
