"""A file or a subfolder is held to the same baseline, waivers and exclusions as the whole site."""

import json

import pytest
from loopback import page, serve
from made_results import result
from pages import SOURDOUGH, html, write

from aboutness import Baseline, Settings, Waiver

BAD = html("Untitled")


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path / "docs", {"index.html": BAD, "a/b.html": BAD, "a/good.html": html(SOURDOUGH)})


def known_paths(file):
    return sorted({entry["path"] for entry in json.loads(file.read_bytes())["findings"]})


def test_a_baseline_covers_a_page_however_it_is_named_and_no_namesake(cli, docs):
    cli("analyse", "docs", "--write-baseline", "ci/known.json")
    for name in ("docs/a/b.html", "docs/a", docs / "a/b.html"):
        assert cli("analyse", name, "--baseline", "ci/known.json").status == 0
    assert cli("analyse", "b.html", "--baseline", "../../ci/known.json", cwd=docs / "a").status == 0
    write(docs, {"a/index.html": BAD})
    run = cli("analyse", "docs/a/index.html", "--baseline", "ci/known.json", "--format", "jsonl")
    assert (run.status, run.rows[0]["path"]) == (1, "a/index.html")


def test_rewriting_a_baseline_from_one_page_keeps_the_other_pages(cli, docs, tmp_path):
    write(docs, {"gone.html": BAD})
    cli("analyse", "docs", "--write-baseline", "known.json")
    (docs / "gone.html").unlink()
    write(docs, {"a/b.html": html(SOURDOUGH), "a/new.html": BAD})
    assert cli("analyse", "docs/a/b.html", "docs/a/new.html", "--write-baseline", "known.json").status == 0
    assert known_paths(tmp_path / "known.json") == ["a/new.html", "index.html"]


@pytest.mark.parametrize("root", ["", 'root = "docs"'])
def test_waivers_and_exclusions_cover_files_named_alone(cli, docs, tmp_path, root):
    write(docs, {"drafts/c.html": BAD})
    settings = f'{root}\nexclude = ["drafts"]\nwaivers = [{{path = "a/*", reason = "Generated"}}]'
    (tmp_path / "aboutness.toml").write_text(settings)
    run = cli("analyse", "docs/a/b.html", "docs/drafts/c.html", "--format", "jsonl")
    assert (run.status, [row["accepted"][0]["reason"] for row in run.rows]) == (0, ["Generated"])
    assert "Excluded by path: 1 page\n" in run.stderr
    assert cli("analyse", "docs/index.html").status == 1


def test_a_waiver_may_name_a_file_from_the_working_folder(cli, docs, tmp_path):
    (tmp_path / "aboutness.toml").write_text('waivers = [{path = "docs/a/b.html", reason = "Generated"}]')
    run = cli("analyse", "docs", "--format", "jsonl")
    assert [row["path"] for row in run.rows if row["verdict"] == "failed"] == ["index.html"]


def test_a_known_misfit_stays_known_under_another_degree():
    baseline = Baseline.of([result("a.html", "unrelated-title"), result("b.html", "doubtful-title")])
    now = [result("a.html", "wrong-subject"), result("a.html", "doubtful-title"), result("b.html", "wrong-subject")]
    assert [each.verdict for each in baseline.apply(now)] == ["passed", "passed", "failed"]


def test_a_name_with_decomposed_accents_is_the_same_name():
    typed, stored = result("l\u00e9gal.html", "generic-title"), result("le\u0301gal.html", "generic-title")
    for accepter in (Baseline.of([typed]), Settings(waivers=(Waiver(path="l\u00e9gal.*", reason="Lawyers"),))):
        assert [each.verdict for each in accepter.apply([stored])] == ["passed"]


def test_excluded_addresses_and_records_are_counted_once(cli):
    with serve({"/": page("Pears", links=["/old/", "/old/index.html", "/old/b"])}) as site:
        assert "Excluded by path: 2 pages" in cli("analyse", site.url, "--crawl", "--exclude", "old").stderr
        assert "--crawl audits the whole site" in cli("analyse", site.url).stderr
    records = "\n".join(json.dumps({"url": f"https://a.example/{path}", "html": BAD}) for path in ("old/a", "b"))
    assert "Excluded by path: 1 page" in cli("analyse", "-", "--exclude", "old", stdin=records.encode()).stderr


@pytest.mark.parametrize(
    ("name", "ending"),
    [("mairie.fr", "https://mairie.fr"), ("localhost:8000/a", "http://localhost:8000/a"), ("a.jsonl.gz", "or folder")],
)
def test_an_address_with_no_scheme_gets_the_cure(cli, name, ending):
    assert cli("analyse", name).stderr.endswith(f"{ending}\n")
