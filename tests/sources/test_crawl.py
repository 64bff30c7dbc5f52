import gzip
import itertools
import os
import random
import signal
import subprocess
import sys
import time
from functools import partial
from operator import attrgetter

import pytest
from loopback import Reply, page, redirect

from aboutness.errors import AboutnessError
from aboutness.page import ObstacleKind
from aboutness.parallel import Workers
from aboutness.sources import Inputs, Network, map_pages

XML = {"Content-Type": "application/xml"}


def sitemap(*urls, root="urlset"):
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
    return f'<?xml version="1.0"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def paths(site, found):
    return [each.source.removeprefix(site.url) for each in found]


def test_one_address_is_one_page_in_the_charset_of_its_header(site, read):
    html = page("Привет", links=["/next"]).encode("koi8-r")
    site.routes = {"/": Reply(html, headers={"Content-Type": "text/html; charset=KOI8-R"})}
    assert [(each.source, each.title) for each in read(site.url)] == [(site.url + "/", "Привет")]


def test_a_crawl_is_breadth_first_whatever_the_workers_and_timing(site, read):
    dice = random.Random(1)
    links = {number: [dice.randrange(60) for _ in range(3)] for number in range(60)}
    for number, targets in links.items():
        html = page(f"Page {number}", links=targets)
        site.routes[f"/{number}"] = lambda _, html=html: Reply(html, delay=dice.choice([0, 0, 0.02]))
    expected = [0]
    for number in expected:
        expected += [target for target in dict.fromkeys(links[number]) if target not in expected]
    for workers in (1, 3):
        assert paths(site, read(site.url + "/0", crawl=True, workers=workers)) == [f"/{each}" for each in expected]


def test_a_crawl_keeps_to_its_site_and_folder_and_takes_each_page_once(site, other, read):
    links = ["a#top", "a?utm_source=x", "index.html", "old", "away", "../blog", "logo.png", other.url, "mailto:a@b"]
    site.routes = {
        "/docs": redirect("/docs/"),
        "/docs/": page("Docs", links=[*links, "http://[bad", "manual"]),
        "/docs/a": page("A", links=["./"]),
        "/docs/old": redirect("/docs/a"),
        "/docs/away": redirect(other.url),
        "/docs/manual": Reply(b"%PDF-", headers={"Content-Type": "application/pdf"}),
    }
    found = read(site.url + "/docs", crawl=True)
    assert paths(site, found) == ["/docs/", "/docs/a", "/docs/away", "/docs/manual"]
    assert [each.obstacle.kind for each in found[2:]] == [ObstacleKind.REDIRECT, ObstacleKind.NOT_HTML]
    assert not other.requests
    assert not {"/blog", "/docs/logo.png"} & set(site.paths)


def test_limits_on_pages_depth_and_paths(site, read, caplog):
    site.routes = {
        "/robots.txt": "",
        "/sitemap.xml": Reply(status=404),
        "*": lambda request: page("Trap", links=["a/", "b/"]),
    }
    assert paths(site, read(site.url, crawl=True, max_pages=4)) == ["/", "/a/", "/b/", "/a/a/"]
    assert "stopped after 4 pages" in caplog.text
    assert "/a/b/" not in site.paths
    assert paths(site, read(site.url, crawl=True, max_depth=1)) == ["/", "/a/", "/b/"]
    assert paths(site, read(site.url, crawl=True, max_depth=2, include=("b",))) == ["/b/", "/b/a/", "/b/b/"]
    site.requests.clear()
    assert paths(site, read(site.url, crawl=True, max_depth=2, exclude=("/a/",))) == ["/", "/b/", "/b/a/", "/b/b/"]
    assert "/a/" not in site.paths


def test_a_crawl_finds_unlinked_pages_in_the_sitemap_and_follows_stubs(site, read):
    site.routes = {
        "/robots.txt": f"Sitemap: {site.url}/map.xml",
        "/map.xml": Reply(sitemap(site.url + "/orphan", site.url + "/"), headers=XML),
        "/": '<!doctype html><meta http-equiv="refresh" content="0; url=/en">',
        "*": page("Page"),
    }
    assert paths(site, read(site.url, crawl=True)) == ["/", "/orphan", "/en"]


def test_sitemap_indexes_with_gzip_loops_and_missing_parts(site, read):
    parts = [f"{site.url}/{name}" for name in ("one.xml.gz", "index.xml", "two.txt", "gone.xml")]
    one = sitemap(f"{site.url}/a?x=1&amp;copy=2", f"<![CDATA[{site.url}/b]]>").replace(
        "</url>", "<image:loc>http://127.0.0.1/x.png</image:loc></url><!-- <loc>/no</loc> -->"
    )
    site.routes = {
        "/index.xml": Reply(sitemap(*parts, root="sitemapindex"), headers=XML),
        "/one.xml.gz": Reply(gzip.compress(one.encode()), headers={"Content-Type": "application/gzip"}),
        "/two.txt": Reply(f"{site.url}/b\n{site.url}/c\n", headers={"Content-Type": "text/plain"}),
        **dict.fromkeys(["/a", "/b", "/c"], page("Page")),
    }
    found = read(site.url + "/index.xml")
    assert paths(site, found) == ["/a?x=1&copy=2", "/b", "/c", "/gone.xml"]
    assert "404" in found[-1].obstacle.reason


def test_a_saved_sitemap_that_is_cut_short_says_so(site, read, tmp_path):
    site.routes = {"/a": page("A")}
    (tmp_path / "map.xml").write_text("\n" + sitemap(site.url + "/a", site.url + "/b")[:-25])
    first, last = read(tmp_path / "map.xml")
    assert first.title == "A"
    assert "cut short" in last.obstacle.reason


def test_a_public_sitemap_may_not_list_private_pages(site, other, read, dns):
    site.routes = {"http://public.test/sitemap.xml": Reply(sitemap(other.url + "/admin"), headers=XML)}
    (found,) = read("http://public.test/sitemap.xml", network=Network(proxy=site.url, rate=0))
    assert "loopback address" in found.obstacle.reason
    assert not other.requests
    assert "/admin" not in site.paths


def test_a_password_in_the_address_is_sent_and_never_shown(site, read):
    site.routes = {"/": page("Home", links=["/a"]), "/a": page("A")}
    assert paths(site, read(site.url.replace("//", "//me:pass@"), crawl=True)) == ["/", "/a"]
    assert {request.headers["Authorization"] for request in site.requests} == {"Basic bWU6cGFzcw=="}


def test_headers_are_not_spread_over_a_list_of_hosts(site, other, read, tmp_path):
    (tmp_path / "urls.txt").write_text(f"{site.url}/a\n{other.url}/b\n")
    network = Network(headers=(("X-Key", "secret"),))
    with pytest.raises(AboutnessError, match="several hosts"):
        read(tmp_path / "urls.txt", network=network)
    read(tmp_path / "urls.txt", site.url, network=network)
    assert {request.headers["X-Key"] for request in site.requests} == {"secret"}
    assert {request.headers["X-Key"] for request in other.requests} == {None}


def dripping():
    while True:
        time.sleep(0.05)
        yield b"<p>more"


def test_each_failed_fetch_has_its_reason_and_is_never_a_bad_title(site, cli):
    bomb = gzip.compress(b" " * 40 * 2**20, 1)
    faults = {
        "/slow": (Reply(page("Slow"), delay=30), "no complete answer in 2 seconds"),
        "/busy": (Reply(page("Untitled"), 429, {"Retry-After": "0"}), "HTTP 429"),
        "/broken": (Reply(page("Untitled"), 503), "HTTP 503"),
        "/gone": (Reply("<html></html>", 404), "HTTP 404"),
        "/loop": (redirect("/loop"), "redirects in a loop"),
        "/drip": (lambda _: Reply(dripping()), "no complete answer in 2 seconds"),
        "/flood": (lambda _: Reply(itertools.repeat(b" " * 2**20)), "over the limit of 32 MiB"),
        "/bomb": (Reply(bomb, headers={"Content-Encoding": "gzip"}), "inflates to over the limit"),
        "/cut": (Reply(gzip.compress(page("Cut").encode())[:-20], headers={"Content-Encoding": "gzip"}), "cut short"),
        "/file": (redirect("file:///nowhere.html"), "not an http:// or https:// address"),
    }
    site.routes = {path: reply for path, (reply, _) in faults.items()}
    site.routes["/"] = page("Growing plum trees", "Growing plum trees takes sun and patience. " * 9, faults)
    run = cli("analyse", site.url, "--crawl", "--timeout", 2, "--format", "jsonl")
    rows = {row["source"].removeprefix(site.url): row for row in run.rows}
    assert run.status == 2
    assert set(rows) == {"/", *faults}
    for path, (_, reason) in faults.items():
        assert rows[path]["verdict"] == "cantTell"
        assert rows[path]["missed"] == (path not in ("/gone", "/loop", "/file"))
        assert reason in rows[path]["findings"][0]["message"]


@pytest.mark.parametrize(("restart", "damage", "fetches"), [(False, 0, 1), (True, 0, 2), (False, 5, 1)])
def test_an_interrupted_crawl_resumes(site, read, home, restart, damage, fetches):
    site.routes = {f"/{number}": page(f"Page {number}", links=[number + 1]) for number in range(9)}
    run = map_pages(attrgetter("title"), Inputs((site.url + "/0",), crawl=True), workers=Workers(1))
    assert len(list(itertools.islice(run, 5))) == 5
    run.close()
    (journal,) = (home / "crawls").iterdir()
    journal.write_bytes(journal.read_bytes()[: -damage or None])
    found = read(site.url + "/0", crawl=True, restart=restart)
    assert [each.title for each in found] == [*(f"Page {number}" for number in range(9)), None]
    assert site.paths.count("/2") == fetches
    assert not journal.exists()


def test_bad_addresses_and_limits_are_errors(read):
    with pytest.raises(AboutnessError, match="not a valid address"):
        read("http://[bad/")
    with pytest.raises(AboutnessError, match="needs --crawl"):
        read("page.html", max_depth=1)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_a_crawl_with_one_line_and_the_same_command_resumes(site, cli):
    def interrupt(_):
        os.killpg(process.pid, signal.SIGINT)
        return Reply(delay=30)

    site.routes = {f"/{number}": page(f"Page {number}", links=[number + 1]) for number in range(6)}
    site.routes["/4"] = [interrupt, site.routes["/4"]]
    arguments = ["analyse", site.url + "/0", "--crawl", "--format", "jsonl"]
    command = [sys.executable, "-m", "aboutness", *arguments]
    # A shell starts background jobs with Ctrl-C ignored, and Python would inherit that.
    reset = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=reset)
    assert process.communicate(timeout=60)[1] == b"aboutness: interrupted\n"
    run = cli(*arguments)
    assert "resuming with 3 pages" in run.stderr
    assert len(run.rows) == 7
    assert site.paths.count("/2") == 1


def test_a_run_left_open_does_not_keep_python_from_exiting(site):
    site.routes = {"*": page("Trap", links=["a/"])}
    code = (
        "import sys, aboutness.sources as s, aboutness.parallel as p;"
        "run = s.map_pages(id, s.Inputs((sys.argv[1],), crawl=True), workers=p.Workers(1)); next(run)"
    )
    assert subprocess.run([sys.executable, "-c", code, site.url], timeout=60, check=False).returncode == 0
