"""Crawls of sites with sessions, filters, odd addresses and feeds."""

import gzip
import itertools
import secrets

import pytest
from loopback import Reply, page, redirect

from aboutness.sources import Network

PAGES = [f"/p{number}" for number in range(12)]
XML = {"Content-Type": "application/xml"}


def paths(site, found):
    return [each.source.removeprefix(site.url) for each in found]


def with_canonical(html, canonical):
    return html.replace("<body>", f'<link rel=canonical href="{canonical}"><body>')


def test_cookies_last_through_a_crawl_and_stay_on_their_site(site, other, read):
    cookies = ['id="a b"; Path=/; Domain=127.0.0.1', "shop=1; Path=/shop", "safe=1; Secure", "old=1", "own=new"]
    site.routes = {
        "/": Reply(page("Home", links=["/shop/a"]), headers={"Set-Cookie": cookies}),
        "/shop/a": Reply(
            page("A", links=["/shopping", "/logout"]),
            headers={"Set-Cookie": "old=; Path=/; Expires=Thu, 01-Jan-1970 00:00:01 GMT"},
        ),
        "/away": redirect(f"{other.url}/"),
    }
    read(site.url, crawl=True, network=Network(headers=(("Cookie", "own=given; kept=1"),)))
    sent = {request.path: request.headers["Cookie"] for request in site.requests}
    assert sent["/shop/a"] == 'kept=1; shop=1; id="a b"; old=1; own=new'
    assert sent["/shopping"] == 'kept=1; id="a b"; own=new'
    assert "/logout" not in sent
    site.routes["/away"] = Reply(status=302, headers={"Location": other.url, "Set-Cookie": cookies})
    read(f"{site.url}/away")
    assert {request.headers["Cookie"] for request in other.requests} == {None}


def test_a_site_that_sets_many_cookies_is_read_and_keeps_its_session(site, read):
    cookies = ["session=1", *(f"seen{number}={'x' * 50}" for number in range(300))]
    site.routes = {"/": Reply(page("Home", links=["/a"]), headers={"Set-Cookie": cookies}), "/a": page("A")}
    assert [each.title for each in read(site.url, crawl=True)] == ["Home", "A"]
    sent = site.requests[-1].headers["Cookie"]
    assert sent.startswith("session=1;") and len(sent) < 8000


@pytest.mark.parametrize("mark", [";jsessionid=", "?PHPSESSID=", "?sid="])
def test_session_ids_make_no_new_pages(site, read, mark):
    def fresh(request):
        if request.path.endswith((".txt", ".xml")):
            return Reply(status=404)
        return page("Page", links=[f"{path}{mark}{secrets.token_hex(16)}" for path in ("/", *PAGES)])

    site.routes = {"*": fresh}
    assert paths(site, read(site.url, crawl=True, max_pages=40)) == ["/", *PAGES]


def chain(site):
    """Each real page links only to the next, so that a trap has time to grow."""
    site.routes |= {path: page(path, links=[after]) for path, after in itertools.pairwise([*PAGES, "/"])}
    site.routes["/"] = page("Home", links=["/shop", PAGES[0]])


@pytest.mark.parametrize("filters", [[f"{name}={n}" for name in "abc" for n in range(9)], [*"abcdefghijklmnop"]])
def test_filters_with_one_canonical_come_last_and_end(site, read, caplog, filters):
    def shop(request):
        start = request.target + ("&" if "?" in request.target else "?")
        return with_canonical(page("Shop", links=[start + each for each in filters]), "/shop")

    chain(site)
    site.routes["/shop"] = shop
    found = paths(site, read(site.url, crawl=True, max_pages=500))
    assert found[:14] == ["/", "/shop", *PAGES]
    assert len(found) < 60
    assert "to variants of a canonical page" in caplog.text
    assert paths(site, read(site.url, crawl=True, max_pages=500, workers=2)) == found


def test_filters_written_as_folders_come_last(site, read):
    chain(site)
    site.routes["/sitemap.xml"] = Reply(status=404)
    site.routes["*"] = lambda request: with_canonical(
        page("Shop", links=[f"{request.path}/{n}" for n in "abc"]), "/shop"
    )
    assert set(PAGES) < set(paths(site, read(site.url, crawl=True, max_pages=20)))


def test_a_careless_canonical_hides_no_page(site, read):
    def listing(request):
        number = int(request.query.get("page", 0))
        return with_canonical(page("Goods", links=[f"/?page={(number + 1) % 30}", f"/item?id={number}"]), "/")

    site.routes = {
        "/": listing,
        "/item": lambda request: with_canonical(page(f"Item{request.query.get('id')}"), "/item"),
    }
    assert {f"/item?id={number}" for number in range(30)} < set(paths(site, read(site.url, crawl=True)))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("/a%2Fb%3A%7e?to=%2F%3a+x&flag", "/a%2Fb%3A%7e?to=%2F%3a+x&flag"),
        ("/caf\xe9?q=\xe9", "/caf%E9?q=%E9"),
        ("/café".encode().decode("latin-1"), "/caf%C3%A9"),
        ("/x/../a b/./100%", "/a%20b/100%"),
    ],
)
def test_a_redirect_is_followed_as_written(site, read, written, sent):
    site.routes = {"/": redirect(site.url + written), sent: page("Found")}
    assert [(each.source, each.title) for each in read(site.url)] == [(site.url + sent, "Found")]


def test_links_are_sent_as_a_browser_sends_them(site, read):
    html = page("Home", links=["/a%2Fb?q=%E9%2F&utm_source=x", "/é?q=é"]).encode("latin-1")
    site.routes = {"/": Reply(html, headers={"Content-Type": "text/html; charset=iso-8859-1"})}
    read(site.url, crawl=True)
    assert {"/a%2Fb?q=%E9%2F", "/%C3%A9?q=%E9"} < {request.target for request in site.requests}


FEEDS = [
    """<?xml version="1.0"?><rss version="2.0"><channel><link>SITE/</link>
    <item><description><![CDATA[<link>SITE/no</link>]]></description><link>SITE/a?x=1&amp;y=2</link></item>
    <item><guid isPermaLink="true"><![CDATA[SITE/b]]></guid></item></channel></rss>""",
    """<feed xmlns="http://www.w3.org/2005/Atom"><link href="SITE/"/>
    <entry><link rel="edit" href="SITE/no"/><link href="SITE/a?x=1&amp;y=2"/></entry>
    <entry><link href='SITE/b' rel='alternate'/></entry></feed>""",
    """<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><link>SITE/</link></channel>
    <item rdf:about="x"><link>SITE/a?x=1&amp;y=2</link></item><item><link>SITE/b</link></item></rdf:RDF>""",
]


@pytest.mark.parametrize("feed", FEEDS, ids=["rss", "atom", "rdf"])
def test_a_feed_is_a_sitemap(site, read, tmp_path, feed):
    (tmp_path / "feed.xml").write_text(feed := feed.replace("SITE", site.url))
    site.routes = {"/robots.txt": f"Sitemap: {site.url}/feed", "/feed": Reply(feed, headers=XML), "*": page("Page")}
    entries = ["/a?x=1&y=2", "/b"]
    assert paths(site, read(f"{site.url}/feed")) == paths(site, read(tmp_path / "feed.xml")) == entries
    assert paths(site, read(site.url, crawl=True)) == ["/", *entries]


def test_a_body_of_several_gzip_members_is_read_whole(site, read):
    body = b"".join(map(gzip.compress, (b"<!doctype html><html>", b"<title>Plums</title>", b"<p>Ripe plums")))
    site.routes = {"/": Reply(body, headers={"Content-Encoding": "gzip"})}
    assert [(each.title, each.text) for each in read(site.url)] == [("Plums", "Ripe plums")]


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [("AboutNess", True), ("aboutness/0.1", True), ("aboutness # us", True), ("about", False), ("aboutness-x", False)],
)
def test_robots_txt_names_us_only_by_our_whole_name(site, read, agent, is_ours):
    site.routes = {"/robots.txt": f"User-agent: {agent}\nDisallow: /a\n\nUser-agent: *\nDisallow: /b", "*": page("P")}
    a, b = read(f"{site.url}/a", f"{site.url}/b")
    assert (a.title, b.title) == ((None, "P") if is_ours else ("P", None))


def test_without_a_browser_hash_routes_and_shadow_roots_are_named(site, read, caplog):
    links = ["#/a", "/#!b", "#top", "#/", "#!", "#/2", "#/a?id=setup", "#/here"]
    site.routes["/"] = page("Home", links=links) + "<p id=/here><script>host.attachShadow({mode: 'open'})</script>"
    home, *routes = read(site.url, crawl=True)
    assert (home.obstacle, paths(site, routes)) == (None, ["/#/a", "/#!b"])
    assert all(route.obstacle.is_miss and "--render" in route.obstacle.reason for route in routes)
    assert "shadow roots" in caplog.text and "hash routes" not in caplog.text
    assert len(read(site.url)) == 1 and "hash routes" in caplog.text
    assert paths(site, read(f"{site.url}/#/a")) == ["/", "/#/a"]
