import json
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from corpus_web import EVERY_PAGE, PAGES, files_of, json_reply, save_page_now, searxng, wayback
from loopback import Reply, serve

from aboutness.corpus.build import outages
from aboutness.corpus.build.pipeline import build_corpus
from aboutness.corpus.build.rebuild import rebuild_corpus
from aboutness.corpus.export import export_corpus
from aboutness.corpus.search import SearchUnavailable
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.store.manifest import read_manifest
from aboutness.corpus.store.verification import verify_corpus
from aboutness.corpus.wayback.addresses import is_safe_to_request
from aboutness.corpus.wayback.client import Wayback
from aboutness.errors import AboutnessError
from aboutness.sources import Network

OLD, OLDER = "20200102030405", "20150102030405"


@pytest.fixture
def archive(monkeypatch):
    with serve({"*": wayback({})}) as site:
        monkeypatch.setenv("WAYBACK_URL", site.url)
        yield site


@pytest.fixture
def web(english, topics, tmp_path, monkeypatch):
    """The site that `corpus` was built from. Its manifest for sharing is in `corpus-manifest`."""
    with serve(PAGES) as site:
        site.routes["/search"] = searxng(site, 20)
        monkeypatch.setenv("SEARXNG_URL", site.url)
        build_corpus(topics[1:], tmp_path / "corpus", search="searxng", settings=EVERY_PAGE)
        export_corpus(tmp_path / "corpus", format="manifest")
        site.requests.clear()
        yield site


def test_an_unchanged_web_gives_the_same_corpus(web, archive, tmp_path, cli):
    run = cli("corpus", "rebuild", "corpus-manifest", "--output", "again")
    assert run.status == 0
    assert "11 identical, 0 changed, 0 lost" in run.stdout
    assert files_of(tmp_path / "again")["corpus.jsonl"] == files_of(tmp_path / "corpus")["corpus.jsonl"]
    assert archive.requests == []


def test_what_is_identical_changed_or_lost(web, archive, tmp_path):
    edited = {path: html.replace("</main>", "<p>This was added later.</p></main>") for path, html in PAGES.items()}
    for name in ("news", "forum", "lesson"):
        del web.routes[f"/aurora-{name}"]
    web.routes |= {path: edited[path] for path in ("/aurora-tours", "/aurora-paper")}
    web.routes["/aurora-facts"] = PAGES["/sourdough-blocked"]
    web.routes["/sourdough-bakery"] = PAGES["/sourdough-bakery"].replace("<nav>", "<nav>A new menu")
    archive.routes["*"] = wayback(
        {
            f"{web.url}/aurora-news": {OLD: PAGES["/aurora-news"]},
            f"{web.url}/aurora-forum": {OLD: 503, OLDER: PAGES["/aurora-forum"]},
            f"{web.url}/aurora-tours": {OLD: PAGES["/aurora-tours"]},
        }
    )
    result = rebuild_corpus(tmp_path / "corpus-manifest" / "manifest.json", tmp_path / "again")

    assert result.changed == (f"{web.url}/aurora-paper",)
    assert sorted(result.lost) == [f"{web.url}/aurora-facts", f"{web.url}/aurora-lesson"]
    assert (len(result.identical), result.archived) == (8, 3)
    forum = next(each for each in result.build.manifest.topics[0].sources if "forum" in each.url)
    assert (forum.date, forum.archive_url) == (
        "2015-01-02T03:04:05Z",
        f"https://web.archive.org/web/{OLDER}/{forum.url}",
    )
    assert verify_corpus(tmp_path / "again").faults == ()
    assert next(iter(Corpus.open(tmp_path / "again"))).dropped["lost"] == 2


def test_an_outage_of_the_archive_loses_no_page(web, archive, tmp_path):
    del web.routes["/sourdough-forum"]
    archive.routes["*"] = Reply("Slow down", 429, {"Retry-After": "0"})
    with pytest.raises(SearchUnavailable, match=r"Wayback Machine is not available.*1 of 2 topics"):
        rebuild_corpus(tmp_path / "corpus")
    archive.routes["*"] = wayback({f"{web.url}/sourdough-forum": {OLD: PAGES["/sourdough-forum"]}})
    result = rebuild_corpus(tmp_path / "corpus")
    assert (result.folder.name, result.build.resumed, len(result.identical)) == ("corpus-rebuilt", 1, 11)


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        ("/web/", Reply("No", 403)),
        ("/web/", Reply(delay=60)),
        ("/web/", Reply("<html>We are down for maintenance</html>")),
        ("/cdx/", Reply("No", 403)),
        ("/cdx/", Reply(delay=60)),
        ("/cdx/", Reply("Oops", 520)),
        ("/cdx/", Reply("<html>We are down for maintenance</html>")),
    ],
)
def test_a_page_is_not_lost_until_the_archive_says_that_it_has_none(web, archive, tmp_path, path, reply):
    del web.routes["/sourdough-forum"]
    archive.routes["*"] = lambda request: reply if request.path.startswith(path) else wayback({})(request)
    result = rebuild_corpus(tmp_path / "corpus", network=Network(timeout=1) if reply.delay else None)
    assert (result.lost, result.build.postponed) == ((), ("sourdough",))
    archive.routes["*"] = wayback({f"{web.url}/sourdough-forum": {OLD: PAGES["/sourdough-forum"]}})
    assert len(rebuild_corpus(tmp_path / "corpus").identical) == 11


def test_an_archive_that_turns_us_away_stops_the_rebuild_but_an_excluded_page_is_lost(web, archive, tmp_path):
    del web.routes["/sourdough-forum"]
    archive.routes["*"] = Reply("No", 403)
    with pytest.raises(SearchUnavailable, match="HTTP 403"):
        rebuild_corpus(tmp_path / "corpus")
    archive.routes["*"].headers["X-Archive-Wayback-Runtime-Error"] = "AdministrativeAccessControlException: Blocked"
    assert rebuild_corpus(tmp_path / "corpus").lost == (f"{web.url}/sourdough-forum",)


def test_a_page_whose_server_is_busy_is_never_called_lost(web, archive, tmp_path, cli, monkeypatch):
    web.routes["/sourdough-forum"] = Reply("Busy", 503, {"Retry-After": "0"})
    run = cli("corpus", "rebuild", "corpus")
    assert run.status == 2 and "0 lost" in run.stdout and "topic sourdough is put off" in run.stderr
    monkeypatch.setattr(outages, "PATIENCE_SECONDS", 0)
    result = rebuild_corpus(tmp_path / "corpus")
    assert (result.lost, result.unavailable, len(result.identical)) == ((), (f"{web.url}/sourdough-forum",), 10)


def test_a_rebuild_overwrites_nothing(web, archive, tmp_path):
    before = files_of(tmp_path)
    for output in ("corpus", "corpus-manifest"):
        with pytest.raises(AboutnessError, match=r"other settings|the manifest itself"):
            rebuild_corpus(tmp_path / "corpus-manifest", tmp_path / output)
    assert files_of(tmp_path) == before


def test_a_manifest_cannot_name_a_file(corpus, archive, examples, tmp_path):
    manifest = read_manifest(corpus)
    listing = manifest.topics[1]
    paper = next(each for each in listing.sources if "journal" in each.url)
    local = replace(paper, url=(examples / "pages" / "aurora-paper.html").as_uri())
    replace(manifest, topics=(replace(listing, sources=(local,)),)).save(tmp_path / "shared.json")
    assert rebuild_corpus(tmp_path / "shared.json").lost == (local.url,)
    assert archive.requests == []


def test_nothing_private_is_told_to_the_archive_and_nothing_is_saved_unasked(monkeypatch):
    monkeypatch.delenv("WAYBACK_URL")
    public = Wayback(client=None)
    assert public.may_know("https://example.org/page")
    assert not any(map(public.may_know, ["http://10.0.0.5/", "http://wiki/", "http://docs.internal/", "file:a.html"]))
    assert not is_safe_to_request("https://web.archive.org/save/https://example.org/")


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setenv("WAYBACK_ACCESS_KEY", "access")
    monkeypatch.setenv("WAYBACK_SECRET_KEY", "secret")


@pytest.mark.parametrize("missing", ["WAYBACK_ACCESS_KEY", "WAYBACK_SECRET_KEY"])
def test_archive_needs_both_keys(corpus, archive, cli, keys, monkeypatch, missing):
    monkeypatch.delenv(missing)
    run = cli("corpus", "archive", corpus)
    assert (run.status, archive.requests) == (2, []) and missing in run.stderr


@pytest.mark.parametrize("error", ["max-daily-bandwidth", "max-daily-bandwidth-from-ip", "blocked-client-ip"])
def test_an_error_of_the_account_stops_archiving(corpus, archive, cli, keys, error):
    archive.routes["*"] = save_page_now({"example": f"error:{error}"})
    run = cli("corpus", "archive", corpus)
    assert (run.status, archive.paths.count("/save")) == (2, 1) and error in run.stderr


@pytest.mark.parametrize("error", ["blocked-url", "unauthorized", "too-many-daily-captures"])
def test_archive_asks_for_each_source_once(corpus, archive, cli, keys, monkeypatch, error):
    archive.routes["*"] = save_page_now({"bakery": f"error:{error}"})
    run = cli("corpus", "archive", corpus)
    assert run.status == 1
    assert f"not saved: https://bakery.example.com/about-us/our-sourdough (error:{error})" in run.stdout
    asked = [dict(parse_qsl(each.body.decode()))["url"] for each in archive.requests if each.method == "POST"]
    listed = json.loads((corpus / "manifest.json").read_bytes())["topics"]
    assert asked == [source["url"] for topic in listed for source in topic["sources"]]
    assert {each.headers["Authorization"] for each in archive.requests} == {"LOW access:secret"}

    monkeypatch.setenv("WAYBACK_SECRET_KEY", "mistyped")
    run = cli("corpus", "archive", corpus)
    assert run.status == 2 and "check WAYBACK_ACCESS_KEY" in run.stderr and "secret" not in run.stderr


@pytest.mark.parametrize("reply", [json_reply({}), json_reply({"message": "No such path"}, 404)])
def test_a_page_is_not_called_saved_without_the_archives_word(corpus, archive, cli, keys, reply):
    archive.routes["/save"] = reply
    run = cli("corpus", "archive", corpus)
    assert (run.status, run.stdout) == (2, "")
