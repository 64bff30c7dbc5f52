"""Finds pages through a site's sitemaps."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yarl import URL

from aboutness.messages import message, message_of
from aboutness.page import Document, Obstacle, ObstacleKind
from aboutness.sources.files.streams import HEAD_BYTES, cause, unpack
from aboutness.sources.files.text import decode
from aboutness.sources.formats.address_lists import Columns
from aboutness.sources.formats.http_bodies import too_large
from aboutness.sources.formats.http_messages import is_html
from aboutness.sources.formats.sitemaps import MAX_SITEMAP_BYTES, Sitemap, is_sitemap, parse_sitemap
from aboutness.sources.web.addresses import origin, parse
from aboutness.sources.web.client import Client
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Request, Response
from aboutness.sources.web.staging import Staging
from aboutness.urls import is_address, resolve

# The protocol allows no index inside an index, but sites have them.
DEEPEST_INDEX = 3
MOST_SITEMAPS = 50_000


class ListedAddress(NamedTuple):
    address: str
    found_in: NetworkZone | None
    columns: Columns = ()


def sitemap_in(response: Response) -> Sitemap | Document | None:
    """The sitemap that an answer holds, why it cannot be read, or None if it is something else."""
    try:
        with unpack(io.BytesIO(response.body)) as stream:
            opening = decode(stream.head[:HEAD_BYTES]).lstrip()
            is_text = is_address(opening) and not is_html(response.headers.get("content-type", ""))
            if response.problem or not (is_text or is_sitemap(opening)):
                return None
            data = stream.reader.read(MAX_SITEMAP_BYTES + 1)
    except OSError as error:
        return _unread(response.requested, cause(error))
    if len(data) > MAX_SITEMAP_BYTES:
        return _unread(response.requested, message_of(too_large(MAX_SITEMAP_BYTES)))
    text = decode(data)
    return parse_sitemap(text) or Sitemap(list(filter(is_address, text.split())), is_index=False)


class SitemapReader:
    """Each sitemap is read once, which also ends loops of indexes."""

    def __init__(self, client: Client, staging: Staging) -> None:
        self._client, self._staging = client, staging
        self._read: set[str] = set()

    def pages(
        self, sitemap: Sitemap, name: str, zone: NetworkZone | None, depth: int = 0
    ) -> Iterator[ListedAddress | Document]:
        self._read.add(name)
        if zone and (home := parse(name)):
            # Atom allows relative links.
            addresses = [(each.startswith("/") and resolve(name, each)) or each for each in sitemap.addresses]
            sitemap = sitemap._replace(addresses=addresses)
            self._staging.learn_from_sitemap(home, zone, sitemap)
        if not sitemap.is_index:
            yield from (ListedAddress(address, zone) for address in sitemap.addresses)
        elif depth < DEEPEST_INDEX:
            yield from self._fetch(sitemap.addresses, zone, depth + 1)
        else:
            yield _unread(name, message("limit.sitemap-depth", limit=DEEPEST_INDEX))
        if not sitemap.is_complete:
            yield _unread(name, message("fetch.cut-sitemap"))

    def of_site(self, url: URL, zone: NetworkZone) -> Iterator[ListedAddress | Document]:
        robots = self._client.start(self._client.session.robots(url, zone)).result()
        self._staging.learn_from_robots(url, zone, robots.sitemaps)
        return self._fetch(robots.sitemaps or [f"{origin(url)}/sitemap.xml"], zone, 0)

    def _fetch(
        self, addresses: Iterable[str], zone: NetworkZone | None, depth: int
    ) -> Iterator[ListedAddress | Document]:
        for listed in addresses:
            address = str(self._client.session.aliases.local(url)) if (url := parse(listed)) else listed
            if address in self._read:
                continue
            if len(self._read) >= MOST_SITEMAPS:
                yield _unread(address, message("limit.sitemaps", limit=MOST_SITEMAPS))
                return
            self._read.add(address)
            response = self._client.fetch(Request(address, zone)).result()
            found = sitemap_in(response)
            if isinstance(found, Sitemap):
                yield from self.pages(found, address, response.zone, depth)
            elif found:
                yield found
            # A missing sitemap is a fault only if an index lists it.
            elif not response.is_dead_end and (depth or not _is_absent(response)):
                problem = response.problem or message("fetch.no-sitemap")
                yield _unread(address, message("fetch.unread-sitemap", problem=problem))


def _is_absent(response: Response) -> bool:
    """Whether the site simply has no sitemap.

    Storage services answer 403 for that, and applications give their home page.
    """
    return not response.hides_page or response.status in (400, 401, 403)


def _unread(address: str, reason: str) -> Document:
    """Reports a sitemap that could not be read.

    It has no `url`, since it stands for pages whose addresses are unknown.
    """
    return Document(address, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))
