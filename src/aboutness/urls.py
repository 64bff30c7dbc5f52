"""What an address says: its host, its site, its path, which page it names, and what of it may be shown."""

import os
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize
from urllib.parse import quote, unquote, urljoin, urlsplit
from zlib import crc32

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# Each step of an audit asks about the same few addresses.
KEYS_REMEMBERED = 256

# Only these are safe to take for their folder: a site may have an index.php beside an index.html.
_INDEX_FILE = re.compile(r"(?<=/)index\.html?$")
_ENDING = re.compile(r"/$|\.html?$")
_KEPT_ESCAPE = re.compile("%(?=2[Ff5]|3[Ff])")
# Slides are numbered as #/2, and documentation sites name a heading as #/guide?id=setup.
_ROUTE = re.compile(r"#(?:!|/)(?=[^#?]*[^\W\d])(?:(?!\?id=[^\W\d][^&]*$)[^#])*")
_WEB_ORIGIN = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)", re.IGNORECASE)

# Before a web host, a name alone may be a token. People also leave a password's slashes unescaped.
_USER = re.compile(
    r"((?:https?:|^)//)[^/?#]*@|(://)[^/?#:@\[]{0,200}:(?!\d++(?:[/?#]|$))[^@]{0,200}@(?:[^/?#]*@)?", re.IGNORECASE
)
# Names are compared in lower case, by their letters and digits.
_NOT_IN_NAME = re.compile("[^a-z0-9]")
_SECRET_NAME = re.compile(
    r"(?:token|secret|pass(?:word|wd|phrase|code)|signature|credentials?|jwt|hmac|sess(?:ion)?id"
    r"|(?:api|app|access|auth|secret|private|session|subscription|license)key|accesskeyid|protectionbypass)$"
    r"|^(?:pwd|sig|auth|authorization|bearer|cfid|oscsid|zenid|wpnonce|saml(?:request|response)|aspsessionid.*)$"
)
_PAGING_NAME = re.compile("(?:page|next|continuation|pagination|resumption)token$")
# These also name ordinary things, as in ?key=colour and ?sid=12, so they count only with a random value.
_DOUBTFUL_NAME = re.compile(".{0,30}(?:key|session)|sid|sess|code|state|ticket|pass|pw|otp|nonce|policy")
_SHORTEST_RANDOM = 12
_RANDOM = re.compile(r"(?<![^\W_])(?:(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z\d]{8}|[A-Za-z\d]{20})")
# JSON Web Tokens, and the keys of GitHub, GitLab, Slack, Stripe, Google and AWS.
_KNOWN_TOKEN = re.compile(
    r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+|(?:gh[pousr]_|github_pat_|glpat-|xox[abps]-|sk_live_|AIza|AKIA)[\w-]{16,}+"
)
_SEPARATOR = re.compile(r"(&(?:amp;)?|[;?](?=[\w.-]{1,60}=))")
_PATH_PARAMETER = re.compile(r"[;&]([\w.-]{1,60})=([^/;&]*)")
_SESSION_STEP = re.compile(r"(?<![^/])\((?:[A-Z]\([\w-]++\))++\)/")  # ASP.NET's /(S(...))/
_STEP_NAMES = r"(?:(?:access|auth|api)?[-_]?token|api[-_]?key|secret|signature|session[-_]?id)"
_NAMED_STEP = re.compile(rf"((?<![^/]){_STEP_NAMES}[/=])(?!0x)([\w.~=+%-]{{12,}}+)", re.IGNORECASE)
_SECRET_STEP = re.compile(rf"(?<![^/])(?:{_KNOWN_TOKEN.pattern})")
_MAY_HOLD_SECRET = re.compile(
    r"[@=(]|eyJ|gh[pousr]_|_pat_|glpat-|xox|_live_|AIza|AKIA|(?i:token|key|secret|signature|id)/"
)
_QUOTED = re.compile(r"[!#-&(-;=?-\[\]-_a-~]{6,}+")
_LONGEST_QUOTED = 2**16
_DEEPEST_ADDRESS = 3
_MARK = "#~"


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
    folder, name = os.path.split(os.path.abspath(path))  # noqa: PTH100
    return _folder_url(folder) + quote(os.fsencode(name))


@lru_cache(maxsize=64)
def _folder_url(folder: str) -> str:
    return Path(folder).as_uri().removesuffix("/") + "/"


@lru_cache(maxsize=KEYS_REMEMBERED)
def host_of(url: str | None) -> str | None:
    """A web address's host, in lower case and without `www.`"""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.hostname.removeprefix("www.") if parts.hostname and parts.scheme.startswith("http") else None


def split_host(host: str) -> HostParts:
    """Cut a host at its public suffix. An IP address or a single label is all name.

    The name in ada.github.io is ada, who owns the site.
    """
    labels = host.removesuffix(".").split(".")
    if len(labels) == 1 or labels[-1].isdecimal():
        return HostParts([], host, [])
    suffix = _public_suffixes("xn--" in host).publicsuffix(host) or ""
    # A suffix may have a site of its own, as gov.uk has.
    size = min(suffix.count(".") + 1, len(labels) - 1)
    return HostParts(labels[: -size - 1], labels[-size - 1], labels[-size:])


@cache
def _public_suffixes(punycode: bool) -> "PublicSuffixList":
    """The list comes with the library. Spelling it in Punycode is slow, and few hosts need that."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_encoded_idn=punycode)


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


@lru_cache(maxsize=KEYS_REMEMBERED)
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
    path = unquote(_KEPT_ESCAPE.sub("%25", path), errors="surrogateescape") if "%" in path else path
    return f"{host}{_INDEX_FILE.sub('', normalize('NFC', path or '/'))}{mark}{query}{route}"


def bare_key(address: str) -> str:
    """`page_key` without an ending. Many servers give about.html, or about/index.html, for /about."""
    return _ENDING.sub("", page_key(address))


def last_step(address: str) -> str:
    return bare_key(address).rpartition("/")[2]


@lru_cache(maxsize=2**14)
def linked_name(href: str) -> str:
    """The `last_step` of a link's target, without resolving it. Empty for a link such as ../, which needs its base."""
    return last_step(href.strip() if "://" in href else f"/{href.strip()}").strip(".")


def common_folder(keys: Iterable[str]) -> str:
    """The deepest folder that holds all these pages, with its last slash. Empty if they are on several hosts."""
    start = os.path.commonprefix(list(keys)).partition("?")[0]  # noqa: RUF071 - these are not paths
    return start[: start.rfind("/") + 1]


def without_secrets(address: str) -> str:
    """An address, whole or relative, as it may be shown and stored: with no password, token, key or session id."""
    return _cleaned(address, 0) if _MAY_HOLD_SECRET.search(address) else address


def text_without_secrets(text: str) -> str:
    """For a message or markup that quotes addresses. Without a secret it is the same object, so it still translates."""
    pieces, place = [], 0
    for found in _QUOTED.finditer(text) if _MAY_HOLD_SECRET.search(text) else ():
        if found.end() - found.start() > _LONGEST_QUOTED:
            continue  # An embedded image.
        word = found[0].rstrip(".,:)")
        if ("/" in word or "?" in word) and (clean := without_secrets(word)) != word:
            pieces += [text[place : found.start()], clean]
            place = found.start() + len(word)
    return "".join([*pieces, text[place:]]) if pieces else text


def marked(address: str, content: str) -> str:
    """Keeps apart, in a store, pages whose addresses differed only in a secret. It tells nothing of the secret."""
    return f"{address}{_MARK}{crc32(content.encode(errors='replace')):08x}"


def unmarked(address: str) -> str:
    return address.partition(_MARK)[0]


def _cleaned(address: str, depth: int) -> str:
    if "@" in address:
        address = _USER.sub(r"\1\2", address)
    rest, _, fragment = address.partition("#")
    path, _, query = rest.partition("?")
    clean_path = _PATH_PARAMETER.sub(lambda found: "" if _is_secret(found[1], found[2]) else found[0], path)
    if not path.startswith("file:"):
        clean_path = _SECRET_STEP.sub("hidden", _NAMED_STEP.sub(_step, _SESSION_STEP.sub("", clean_path)))
    clean_query = _parameters(query, depth)
    # A fragment may be a route with a query of its own, or the parameters that a login hands back.
    is_route = fragment.startswith(("/", "!")) and depth < _DEEPEST_ADDRESS
    clean_fragment = _cleaned(fragment, depth + 1) if is_route else _parameters(fragment, depth)
    if (clean_path, clean_query, clean_fragment) == (path, query, fragment):
        return address
    return clean_path + f"?{clean_query}" * bool(clean_query) + f"#{clean_fragment}" * bool(clean_fragment)


def _parameters(query: str, depth: int) -> str:
    parts, kept = _SEPARATOR.split(query), list[str]()
    for separator, parameter in zip(["", *parts[1::2]], parts[::2], strict=True):
        name, equals, value = parameter.partition("=")
        if _is_secret(name, value) if equals else _KNOWN_TOKEN.match(name):
            continue
        # A login page is told where to go next, and that address has secrets too.
        inner = unquote(value)
        is_nested = depth < _DEEPEST_ADDRESS and ("/" in inner or "?" in inner)
        if is_nested and (clean := _cleaned(inner, depth + 1)) != inner:
            value = clean if inner == value else quote(clean, safe="", errors="replace")
        kept.append(separator * bool(kept) + name + equals + value)
    return "".join(kept)


def _step(found: re.Match[str]) -> str:
    return f"{found[1]}hidden" if _RANDOM.search(found[2]) else found[0]


def _is_secret(name: str, value: str) -> bool:
    name = _NOT_IN_NAME.sub("", unquote(name).lower())
    if _DOUBTFUL_NAME.fullmatch(name) and len(value) >= _SHORTEST_RANDOM and _RANDOM.search(value.replace("%20", " ")):
        return True
    return bool(value and (_KNOWN_TOKEN.match(value) or (_SECRET_NAME.search(name) and not _PAGING_NAME.search(name))))
