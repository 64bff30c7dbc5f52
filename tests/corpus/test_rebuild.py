import json
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from corpus_web import PAGES, files_of, json_reply, searxng, wayback
from loopback import Reply, serve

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
        build_corpus(topics[1:], tmp_path / "corpus", search="searxng")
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


def test_archive_asks_for_each_source_once(corpus, archive, cli, monkeypatch):
    monkeypatch.setenv("WAYBACK_ACCESS_KEY", "access")
    monkeypatch.setenv("WAYBACK_SECRET_KEY", "secret")
    archive.routes |= {
        "/save": lambda request: json_reply({"job_id": "bad" if b"bakery" in request.body else "good"}),
        "/save/status/good": [json_reply({"status": "pending"}), json_reply({"status": "success"})],
        "/save/status/bad": json_reply({"status": "error", "status_ext": "error:blocked-url"}),
    }
    run = cli("corpus", "archive", corpus)
    assert run.status == 1
    assert "not saved: https://bakery.example.com/about-us/our-sourdough (error:blocked-url)" in run.stdout
    asked = [dict(parse_qsl(each.body.decode()))["url"] for each in archive.requests if each.method == "POST"]
    listed = json.loads((corpus / "manifest.json").read_bytes())["topics"]
    assert asked == [source["url"] for topic in listed for source in topic["sources"]]
    assert {each.headers["Authorization"] for each in archive.requests} == {"LOW access:secret"}

    archive.routes["/save"] = json_reply({"message": "secret is wrong"}, 401)
    run = cli("corpus", "archive", corpus)
    assert run.status == 2 and "check WAYBACK_ACCESS_KEY" in run.stderr and "secret" not in run.stderr


@pytest.mark.parametrize("reply", [json_reply({}), json_reply({"message": "No such path"}, 404)])
def test_a_page_is_not_called_saved_without_the_archives_word(corpus, archive, cli, reply):
    archive.routes["/save"] = reply
    run = cli("corpus", "archive", corpus)
    assert (run.status, run.stdout) == (2, "")
