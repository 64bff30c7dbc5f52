"""A file or a subfolder is held to the same baseline, waivers and exclusions as the whole site."""

import json

import pytest
from loopback import page, serve
from made_results import result
from pages import BICYCLE, SOURDOUGH, html, site, write

from aboutness import Baseline, Settings, Waiver, write_baseline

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


@pytest.mark.parametrize("earlier", ["doubtful-title", "long-title", None])
@pytest.mark.parametrize("rule", ["wrong-subject", "misspelt-title"])
def test_an_unchanged_title_gets_no_harsher_finding_alone_but_does_in_its_site(earlier, rule):
    others = [result("b.html"), result("c.html")]
    baseline = Baseline.of([result("a.html", *filter(None, [earlier])), *others])
    harsher = result("a.html", rule)
    assert next(baseline.apply([harsher])).verdict == "passed"
    assert next(baseline.apply([harsher, others[0]], picked=True)).verdict == "passed"
    assert next(baseline.apply([result("a.html", rule, title="Another")])).verdict == "failed"
    assert next(baseline.apply([harsher, *others], picked=True)).verdict == "failed"
    assert next(baseline.apply([harsher, others[0]])).verdict == "failed"


@pytest.mark.parametrize("rule", ["copied-title", "leftover-in-title", "empty-subject", "other-language"])
@pytest.mark.parametrize("earlier", ["duplicate-title", "long-title", "doubtful-title", "generic-title"])
def test_a_title_that_release_0_2_knew_stays_known_under_any_rule(tmp_path, earlier, rule):
    entry = {"path": "a.html", "rule": earlier, "title": "Pruning pears"}
    (file := tmp_path / "known.json").write_text(
        json.dumps({"format": "aboutness-baseline", "version": 1, "findings": [entry]})
    )
    write_baseline([result("b.html")], file)
    now = [result("a.html", rule), result("b.html"), result("c.html", "generic-title")]
    assert [each.verdict for each in Baseline.load(file).apply(now)] == ["passed", "passed", "failed"]


def test_the_hook_passes_an_unchanged_title_and_the_whole_site_catches_a_stale_one(cli, tmp_path):
    write(tmp_path / "docs", site())
    (tmp_path / "aboutness.toml").write_text('baseline = "known.json"')
    cli("analyse", "docs", "--write-baseline", "known.json")
    write(tmp_path / "docs", {"0.html": html(f"{SOURDOUGH} | Craft Notes", BICYCLE)})
    assert cli("analyse", "docs/0.html", "--no-config", "--threshold", 90).status == 1
    assert cli("analyse", *(f"docs/{number}.html" for number in range(4)), "--threshold", 90).status == 0
    (tmp_path / "docs/4.html").unlink()
    assert cli("analyse", "docs", "--threshold", 90).status == 1


@pytest.mark.parametrize("part", [("/a/b",), ("/a/", "--crawl"), ("/", "--crawl", "--max-pages", 2)], ids=str)
def test_rewriting_a_baseline_from_part_of_a_live_site_keeps_the_rest(cli, tmp_path, part):
    links = ["/a/", "/a/b", "/c"]
    with serve({path: page("Untitled", f"Pears at {path}", links) for path in ["/", *links]}) as server:
        cli("analyse", server.url, "--crawl", "--write-baseline", "known.json")
        before = Baseline.load(tmp_path / "known.json")
        assert cli("analyse", server.url + part[0], *part[1:], "--write-baseline", "known.json").status == 0
    assert len(before.paths) == 4 and Baseline.load(tmp_path / "known.json").known >= before.known


def test_one_page_cannot_disprove_what_only_its_site_shows(tmp_path):
    write_baseline([result("a.html", "copied-title"), result("b.html")], file := tmp_path / "known.json")
    write_baseline([result("a.html")], file)
    assert known_paths(file) == ["a.html"]
    write_baseline([result("a.html"), result("b.html")], file)
    assert known_paths(file) == []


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
