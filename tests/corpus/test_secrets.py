"""No secret in an address reaches anything that we write, and no page is lost by taking it out."""

import gzip
import json
import re
import zipfile
import zlib
from datetime import UTC, datetime

import pytest
import tantivy
from corpus_web import EVERY_PAGE, PAGES
from loopback import Reply, redirect, serve
from pages import BICYCLE, GUITAR, SOURDOUGH, html, write

from aboutness import analyse
from aboutness.corpus.build.pipeline import build_corpus
from aboutness.corpus.export import export_corpus
from aboutness.corpus.export.settings import EXPORT_FORMATS
from aboutness.corpus.search.index_folder import open_index
from aboutness.corpus.search.index_writer import index_pages
from aboutness.corpus.store.folder import Corpus
from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.sources.formats.warc_writer import warc_record

SECRET = "hush9hush8hush7"
TOKEN, LOGIN = f"?access_token={SECRET}", f"//ada:{SECRET}@"
BEARS = [markup for path, markup in PAGES.items() if "tardigrade" in path]


def unpacked(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def indexed(folder):
    searcher = open_index(folder).searcher()
    found = (searcher.doc(place) for _, place in searcher.search(tantivy.Query.all_query(), 100).hits)
    return [each["address"][0].encode() + zlib.decompress(each["capture"][0]) for each in found]


def leaks(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if SECRET.encode() in unpacked(path).lower()]


def linking(markup):
    head = f'<link rel="canonical" href="{TOKEN}"><title>'
    return markup.replace("<title>", head, 1).replace("</p>", f'<a href="/next;jsessionid={SECRET}">on</a></p>', 1)


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


@pytest.fixture
def site():
    def guarded(markup):
        return lambda request: markup if SECRET in request.target else Reply("Who are you?", 403)

    routes = {f"/{name}": guarded(html(f"Untitled {name}")) for name in ("listed", "mapped", "linked", "target")}
    with serve(routes) as server:
        server.routes |= {
            "/": html("Crafts", body=f'<p>Crafts</p><a href="/linked{TOKEN}">One</a> <a href="/moved">Two</a>'),
            "/moved": redirect(f"/target{TOKEN}"),
            "/away": redirect(f"ftp:{LOGIN}a.test/{TOKEN}"),
        }
        yield server


@pytest.mark.usefixtures("english")
def test_a_secret_in_any_input_reaches_no_output(cli, site, topics, tmp_path, home):
    inputs, out = tmp_path / "in", tmp_path / "out"
    stub = html("Moved", head=f'<meta http-equiv="refresh" content="0; url=https:{LOGIN}a.test/{TOKEN}">')
    files = {
        "pages.jsonl": lines(
            {"url": f"https:{LOGIN}a.test/one", "html": BEARS[0]},
            *({"url": f"https://a.test/shared{TOKEN}{n}", "html": linking(BEARS[n])} for n in (1, 2, 3)),
            {"url": f"https://a.test/bad{TOKEN}", "html": html(f"https://a.test/bad{TOKEN}")},
            {"url": "https://a.test/stub", "html": stub},
        ),
        "list.txt": f"{site.url.replace('//', LOGIN)}/listed{TOKEN}\n{site.url}/gone{TOKEN}\n{site.url}/away\n"
        f"http:{LOGIN}[bad/{TOKEN}\nada:{SECRET}@a.test/\n",
        "map.xml": f"<urlset><url><loc>{site.url}/mapped{TOKEN}</loc></url></urlset>",
        "site/saved.html": linking(BEARS[4]),
        "page.mhtml": f"MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: https://a.test/m{TOKEN}\n\n"
        + html("Untitled"),
    }
    write(inputs, files)
    record = warc_record(Document(f"https:{LOGIN}a.test/w{TOKEN}", html=linking(BEARS[5])), datetime.now(UTC))
    (inputs / "site.warc.gz").write_bytes(record + gzip.compress(gzip.decompress(record)[:-50]))
    names = [*sorted(inputs.iterdir()), site.url + TOKEN, "--crawl", "--workers", "1"]
    out.mkdir()
    reports = [part for suffix in ("jsonl", "csv", "html", "sarif", "txt") for part in ("-o", out / f"report.{suffix}")]
    runs = [
        cli("analyse", *names, *reports),
        cli("analyse", *names, "--format", "earl", "--write-baseline", out / "known.json"),
        cli("train", *names, "-o", out / "site.profile"),
        cli("index", *names, "-o", out / "index"),
        cli("genre", *names),
        cli("keywords", *names),
        cli("analyse", f"http:{LOGIN}[bad/{TOKEN}"),
        cli("analyse", f"a.test/{TOKEN}"),
    ]
    given = Document(f"https:{LOGIN}a.test/{TOKEN}", f"https:{LOGIN}a.test/{TOKEN}", html=html(None))
    assert SECRET not in repr([runs, list(analyse(given))])

    titles = {json.loads(line)["title"] for line in (out / "report.jsonl").read_bytes().splitlines()}
    assert titles >= {f"Untitled {name}" for name in ("listed", "mapped", "linked", "target")}
    build_corpus(topics[:1], out / "corpus", search=[out / "index"], settings=EVERY_PAGE)
    assert len(next(iter(Corpus(out / "corpus"))).sources) >= 3
    for layout in EXPORT_FORMATS:
        export_corpus(out / "corpus", format=layout)
    assert cli("corpus", "report", out / "corpus").status == cli("corpus", "verify", out / "corpus").status == 0
    assert (out / "known.json").exists() and (out / "site.profile").exists()
    assert leaks(out) == leaks(home) == []
    assert SECRET.encode() not in b"".join(indexed(out / "index"))


@pytest.mark.usefixtures("english")
def test_a_search_hit_is_fetched_with_its_secret_and_stored_without(topics, tmp_path):
    class Shares:
        name = "shares"

        def search(self, query):
            return [f"{site.url}/shared{TOKEN}{number}" for number in range(len(BEARS) + 1)]

    with serve({f"/shared{TOKEN}{number}": linking(markup) for number, markup in enumerate(BEARS)}) as site:
        build_corpus(topics[:1], tmp_path / "corpus", search=[Shares()], settings=EVERY_PAGE, allow_hosts=[site.url])
    urls = [source.url for source in next(iter(Corpus(tmp_path / "corpus"))).sources]
    assert len(set(urls)) == len(urls) >= 3
    assert leaks(tmp_path) == []


@pytest.mark.usefixtures("english")
def test_a_corpus_that_was_stored_with_a_secret_is_exported_without(topics, tmp_path, monkeypatch):
    rows = ({"url": f"https:{LOGIN}a.test/{n}{TOKEN}", "html": linking(markup)} for n, markup in enumerate(BEARS))
    write(tmp_path, {"pages.jsonl": lines(*rows)})
    with monkeypatch.context() as release:
        # Release 0.1 cleaned nothing.
        release.setattr("aboutness.urls._MAY_HOLD_SECRET", re.compile("(?!)"))
        index_pages(tmp_path / "pages.jsonl", tmp_path / "index", workers=Workers(1))
        build_corpus(topics[:1], tmp_path / "corpus", search=[tmp_path / "index"], workers=Workers(1))
    assert sorted(leaks(tmp_path / "corpus")) == ["corpus.jsonl", "manifest.json", "pages.warc.gz"]
    for layout in EXPORT_FORMATS:
        assert leaks(export_corpus(tmp_path / "corpus", format=layout).folder) == []


def test_pages_that_differ_only_in_a_secret_are_all_kept(cli, tmp_path):
    rows = [
        {"url": f"https://{user}a.test/shared?token={number}", "html": html(subject, subject)}
        for number, (user, subject) in enumerate([("", SOURDOUGH), ("", BICYCLE), ("ada:pw@", GUITAR)])
    ]
    path = write(tmp_path, {"pages.jsonl": lines(*rows)}) / "pages.jsonl"
    assert [(result.source, result.title) for result in analyse(path)] == [
        ("https://a.test/shared", subject) for subject in (SOURDOUGH, BICYCLE, GUITAR)
    ]
    for _ in range(2):
        assert index_pages(path, tmp_path / "index").total == 3
        cli("train", path, "-o", "site.profile")
        with zipfile.ZipFile(tmp_path / "site.profile") as profile:
            assert len(profile.read("titles.jsonl").splitlines()) == 3


def test_a_baseline_and_a_profile_that_hold_a_secret_still_match_and_lose_it_when_written(cli, tmp_path):
    rows = [
        {"url": f"https://a.test/{path}", "html": html("Untitled", subject)}
        for path, subject in [("", GUITAR), ("a", BICYCLE)]
    ]
    write(
        tmp_path,
        {"plain.jsonl": lines(*rows), "new.jsonl": lines(*(row | {"url": f"{row['url']}?token=new"} for row in rows))},
    )
    (out := tmp_path / "out").mkdir()
    cli("analyse", "plain.jsonl", "--write-baseline", "out/known.json")
    cli("train", "plain.jsonl", "-o", "clean.profile")
    # As release 0.1 wrote it, with no list of pages.
    known = json.dumps(
        {key: value for key, value in json.loads((out / "known.json").read_text()).items() if key != "pages"}
    )
    known = known.replace('"index.html"', f'"{TOKEN}"').replace('"a"', f'"a{TOKEN}"')
    (out / "known.json").write_text(known)
    with zipfile.ZipFile(tmp_path / "clean.profile") as clean, zipfile.ZipFile(out / "old.profile", "w") as old:
        for name in clean.namelist():
            old.writestr(name, re.sub(r'(https://a\.test/a?)"', rf'\1{TOKEN}"', clean.read(name).decode()))
    assert sorted(leaks(out)) == ["known.json", "old.profile"]
    assert cli("analyse", "new.jsonl", "--baseline", "out/known.json", "--profile", "out/old.profile").status == 0
    cli("analyse", "new.jsonl", "--write-baseline", "out/known.json")
    write(tmp_path, {"more.jsonl": lines({"url": "https://a.test/b", "html": html(SOURDOUGH)})})
    assert cli("train", "more.jsonl", "-o", "out/old.profile").status == 0
    assert leaks(out) == []


@pytest.mark.parametrize("name", ["site", "site/0.html site/1.html", "site/pages.jsonl"])
def test_the_html_report_does_not_show_the_auditors_folders(cli, tmp_path, name):
    pages = [html(SOURDOUGH), html(SOURDOUGH, BICYCLE)]
    records = lines(*({"html": markup} for markup in pages)) + "not JSON\n"
    folder = write(
        tmp_path / "hard-client", {"site/0.html": pages[0], "site/1.html": pages[1], "site/pages.jsonl": records}
    )
    report = cli("analyse", *(folder / each for each in name.split()), "--format", "html").stdout
    assert "duplicate-title" in report
    assert "hard-client" not in report
