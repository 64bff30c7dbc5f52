"""Turns a title or an article's address into a request to a wiki's API."""

import re
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import parse_qsl, unquote, urlsplit

from aboutness.errors import AboutnessError
from aboutness.urls import host_of, is_address

# MediaWiki's own limits. The bar matters most, since the API takes it to separate titles.
LONGEST_TITLE_BYTES = 255
_NOT_IN_TITLES = re.compile(r"[|<>\[\]{}\x00-\x1f\x7f]")
_WIKIPEDIA = re.compile(r"(?:([a-z-]+)\.)??(?:m\.)?wikipedia\.org")
_ADDRESS = re.compile(r"https?://|([a-z-]+\.)*wikipedia\.org/", re.IGNORECASE)
_ARTICLE_PATH = re.compile(r"/(?:wiki|zh|zh-[a-z]{2,4})/(.+)", re.DOTALL)


class Wanted(NamedTuple):
    api: str
    parameter: str
    """The API's name for this way of naming pages: `titles`, `pageids` or `revids`."""
    value: str
    known_as: str
    """What the user wrote, less any password."""


def is_wiki_address(text: str) -> bool:
    return bool(_ADDRESS.match(text))


def without_password(text: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", text, count=1)


def api_of(wiki: str | None, language: str | None) -> str:
    if wiki is None:
        if language and not re.fullmatch(r"[a-z]+(-[a-z]+)*", language):
            raise AboutnessError(f"{language[:40]!r} is not the code of a Wikipedia, such as en or de")
        return f"https://{language or 'en'}.wikipedia.org/w/api.php"
    if not (is_address(wiki) and host_of(wiki)):
        raise AboutnessError("the wiki must be an http:// or https:// address")
    return wiki if wiki.endswith(".php") else wiki.rstrip("/") + "/w/api.php"


def wanted_by(text: str, default_api: str, revision: str = "") -> Wanted:
    """A plain title belongs to the default wiki. An address names its own, and may name a revision."""
    api, title, query = _address(text) if is_wiki_address(text) else (default_api, text, {})
    for parameter, number in (("revids", revision or query.get("oldid")), ("pageids", query.get("curid"))):
        if number:
            if not re.fullmatch(r"[0-9]{1,15}", number):
                raise AboutnessError(f"{number[:40]!r} is not the number of a revision or a page")
            return Wanted(api, parameter, str(int(number)), without_password(text))
    title = normalize("NFC", re.sub("[_\xa0 ]+", " ", title.partition("#")[0]).strip())
    if len(title.encode(errors="replace")) > LONGEST_TITLE_BYTES:
        raise AboutnessError("it is too long for a title; summaries go in JSON Lines or in a folder of text files")
    if found := _NOT_IN_TITLES.search(title):
        raise AboutnessError(f"a title cannot hold {found[0]!r}")
    if not title:
        raise AboutnessError("it names no article")
    return Wanted(api, "titles", title, without_password(text))


def title_in(text: str) -> str:
    """The title in an article's address. Any other text is returned without its password."""
    with suppress(AboutnessError):
        if is_wiki_address(text) and (title := _address(text)[1]):
            return title
    return without_password(text)


def _address(text: str) -> tuple[str, str, dict[str, str]]:
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError as error:
        raise AboutnessError(f"it is not a valid address: {error}") from error
    query = dict(parse_qsl(parts.query))
    article = _ARTICLE_PATH.fullmatch(parts.path)
    if wikipedia := _WIKIPEDIA.fullmatch(parts.hostname or ""):
        api = api_of(None, None if wikipedia[1] == "www" else wikipedia[1])
    elif parts.path.startswith("/wiki/") or parts.path == "/w/index.php":
        api = api_of(f"{parts.scheme}://{parts.netloc}", None)
    else:
        raise AboutnessError("it is not the address of a Wikipedia article")
    return api, unquote(article[1]) if article else query.get("title", ""), query
