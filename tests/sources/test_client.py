import asyncio
import gzip
import socket
import time
import zlib
from email.utils import formatdate
from itertools import pairwise

import pytest
from loopback import Reply, page, redirect

from aboutness.corpus.search.downloads import Downloader
from aboutness.errors import AboutnessError
from aboutness.sources import Network
from aboutness.sources.web import Api, Client
from aboutness.sources.web.network_zones import NetworkZone, zone_of

# Only ever given as the answer of a mock name server, for a host that the loopback proxy stands in for.
PUBLIC = "93.184.215.14"


def get(site, *paths, **network):
    with Client(Network(**network), named=[site.url]) as client:
        return list(Downloader(client, [site.url]).download([site.url + path for path in paths]))


def test_answers_come_in_the_order_asked(site):
    site.routes = {"/slow": Reply("slow", delay=0.2), "/quick": "quick"}
    assert [response.body for response in get(site, "/slow", "/quick")] == [b"slow", b"quick"]
    assert site.paths.count("/robots.txt") == 1


def test_it_works_where_an_event_loop_is_running(site):
    async def notebook():
        return get(site, "/")

    site.routes = {"/": "home"}
    assert asyncio.run(notebook())[0].body == b"home"


def test_robots_longest_match_and_wildcards(site):
    rules = "\ufeffUser-agent: *\nDisallow: /\n\nUser-agent: ABOUTNESS\nDisallow: /a\nAllow: /a/open\nDisallow: /*.cgi$"
    site.routes = {"/robots.txt": rules, "/moved": redirect("/a/shut"), "*": "ok"}
    responses = get(site, "/a/open", "/b.cgi?x", "/a/shut", "/b.cgi", "/moved")
    assert [response.status for response in responses] == [200, 200, None, None, None]
    assert all("robots.txt forbids" in response.problem for response in responses[2:])
    assert "/a/shut" not in site.paths


@pytest.mark.parametrize(
    ("robots", "fetched"),
    [(Reply(status=403), True), (redirect("/robots.txt"), True), (Reply(b"", 503, {"Retry-After": "0"}), False)],
)
def test_missing_robots_allows_and_unreachable_robots_forbids(site, robots, fetched):
    site.routes = {"/robots.txt": robots, "/": "ok"}
    get(site, "/")
    assert ("/" in site.paths) is fetched


def test_headers_and_ignore_robots_hold_only_on_the_named_host(site, other):
    closed = "User-agent: *\nDisallow: /shut"
    site.routes = {"/robots.txt": closed, "/shut": redirect(other.url + "/"), "/b": redirect(other.url + "/shut")}
    other.routes = {"/robots.txt": closed, "*": "ok"}
    first, second = get(site, "/shut", "/b", ignore_robots=True, headers=(("X-Key", "secret"),))
    assert first.body == b"ok"
    assert "robots.txt forbids" in second.problem
    assert {request.headers["X-Key"] for request in site.requests} == {"secret"}
    assert {request.headers["X-Key"] for request in other.requests} == {None}


@pytest.mark.parametrize("wait", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(site, wait):
    site.routes = {"/": [lambda _: Reply(b"", 429, {"Retry-After": wait()}), "ok"]}
    assert get(site, "/")[0].body == b"ok"
    assert site.requests[-1].time - site.requests[-2].time >= 0.95


def test_a_long_retry_after_closes_the_host_without_a_wait(site):
    site.routes = {"*": Reply(b"", 429, {"Retry-After": "86400"})}
    with Client(Network(ignore_robots=True), named=[site.url]) as client:
        problems = [next(Downloader(client, [site.url]).download([site.url + path])).problem for path in ("/a", "/b")]
    assert "429" in problems[0]
    assert "pause" in problems[1]
    assert site.paths == ["/a"]


@pytest.mark.parametrize(("robots", "rate"), [("", 10), ("User-agent: *\nCrawl-delay: 0.1", 0)])
def test_requests_are_spaced(site, robots, rate):
    site.routes = {"/robots.txt": robots, "*": "ok"}
    started = time.monotonic()
    get(site, "/1", "/2", "/3", "/4", rate=rate)
    assert site.requests[-1].time - started >= 0.4


@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        ("gzip", gzip.compress),
        ("gzip", bytes),
        ("br", bytes),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("gzip, gzip", lambda data: gzip.compress(gzip.compress(data))),
    ],
)
def test_bodies_are_inflated_even_under_a_wrong_header(site, coding, pack):
    html = page("Plums").encode()
    site.routes = {"/": Reply(pack(html), headers={"Content-Encoding": coding})}
    assert get(site, "/")[0].document().html == html


def test_a_cookie_set_by_a_redirect_is_sent_back(site):
    site.routes = {
        "/": lambda request: (
            "in" if request.headers["Cookie"] == "a=1" else Reply(b"", 302, {"Location": "/", "Set-Cookie": "a=1; X"})
        )
    }
    assert get(site, "/")[0].body == b"in"


def test_a_refused_connection_names_the_cause_and_not_the_query():
    with socket.socket() as unlistening, Client() as client:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/"
        response = client.call(Api(retries=0), url, {"key": "secret"})
    assert response.status is None
    assert "could not connect" in response.problem
    assert "secret" not in response.problem


def test_an_api_has_its_own_rules(site, other):
    site.routes = {
        "/robots.txt": "User-agent: *\nDisallow: /",
        "/search": Reply('{"error": 1}', 422, {"X-Left": "3"}),
        "/away": redirect(other.url),
    }
    api = Api(interval=0.1, headers={"User-Agent": "mine", "X-Token": "secret"})
    with Client() as client:
        response = client.call(api, site.url + "/search", {"q": "a&b=c #+é%20"})
        client.call(api, site.url + "/search", form={"url": "a&b"})
        client.call(api, site.url + "/away")
    assert (response.status, response.body, response.headers["x-left"]) == (422, b'{"error": 1}', "3")
    first, second, _ = site.requests
    assert (first.query, first.headers["User-Agent"]) == ({"q": "a&b=c #+é%20"}, "mine")
    assert (second.method, second.body) == ("POST", b"url=a%26b")
    assert all(after.time > before.time + 0.02 for before, after in pairwise(site.requests))
    assert other.requests[0].headers["X-Token"] is None


def test_an_address_that_was_not_named_may_not_be_private(site, other, dns):
    dns["innocent.test"] = ["127.0.0.1"]
    hits = [other.url, f"http://innocent.test:{other.server_port}/", f"http://[::ffff:127.0.0.1]:{other.server_port}/"]
    with Client(named=[site.url]) as client:
        assert all("loopback address" in response.problem for response in Downloader(client, []).download(hits))
    assert not other.requests


def test_a_public_host_may_not_redirect_to_a_private_one(site, other, dns):
    dns["public.test"] = [PUBLIC]
    site.routes = {"http://public.test/": redirect(other.url + "/admin")}
    with Client(Network(proxy=site.url, rate=0), named=["http://public.test/", other.url]) as client:
        (response,) = Downloader(client, ["public.test", other.url]).download(["http://public.test/"])
    assert "loopback address" in response.problem
    assert [request.target for request in site.requests] == ["http://public.test/robots.txt", "http://public.test/"]
    assert not other.requests


def test_a_name_cannot_turn_private_after_it_was_checked(site, dns):
    dns["turncoat.test"] = [PUBLIC, "127.0.0.1"]
    with Client() as client:
        (response,) = Downloader(client, []).download([f"http://turncoat.test:{site.server_port}/"])
    assert response.status is None
    assert not site.requests


def test_the_system_proxy_is_used_but_not_for_this_machine(site, other, dns, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url.replace("//", "//me:pass@"))
    monkeypatch.setenv("no_proxy", "elsewhere.test")
    site.routes, other.routes = {"http://far.test/": "far"}, {"/": "near"}
    with Client(Network(rate=0), named=[other.url]) as client:
        responses = Downloader(client, [other.url]).download(["http://far.test/", other.url])
        assert [response.body for response in responses] == [b"far", b"near"]
    assert site.requests[0].headers["Proxy-Authorization"] == "Basic bWU6cGFzcw=="


def test_zones():
    expected = {
        NetworkZone.LOOPBACK: ["127.8.9.1", "0.0.0.0", "::1", "::ffff:7f00:1", "64:ff9b::7f00:1"],
        NetworkZone.PRIVATE: ["10.1.2.3", "192.168.0.1", "100.64.0.1", "fd00::1", "224.0.0.1", "2002:a00:1::"],
        NetworkZone.LINK_LOCAL: ["169.254.1.1", "fe80::1"],
        NetworkZone.PUBLIC: [PUBLIC, f"64:ff9b::{PUBLIC}"],
    }
    for zone, addresses in expected.items():
        assert {zone_of(address) for address in addresses} == {zone}


@pytest.mark.parametrize(
    "options", [{"headers": (("X", "a\r\nHost: b"),)}, {"rate": -1}, {"timeout": 0}, {"proxy": "socks5://me:pw@proxy"}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(AboutnessError):
        Client(Network(**options))


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({"/a": Reply("slow", delay=5)}, "TEMPORARY"),
        ({"/robots.txt": Reply(status=503, headers={"Retry-After": "0"})}, "TEMPORARY"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "DEAD_END"),
        ({"/a": redirect("/a")}, "DEAD_END"),
        ({"/a": Reply(b"\x1f\x8b\x08 cut", headers={"Content-Encoding": "gzip"})}, "BAD_BODY"),
    ],
)
def test_a_failure_has_its_cause(site, routes, cause):
    site.routes = routes
    with Client(Network(timeout=1), named=[site.url]) as client:
        (response,) = Downloader(client, [site.url]).download([f"{site.url}/a"])
    assert response.cause.name == cause
    assert response.is_temporary == (cause == "TEMPORARY")
