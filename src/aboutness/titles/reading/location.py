"""What a page's address tells of it, the same whether it was read from a folder or fetched."""

import re
from unicodedata import normalize

from msgspec import Struct

from aboutness.language.words import fold
from aboutness.page import Page
from aboutness.urls import file_url, host_of, page_key, url_path, without_index

LONGEST_NAME = 200

_SUFFIX = re.compile(r"(\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm))+(?=$|\.[a-z]{2}\b)", re.IGNORECASE)
# wget keeps a query in the file's name, after an @ on Windows.
_QUERY = re.compile(r"\?|(?<=\.html)@|(?<=\.php)@")
_INDEX_NAME = re.compile(r"(?:index|default|home)(?:[-_.][a-z]{2})?|", re.IGNORECASE)
# People keep drafts and old versions of a home page beside it, such as index-old.html.
_INDEX_COPY = re.compile(r"index(?:[\W_]|[a-z]$)", re.IGNORECASE)
_LANGUAGE_FOLDER = re.compile(r"(?<=/)([a-z]{2})(?:[-_][a-z]{2,4})?/$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(
    r"[?&@](?:page|paged|pg|start|offset)=(\d{1,9})(?:\.html)?|(?<=/)page[-_/]?(\d{1,9})(?:/|\.html?)?$", re.IGNORECASE
)
_LISTING_PATH = re.compile(
    r"(?:^|/)(?:(?:tags?|categor\w+|authors?|archives?)(?:[/.]|$)|(?:19|20)\d\d/\d\d(?:/\d\d)?/$)"
)
_SPELT = re.compile(r"[^\W_]+")
_NO_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Addresses spell these letters in Latin ones.
_LATIN = "a b v g d e e zh z i y k l m n o p r s t u f h c ch sh sh  y  e yu ya i i e i l o d ae oe"
_IN_LATIN = str.maketrans(dict(zip("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєıłøđæœ", _LATIN.split(" "), strict=True)))


class Location(Struct, frozen=True):
    address: str
    """A URL, of the `file:` kind for a file."""
    origin: str
    """The host that the page came from, or the address of the folder that was named."""
    claimed_host: str
    """The one in its canonical address, or the like."""
    name: str
    """Its file's name, or for an index page its folder's, as `spelt` gives it."""
    folders: str
    """The folders above that, likewise."""
    index_of: str | None
    """For an index page, the address of its folder. A folder named for the page's language stands for its parent."""
    is_web_root: bool | None
    """Whether it is the index of a host. None where its address on the web is unknown."""
    page_number: int | None
    """Of a later page of a list, as in /page/2/."""
    first_page: str
    """The key of the address without that number."""
    names_listing: bool
    """As in /tag/pears/ or /2024/05/."""


def address_of(page: Page) -> str:
    return without_index(page.document.url or file_url(page.source))


def path_of(page: Page) -> str:
    document = page.document
    return document.path or (url_path(document.url) or "/" if document.url else page.source)


def locate(page: Page) -> Location:
    address, path = address_of(page), without_index(f"/{path_of(page).lstrip('/')}")
    key = page_key(address)
    numbered = _PAGE_NUMBER.search(key)
    first_page = _PAGE_NUMBER.sub("", key)
    named, *query = _QUERY.split(_PAGE_NUMBER.sub("", path), 1)
    *folders, name = _SUFFIX.sub("", named).rstrip("/").split("/")
    if folders and _INDEX_NAME.fullmatch(name):
        name = folders.pop()
    declared_base = page.base if page.base != page.document.url else None
    claimed = next(filter(host_of, (page.canonical, page.meta.get("og:url"), declared_base)), None)
    on_the_web = page.document.url if host_of(page.document.url) else claimed
    return Location(
        address=address,
        origin=_origin(page, address),
        claimed_host=host_of(claimed) or "",
        name=spelt(" ".join([name, *re.findall(r"=([^&=]+)", _SUFFIX.sub("", "".join(query)))])[:LONGEST_NAME]),
        folders=spelt(" ".join(folders)[-LONGEST_NAME:]),
        index_of=_index_of(first_page, page.language),
        is_web_root=_is_web_root(on_the_web, page.language) if on_the_web else None,
        page_number=int(numbered[1] or numbered[2]) if numbered else None,
        first_page=first_page,
        names_listing=bool(_LISTING_PATH.search(_PAGE_NUMBER.sub("", path.lower()))),
    )


def spelt(text: str) -> str:
    """Text as an address would spell it: "Été 2024" and "ete-2024" both give "ete 2024"."""
    if not text.isascii():
        text = normalize("NFKD", fold(text).translate(_IN_LATIN)).translate(_NO_ACCENTS)
    return " ".join(_SPELT.findall(text.lower()))


def share_spelt(words: str, within: str) -> float:
    """How much of some `spelt` words a `spelt` text holds. Addresses clip words and run them together."""
    joined, found, total = within.replace(" ", ""), 0, 0
    for word in words.split():
        if len(word) < 3:
            found, total = found + (word in (within.split() if word.isascii() else within)), total + 1
        else:
            found += sum([word[start : start + 3] in joined for start in range(len(word) - 2)])
            total += len(word) - 2
    return found / (total or 1)


def _origin(page: Page, address: str) -> str:
    document = page.document
    if document.url:
        return host_of(document.url) or ""
    if document.path is None or "://" in document.source:
        return ""
    return address.rsplit("/", document.path.count("/") + 1)[0] + "/"


def _index_of(key: str, language: str | None) -> str | None:
    folder, _, name = key.rpartition("/")
    if _QUERY.search(key) or not (_INDEX_NAME.fullmatch(name := _SUFFIX.sub("", name)) or _INDEX_COPY.match(name)):
        return None
    folder = f"{folder}/"
    if (found := _LANGUAGE_FOLDER.search(folder)) and found[1].lower() == language:
        return folder[: found.start()]
    return folder.removesuffix("home/")


def _is_web_root(url: str, language: str | None) -> bool:
    key = _PAGE_NUMBER.sub("", page_key(url))
    # A server may leave the last slash off a language's folder.
    folders = (_index_of(one, language) for one in (key, f"{key}/"))
    return any(folder and folder.count("/") == 1 for folder in folders)
