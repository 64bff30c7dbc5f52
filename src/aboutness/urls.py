"""What an address says: its host, its path, and whether it names the same page as another."""

import os
import re
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote, urljoin, urlsplit

# Only these are safe to take for their folder: a site may have an index.php beside an index.html.
_INDEX_FILE = re.compile(r"(?<=/)index\.html?$")
_WEB_ORIGIN = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)", re.IGNORECASE)


def is_address(name: str) -> bool:
    return name[:8].lower().startswith(("http://", "https://"))


def resolve(base: str, href: str) -> str | None:
    """An absolute address without its fragment, or None for a malformed one."""
    try:
        return urljoin(base, href.strip().partition("#")[0])
    except ValueError:
        return None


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


def url_path(url: str) -> str:
    """As a file under the site's folder would be named, with the query if there is one."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return unquote(parts.path).lstrip("/") + (f"?{parts.query}" if parts.query else "")


def without_index(address: str) -> str:
    """One spelling for a folder and its index page, which is still an address."""
    return address if "?" in address else _INDEX_FILE.sub("", address)


def page_key(address: str) -> str:
    """The same for all the addresses of one page, and no address itself.

    Sites link to a page as /a/ and /a/index.html, over HTTP and HTTPS, with and without `www.`, and with its
    accents escaped or not.
    """
    address, host = address.partition("#")[0], ""
    if origin := _WEB_ORIGIN.match(address):
        address, host = address[origin.end() :], origin[1].lower()
    path, mark, query = address.partition("?")
    # An escaped slash or question mark is part of a name, so it stays escaped.
    path = unquote(re.sub("%(?=2[Ff5]|3[Ff])", "%25", path), errors="surrogateescape") if "%" in path else path
    return f"{host}{_INDEX_FILE.sub('', normalize('NFC', path or '/'))}{mark}{query}"
