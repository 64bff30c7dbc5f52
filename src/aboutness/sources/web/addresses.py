"""Addresses in the form in which they are fetched, and the origins that headers and passwords are given for."""

import re
from collections.abc import Callable
from urllib.parse import quote

from yarl import URL

from aboutness.urls import host_key

MAX_URL_LENGTH = 8000

_PARTS = re.compile(r"([^:/?]*://[^/?\\]*)([^?]*)\??(.*)", re.DOTALL)
# What the URL Standard has browsers leave as it is.
_SAFE_IN_PATH = "!$%&'()*+,/:;=@[]|"
_SAFE_IN_QUERY = _SAFE_IN_PATH + "?\\^`{}"
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid|sessionid)=[^/;?]*|/\(S\(\w{24}\)\)(?=/)", re.IGNORECASE)
# A conference numbers its sessions too, so the plainer names count only with a long value.
_SESSION_IN_QUERY = re.compile(
    r"(?:jsessionid|phpsessid|aspsessionid\w*|oscsid|zenid|cfid|cftoken)=.*|(?:sid|sess(?:ion)?_?id)=[0-9a-z]{24,}",
    re.IGNORECASE,
)


def parse(address: str) -> URL | None:
    """A fetchable address without its fragment, or None. Its escapes stay as written, since %2F is no slash."""
    if not (parts := _PARTS.fullmatch(re.sub(r"[\t\n\r]", "", address.strip().partition("#")[0]))):
        return None
    try:
        url = URL(parts[1])
        if url.scheme not in ("http", "https") or not url.host or not url.port or len(address) > MAX_URL_LENGTH:
            return None
        # A byte that is not UTF-8 comes from a header as a surrogate, and goes back as that byte.
        path = quote(_without_dots(parts[2].replace("\\", "/")), _SAFE_IN_PATH, errors="surrogateescape")
        query = quote(parts[3], _SAFE_IN_QUERY, errors="surrogateescape")
    except ValueError:
        return None
    if url.explicit_port and url.is_default_port():
        url = url.with_port(None)
    return URL(f"{url.scheme}://{url.raw_authority}{path}{'?' * bool(query)}{query}", encoded=True)


def _without_dots(path: str) -> str:
    steps: list[str] = []
    dots = ""
    for step in path.split("/")[1:]:
        if (dots := step.lower().replace("%2e", ".")) == "..":
            del steps[-1:]
        elif dots != ".":
            steps.append(step)
    return "/" + "/".join([*steps, ""] if dots in (".", "..") else steps)


def query_names(address: str) -> frozenset[str]:
    return frozenset(pair.partition("=")[0] for pair in address.partition("?")[2].split("&") if pair)


def without_parameters(address: str, is_dropped: Callable[[str], object]) -> str:
    """The address without the parameters whose names pass `is_dropped`. The rest stays as written."""
    return _without_pairs(address, lambda pair: is_dropped(pair.partition("=")[0]))


def without_session(address: str) -> str:
    """The address without a session id. A site that gets no cookie back writes a new one into its links each time."""
    path, mark, query = address.partition("?")
    return _without_pairs(_SESSION_IN_PATH.sub("", path) + mark + query, _SESSION_IN_QUERY.fullmatch)


def _without_pairs(address: str, is_dropped: Callable[[str], object]) -> str:
    path, _, query = address.partition("?")
    query = "&".join(pair for pair in query.split("&") if not is_dropped(pair))
    return f"{path}?{query}" if query else path


def anonymous(url: URL) -> URL:
    return url if url.raw_user is None and url.raw_password is None else url.with_user(None)


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.host_port_subcomponent}"


def origins_meant_by(url: URL) -> set[str]:
    """The origins that get an address's headers and password: its own and, for HTTP, the same host under HTTPS."""
    return {origin(url), origin(url.with_scheme("https"))} if url.is_default_port() else {origin(url)}


def site_of(url: URL) -> str:
    """A key for the site that a crawl stays on, the same for all the spellings of one host and port."""
    return host_key(origin(url))
