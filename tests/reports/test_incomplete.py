"""An audit that missed pages never passes, and says so in every format."""

import csv
import io
import json

import pytest
from loopback import Reply, page, redirect, serve

import aboutness
from aboutness.sources import Network
from aboutness.sources.web import crawler

TITLE = "Growing plum trees"
TEXT = "Growing plum trees takes sun and patience. " * 9
LOGIN = "<!doctype html><title>Members</title><h1>Members</h1><form><input name=me><input type=password></form>"
WALL = "<!doctype html><title>Just a moment...</title><h1>Checking your browser</h1><p>Verify you are human to go on."
XML = {"Content-Type": "application/xml"}


def good(*links):
    return page(TITLE, TEXT, links).replace("<p>", f"<h1>{TITLE}</h1><p>")


def busy(status):
    return Reply(status=status, headers={"Retry-After": "0"})


def index_of(*urls):
    return Reply(f"<sitemapindex>{''.join(f'<loc>{url}</loc>' for url in urls)}</sitemapindex>", headers=XML)


@pytest.fixture
def site():
    with serve({"/": good("/a", "/b")}) as server:
        yield server


def audit(*names, allow=False, **options):
    """The status that the command would give, and the results that were missed."""
    summary = aboutness.Summary()
    inputs, settings = aboutness.Inputs(names, **options), aboutness.Settings(allow_incomplete=allow)
    results = list(summary.counting(aboutness.analyse_project(inputs, settings, workers=aboutness.Workers(1))))
    return summary.exit_status, [result for result in results if result.missed]


@pytest.mark.parametrize(
    "reply",
    [
        *map(busy, (502, 429, 401, 403)),
        redirect("/members"),
        redirect("/users/sign_in?next=/a"),
        redirect("http://127.0.0.1:9/oauth2/authorize?client_id=1"),
        redirect("http://127.0.0.1:9/gate?next=%2Fa"),
        WALL,
    ],
)
def test_pages_that_the_server_keeps_back_are_missed(site, reply):
    site.routes |= {"/a": reply, "/b": reply, "/members": LOGIN, "/users/sign_in": page("Welcome back")}
    status, missed = audit(site.url, crawl=True)
    assert (status, [result.path for result in missed]) == (2, ["a", "b"])
    assert audit(site.url, crawl=True, allow=True)[0] == 0
    assert audit(site.url, crawl=True, exclude=("a", "b")) == (0, [])


@pytest.mark.parametrize(
    "routes",
    [
        {"/a": Reply(status=410)},
        {"/robots.txt": "User-agent: *\nDisallow: /a"},
        {"/a": redirect("/"), "/b": redirect("http://127.0.0.1:9/elsewhere")},
        {"/a": redirect("/help/login"), "/help/login": good().replace(TEXT, TEXT * 4)},
        {"/": good("/login"), "/login": redirect("http://127.0.0.1:9/sso/")},
        {"/sitemap.xml": Reply(status=403)},
    ],
)
def test_dead_links_moved_pages_and_forbidden_ones_are_not_missed(site, routes):
    site.routes |= routes
    assert audit(site.url, crawl=True)[1] == []


def test_a_dead_link_leaves_nothing_to_decide_for_rgaa_and_an_unseen_page_does(site):
    replies = {"/gone": Reply(status=410), "/down": busy(503), "/private": good()}
    site.routes |= {"/robots.txt": "User-agent: *\nDisallow: /private", **replies}
    urls = tuple(site.url + path for path in ("/absent", *replies))
    marks = {page.path: set(page.rgaa.values()) for page in aboutness.analyse(urls, workers=aboutness.Workers(1))}
    assert marks == {"absent": {"NA"}, "gone": {"NA"}, "down": {"undecided"}, "private": {"undecided"}}


def test_the_default_limit_leaves_a_crawl_incomplete_and_the_users_own_does_not(site, monkeypatch):
    monkeypatch.setattr(crawler, "DEFAULT_CRAWL_PAGES", 1)
    status, [missed] = audit(site.url, crawl=True)
    assert (status, missed.source) == (2, f"{site.url}/a")
    assert "--max-pages" in missed.findings[0].message
    assert audit(site.url, crawl=True, max_pages=1) == audit(site.url, crawl=True, max_depth=0) == (0, [])


@pytest.mark.parametrize("reply", [busy(500), Reply(status=404)])
def test_a_failed_part_of_a_sitemap_is_missed_whatever_paths_are_asked_for(site, reply):
    site.routes |= {"/sitemap.xml": index_of(f"{site.url}/part.xml"), "/part.xml": reply, "/a": good()}
    status, [missed] = audit(site.url, crawl=True, include=("a",))
    assert (status, missed.source) == (2, f"{site.url}/part.xml")


@pytest.mark.parametrize(("html", "sources"), [("<li>Plums</li>", 1), ("<li>Plums</li>", 5), (good(), 5)])
def test_a_folder_of_markdown_does_not_pass_on_one_html_file(tmp_path, html, sources):
    (tmp_path / "plums.html").write_text(html)
    for number in range(sources):
        (tmp_path / f"{number}.md").write_text("# Pears")
    status, [_] = audit(tmp_path)
    assert status == 2
    assert audit(tmp_path / "plums.html") == (0, [])


def test_a_built_site_may_hold_notes_its_sources_and_its_own_wall(tmp_path):
    (tmp_path / "403.html").write_text(WALL)
    (tmp_path / "plums.html").write_text(good())
    for name in ("README", "LICENSE", "plums", "plums.html", "notes", "more"):
        (tmp_path / f"{name}.md").write_text("# Plums")
    assert audit(tmp_path) == (0, [])


def test_an_unreadable_stretch_counts_whatever_paths_are_asked_for(tmp_path):
    (tmp_path / "pages.jsonl").write_text(json.dumps({"url": "https://a.example/plums", "html": good()}) + "\n{")
    assert audit(tmp_path / "pages.jsonl", include=("plums",))[0] == 2


def test_every_report_says_what_was_missed(cli, site, tmp_path):
    site.routes["/a"] = busy(502)
    names = ["r.txt", "r.jsonl", "r.csv", "r.html", "r.sarif", "r.earl"]
    run = cli("analyse", site.url, "--crawl", *(f"--output={name}" for name in names))
    assert run.status == 2
    assert f"{site.url}/a: the server answered HTTP 502" in run.stderr.splitlines()[-1]
    text, lines, table, html, sarif, earl = ((tmp_path / name).read_text(encoding="utf-8-sig") for name in names)
    assert "/a  missed" in text and "Incomplete: 1 page or more missed" in text
    assert [json.loads(line)["missed"] for line in lines.splitlines()] == [False, True, False]
    assert [row["missed"] for row in csv.DictReader(io.StringIO(table))] == ["", "yes", ""]
    assert "<h2>Incomplete: 1 page" in html and f"<li>{site.url}/a: the server answered" in html
    [invocation] = json.loads(sarif)["runs"][0]["invocations"]
    errors = [note["message"]["text"] for note in invocation["toolExecutionNotifications"] if note["level"] == "error"]
    assert not invocation["executionSuccessful"] and f"{site.url}/a" in errors[1]
    assert "HTTP 502" in json.loads(earl)["@graph"][2]["assertions"][0]["result"]["info"]


def test_the_option_or_the_setting_accepts_it_and_a_failed_page_comes_first(cli, site, tmp_path):
    site.routes["/a"] = busy(502)
    run = cli("analyse", site.url, "--crawl", "--allow-incomplete", "--format", "sarif")
    assert (run.status, run.rows[0]["runs"][0]["invocations"][0]["executionSuccessful"]) == (0, True)
    assert "Incomplete, as allowed" in run.stderr
    (tmp_path / "partial.toml").write_text("allow-incomplete = true")
    assert cli("analyse", site.url, "--crawl", "--config", "partial.toml").status == 0
    assert audit(f"{site.url}/a", allow=True)[0] == 2
    site.routes["/b"] = page("", TEXT)
    assert audit(site.url, crawl=True)[0] == 1


def test_python_raises_where_the_command_exits_2(site):
    site.routes["/a"] = busy(502)
    summary = aboutness.Summary()
    list(summary.counting(aboutness.analyse([site.url, f"{site.url}/a"])))
    with pytest.raises(aboutness.AboutnessError, match="incomplete"):
        summary.check_complete()


def test_a_damaged_archive_or_one_of_errors_is_incomplete(tmp_path):
    def record(path, status="200 OK", more=""):
        reply = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\n{more}\r\n{good()}"
        head = f"WARC-Type: response\r\nWARC-Target-URI: https://a.example/{path}\r\nContent-Length: {len(reply)}"
        return f"WARC/1.1\r\n{head}\r\nContent-Type: application/http; msgtype=response\r\n\r\n{reply}\r\n\r\n".encode()

    archive = tmp_path / "site.warc"
    for middle, status in [
        (bytes(500) + record("b")[40:], 2),
        (record("b", "502 Bad Gateway"), 2),
        (record("b", "302 Found", "Location: /login\r\n"), 2),
        (record("b", "404 Not Found"), 0),
    ]:
        archive.write_bytes(record("plums") + middle + record("c", "410 Gone"))
        assert (audit(archive)[0], audit(archive, allow=True)[0]) == (status, 0)


@pytest.mark.parametrize("reply", [redirect("/login?next=/"), busy(401), busy(403)])
@pytest.mark.parametrize("entrance", ["/members", "/wp-admin/", "/shop/my-account?tab=1"])
def test_a_public_sites_link_for_logging_in_is_no_miss(site, entrance, reply):
    site.routes = {"/": good(entrance), entrance: reply, "/login": LOGIN}
    assert audit(site.url, crawl=True) == (0, [])
    assert audit(site.url, site.url + entrance)[0] == 2
    assert audit(site.url, crawl=True, network=Network(headers=(("Cookie", "session=stale"),)))[0] == 2


@pytest.mark.parametrize(
    ("body", "missed"),
    [
        (LOGIN.replace("Members", "Log in"), 2),
        ("<!doctype html><title>502 Bad Gateway</title><h1>502 Bad Gateway</h1><hr>nginx", 3),
        ("<!doctype html><title>404 Not Found</title><h1>404 Not Found</h1><hr>nginx", 0),
    ],
)
def test_what_is_sent_as_a_success_may_still_hide_pages(site, body, missed):
    paths = ["/a", "/b", "/c", "/50x.html"]
    site.routes = {"/": good(*paths)} | dict.fromkeys(paths, body)
    assert len(audit(site.url, crawl=True)[1]) == missed


def test_a_repositorys_notes_are_no_unbuilt_site(tmp_path):
    (tmp_path / "index.html").write_text(good())
    for name in ("SECURITY", "CODE_OF_CONDUCT", "NOTES"):
        (tmp_path / f"{name}.md").write_text("# Notes")
    assert audit(tmp_path) == (0, [])


@pytest.mark.parametrize(
    ("data", "status"),
    [(b"\xff\xd8\xff\xe0", 0), (b"wOF2\0\1\0\0", 0), (b"%PDF-1.7", 0), (bytes(500), 2), (b"PK\3\4", 2)],
)
def test_a_mirrors_image_with_a_pages_name_hides_no_page(tmp_path, data, status):
    (tmp_path / "index.html").write_text(good())
    (tmp_path / "download.html").write_bytes(data)
    assert audit(tmp_path)[0] == status
