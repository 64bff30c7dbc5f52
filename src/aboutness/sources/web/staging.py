"""Finds out that a site is a staging copy, whose links, sitemaps and redirects name production."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from yarl import URL

from aboutness.page import Page, read_page
from aboutness.sources.formats.sitemaps import Sitemap
from aboutness.sources.links import links_to_follow
from aboutness.sources.web.addresses import origin, parse, site_of
from aboutness.sources.web.aliases import is_local, looks_like_copy
from aboutness.sources.web.client import Client
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Request, Response
from aboutness.urls import bare_key, resolve

TRIED_PATHS = 3


class Staging:
    """Records which production site a copy stands for.

    When in doubt, it asks the copy for some of production's paths.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._aliases = client.session.aliases
        self._listing_themselves: set[str] = set()

    def learn_from_redirect(self, response: Response) -> None:
        """Learns from a start page that redirects to another site.

        A staging copy still serves some of that site's paths, while a site that has moved redirects them all.
        """
        home, target = parse(response.url), parse(resolve(response.url, response.headers.get("location", "")) or "")
        if not home or not target or not self._is_other(target, home):
            return
        if looks_like_copy(home, target):
            self._aliases.add(target, home)
        elif target.raw_path.startswith(home.raw_path):
            urls = self._links_from(target, response.zone) if target.raw_path == home.raw_path else [target]
            if any(map(_is_page, self._try(home, response.zone, urls))):
                self._aliases.add(target, home)

    def learn_from_page(self, response: Response) -> None:
        """Learns from a start page whose canonical address, or most of whose links, name its paths on another site."""
        home, page = URL(response.url, encoded=True), read_page(response.document())
        for claimed in filter(None, (parse(each or "") for each in (page.canonical, page.meta.get("og:url")))):
            theirs, ours = bare_key(claimed.raw_path), bare_key(home.raw_path)
            if self._is_other(claimed, home) and theirs.endswith(ours):
                self._aliases.add(claimed, home, theirs.removesuffix(ours))
                return
        links = _onward_links(page, home)
        for site, _ in Counter(map(site_of, links)).most_common(1):
            urls = [url for url in links if site_of(url) == site]
            answers = self._try(home, response.zone, urls) if self._is_other(urls[0], home) else ()
            # Some servers give their home page for any path.
            if any(answer.body != response.body and _is_page(answer) for answer in answers):
                self._aliases.add(urls[0], home)

    def learn_from_robots(self, home: URL, zone: NetworkZone, sitemaps: Iterable[str]) -> None:
        """Learns from a robots.txt whose sitemaps are on another site.

        For a local site that is proof enough, but a public one may really keep them there.
        """
        urls = list(filter(None, map(parse, sitemaps)))
        if zone is NetworkZone.PUBLIC:
            self.learn_from_sitemap(home, zone, Sitemap(list(map(str, urls)), is_index=True))
        elif urls and all(self._is_other(url, home) for url in urls):
            self._aliases.add(urls[0], home)

    def learn_from_sitemap(self, home: URL, zone: NetworkZone, sitemap: Sitemap) -> None:
        """Learns from a sitemap whose addresses are all on one other site, if this host serves those paths too."""
        if site_of(home) in self._listing_themselves:
            return
        urls = list(filter(None, map(parse, sitemap.addresses)))
        sites = set(map(site_of, urls))
        if site_of(home) in sites and not sitemap.is_index:
            self._listing_themselves.add(site_of(home))
        if len(sites) != 1 or not self._is_other(urls[0], home) or (zone is NetworkZone.PUBLIC and is_local(urls[0])):
            return
        for answer in self._try(home, zone, [url for url in urls if url.raw_path != "/"] or urls):
            # A copy that is down is still a copy, or production would be audited in its place and pass.
            is_down = answer.hides_page and (answer.status is None or answer.status >= 429)
            is_there = not answer.problem and bool(answer.document().obstacle) == sitemap.is_index
            if is_down or is_there:
                self._aliases.add(urls[0], home)
                return

    def _is_other(self, url: URL, home: URL) -> bool:
        """Whether `url` could be production: another site, not yet known, that the user did not name."""
        site = site_of(url)
        return site != site_of(home) and site not in self._aliases.copies and not self._client.session.is_named(url)

    def _links_from(self, url: URL, zone: NetworkZone) -> list[URL]:
        answer = self._client.fetch(Request(str(url), zone)).result()
        return [link for link in _onward_links(read_page(answer.document()), url) if site_of(link) == site_of(url)]

    def _try(self, home: URL, zone: NetworkZone, urls: Iterable[URL]) -> Iterator[Response]:
        for url in islice(urls, TRIED_PATHS):
            request = Request(origin(home) + url.raw_path_qs, zone, stays_on_site=True)
            yield self._client.fetch(request).result()


def _is_page(response: Response) -> bool:
    return not read_page(response.document()).obstacle


def _onward_links(page: Page, home: URL) -> list[URL]:
    return [url for url in map(parse, links_to_follow(page)) if url and url.raw_path not in ("/", home.raw_path)]
