"""`site` is a staging copy of `other`."""

import socket

import pytest
from loopback import Reply, page, redirect

from aboutness.sources import Network
from aboutness.sources.web.network_zones import NetworkZone, ZoneResolver


def sitemap(*urls, root="urlset"):
    entries = "".join(f"<loc>{url}</loc>" for url in urls)
    return Reply(f"<{root}>{entries}</{root}>", headers={"Content-Type": "application/xml"})


def sources(found):
    return [each.source for each in found if not each.obstacle]


@pytest.fixture(autouse=True)
def pages(site, other):
    site.routes = {"/": page("Home"), "/a": page("A", links=[f"{other.url}/b"]), "/b": page("B")}
    other.routes = {"*": page("Production")}


@pytest.mark.parametrize("sign", ["links", "canonical", "folder", "sitemap", "robots"])
def test_a_crawl_reads_productions_addresses_from_staging(site, other, read, caplog, sign):
    links = ["/a", "http://127.0.0.1:9/elsewhere"]
    site.routes |= {
        "links": {"/": page("Home", links=[f"{other.url}/a", f"{other.url}/b", links[1]])},
        "canonical": {"/": page("Home", links=links) + f"<link rel=canonical href={other.url}>"},
        "folder": {
            "/": page("Home", links=links) + f"<link rel=canonical href={other.url}/docs/>",
            "/a": page("A", links=[f"{other.url}/docs/b"]),
        },
        "sitemap": {"/": page("Home", links=links), "/sitemap.xml": sitemap(f"{other.url}/a")},
        "robots": {
            "/": page("Home", links=links[1:]),
            "/robots.txt": f"Sitemap: {other.url}/index.xml",
            "/index.xml": sitemap(f"{other.url}/part.xml", root="sitemapindex"),
            "/part.xml": sitemap(f"{other.url}/a"),
        },
    }[sign]
    found = read(site.url, crawl=True, network=Network(headers=(("X-Key", "k"),)))
    assert sources(found) == [f"{site.url}/", f"{site.url}/a", f"{site.url}/b"]
    assert not other.requests
    assert "staging copy of" in caplog.text and "Not followed: 1 link to other sites" in caplog.text


def test_a_named_sitemap_gives_stagings_pages_even_when_they_are_down(site, other, read):
    site.routes["/index.xml"] = sitemap(f"{other.url}/part.xml", root="sitemapindex")
    site.routes["/part.xml"] = sitemap(f"{other.url}/new", f"{other.url}/a")
    assert sources(read(f"{site.url}/index.xml")) == [f"{site.url}/a"]
    site.routes["/a"] = Reply(status=503, headers={"Retry-After": "0"})
    assert sources(read(f"{site.url}/part.xml")) == []
    assert not other.requests


def test_redirects_to_production_stay_on_staging(site, other, read):
    site.routes |= {
        "/": redirect(f"{other.url}/en"),
        "/en": page("Home", links=["/old", "/live"]),
        "/old": redirect(f"{other.url}/b"),
        "/live": redirect(f"{other.url}/live"),
    }
    *pages, live = read(site.url, crawl=True)
    assert sources(pages) == [f"{site.url}/en", f"{site.url}/b"]
    assert live.obstacle.is_miss and "production" in live.obstacle.reason
    assert not other.requests


def test_a_sitemap_that_is_only_kept_on_another_host_gives_what_it_lists(site, other, read):
    site.routes["/map.xml"] = sitemap(f"{other.url}/x")
    assert sources(read(f"{site.url}/map.xml")) == [f"{other.url}/x"]


def test_links_to_an_unrelated_site_are_only_counted(site, other, read, caplog):
    site.routes = {"*": page("Home", links=[f"{other.url}/x", f"{other.url}/y"])}
    assert sources(read(site.url, crawl=True)) == [f"{site.url}/"]
    assert caplog.messages == ["Not followed: 2 links to other sites"]
    assert not other.requests


@pytest.fixture
def production(other, monkeypatch):
    """The address of `other` under a name that counts as public. No name is looked up."""

    async def zone(self, host):
        return NetworkZone.PUBLIC if host == "orchard.test" else NetworkZone.LOOPBACK

    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [{"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    monkeypatch.setattr(ZoneResolver, "zone", zone)
    monkeypatch.setattr(ZoneResolver, "resolve", resolve)
    monkeypatch.setenv("no_proxy", "*")
    return other.url.replace("127.0.0.1", "orchard.test")


@pytest.mark.parametrize("borrowed", [["/robots.txt"], ["/sitemap.xml"], ["/robots.txt", "/sitemap.xml"]])
@pytest.mark.parametrize("start", ["/", "/sitemap.xml"])
def test_productions_robots_and_sitemap_lead_to_stagings_pages(site, other, production, read, borrowed, start):
    guides = {"/robots.txt": f"Sitemap: {production}/sitemap.xml", "/sitemap.xml": sitemap(f"{production}/b")}
    other.routes |= guides
    site.routes |= guides | {path: redirect(production + path) for path in borrowed}
    found = read(site.url + start, crawl=start == "/")
    assert [each.source for each in found] == sources(found) == [f"{site.url}/"] * (start == "/") + [f"{site.url}/b"]
    assert set(other.paths) <= set(guides)


@pytest.mark.parametrize(("start", "crawl"), [("/", True), ("/", False), ("/map.xml", False)])
def test_a_page_is_never_swapped_for_its_production_twin(site, other, production, read, start, crawl):
    site.routes |= {"/": redirect(f"{production}/"), "/map.xml": sitemap(f"{site.url}/")}
    (found,) = read(site.url + start, crawl=crawl)
    assert found.obstacle.is_miss and "production" in found.obstacle.reason
    assert not other.requests


def test_a_site_that_redirects_only_its_root_has_not_moved(site, other, read):
    other.routes["/"] = page("Home", links=["/a"])
    site.routes["/"] = redirect(f"{other.url}/")
    (found,) = read(site.url, crawl=True)
    assert found.obstacle.is_miss
    site.routes["/a"] = redirect(f"{other.url}/a")
    assert sources(read(site.url, crawl=True)) == [f"{other.url}/", f"{other.url}/a"]
