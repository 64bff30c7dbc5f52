import json
import subprocess
import sys

import pytest
from loopback import Reply, serve

from aboutness.titles.project.analysis import analyse_project
from aboutness.titles.project.settings import Settings, Waiver

TEXT = """Pruning pear trees is a job for winter, when the trees are dormant. Cut out dead and crossing branches
first, then shorten the new growth by a third. Pear trees fruit on spurs, so careful pruning keeps the old wood
and lets light into the middle of the tree."""
GOOD = "Pruning pear trees in winter"
FRAGMENT = "<li><a href='a.html'>A</a></li>"


def page(title):
    head = "" if title is None else f"<title>{title}</title>"
    return f"<!doctype html>\n<html lang=en>\n<head>{head}</head><body><h1>{GOOD}</h1><p>{TEXT}</p></body></html>"


@pytest.fixture
def site(tmp_path):
    (folder := tmp_path / "site").mkdir()
    (folder / "good.html").write_text(page(GOOD))
    (folder / "bad.html").write_text(page("Untitled Document"))
    return folder


def test_one_good_page_shows_its_score_and_exits_0(cli, site):
    run = cli("analyze", "site/good.html")
    assert (run.status, run.stderr) == (0, "")
    assert run.stdout.startswith("passed") and "good.html:3  score " in run.stdout


def test_a_failed_page_exits_1_and_messages_stay_out_of_the_results(cli, site):
    run = cli("analyse", "site", "--format", "jsonl")
    assert run.status == 1
    assert [(row["path"], row["verdict"]) for row in run.rows] == [("bad.html", "failed"), ("good.html", "passed")]
    assert run.stderr.endswith("2 pages: 1 failed, 1 passed\n")


def test_a_draft_title_and_an_ignored_rule_change_the_verdict(cli, site):
    assert cli("analyse", "site/bad.html", "--title", GOOD).status == 0
    assert "generic-title" not in cli("analyse", "site", "--ignore", "long-title,generic-title").stdout


def test_a_run_that_judges_nothing_exits_2_but_one_fragment_is_an_answer(cli, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(FRAGMENT)
    assert cli("analyse", "a.html").status == 0
    run = cli("analyse", ".", "--format", "jsonl")
    assert (run.status, len(run.rows)) == (2, 2)
    assert "no page could be judged (2 fragment)" in run.stderr


def test_a_site_that_is_down_does_not_pass(cli):
    with serve({"/": Reply("Gone", 410)}) as server:
        run = cli("analyse", f"{server.url}/", "--format", "jsonl")
    assert (run.status, run.rows[0]["verdict"]) == (2, "cantTell")


def test_a_crawl_that_stops_at_an_empty_shell_does_not_pass(cli):
    shell = "<!doctype html><title>Pear shop</title><div id=root></div><script src=app.js></script>"
    with serve({"/": shell}) as server:
        assert [cli("analyse", server.url, *more).status for more in ([], ["--crawl"])] == [0, 2]


def test_a_crawl_shares_the_folders_baseline_and_gives_sarif_relative_locations(cli, site):
    (site / "index.html").write_text(page(None).replace("</body>", "<a href=bad.html>More</a></body>"))
    cli("analyse", "site", "--write-baseline", "known.json")
    with serve({"/": (site / "index.html").read_text(), "/bad.html": page("New Page 1")}) as server:
        run = cli("analyse", server.url, "--crawl", "--baseline", "known.json", "--format", "sarif")
    (alert,) = run.rows[0]["runs"][0]["results"]
    assert alert["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "127.0.0.1/bad.html"


def test_a_project_with_settings_uses_only_the_profile_that_it_names(cli, site, tmp_path):
    for number in range(12):
        (site / f"{number}.html").write_text(page(f"{GOOD}, part {number}").replace("third", f"third {number}"))
    assert cli("train", "site", "--name", "orchard").status == 0

    def profile_used(*more):
        run = cli("analyse", "site", "--format", "jsonl", *more)
        assert ("Used the profile orchard" in run.stderr) == bool(run.rows[0]["profile"])
        return run.rows[0]["profile"]

    assert profile_used() == "orchard"
    (tmp_path / "aboutness.toml").write_text("")
    assert profile_used() is None
    (tmp_path / "aboutness.toml").write_text('profile = "orchard"')
    assert (profile_used(), profile_used("--no-profile")) == ("orchard", None)


def test_one_audit_writes_several_formats_and_does_not_audit_its_own_report(cli, site):
    for _ in range(2):
        run = cli("analyse", "site", "-o", "site/report.html", "-o", "out/titles.csv", "-o", "titles.sarif", "-o", "-")
        assert (run.status, run.stdout.splitlines()[-1]) == (1, "2 pages: 1 failed, 1 passed")
    assert "Untitled Document" in (site / "report.html").read_text(encoding="utf-8")
    assert (site.parent / "out/titles.csv").read_bytes().startswith(b"\xef\xbb\xbfsource,title,")
    (alert,) = json.loads((site.parent / "titles.sarif").read_bytes())["runs"][0]["results"]
    location = alert["locations"][0]["physicalLocation"]
    assert (location["artifactLocation"]["uri"], location["region"]["startLine"]) == ("site/bad.html", 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "site/bad.html", "site/good.html"], "this is a web page"),
        (["pages.jsonl", "--output", "pages.jsonl"], "this is an input"),
        (["nowhere", "--output", "old.csv"], "no such file or folder"),
        (["site", "--concepts", "old.csv", "--output", "old.csv"], "needs this file"),
        (["site", "--write-baseline", "a.json", "--output", "a.json", "--format", "sarif"], "needs this file"),
        (["nowhere", "--format", "csv"], "no such file or folder"),
        (["site", "--write-baseline", "site/bad.html"], "not a baseline"),
        (["site", "--baseline", "absent.json"], "--write-baseline absent.json"),
        (["site", "--ignore", "long-titles"], "did you mean 'long-title'?"),
        (["site", "--threshold", "101"], "from 0 to 100"),
    ],
)
def test_a_mistake_is_one_line_and_costs_no_file(cli, site, tmp_path, arguments, message):
    (tmp_path / "pages.jsonl").write_text(json.dumps({"url": "https://a.example/", "html": page(GOOD)}))
    (tmp_path / "old.csv").write_text("an earlier report")

    def contents():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    before = contents()
    run = cli("analyse", *arguments)
    assert (run.status, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert message in run.stderr
    assert contents() == before


def test_keywords_do_not_replace_a_page(cli, site):
    run = cli("keywords", "--output", "site/bad.html", "site/good.html")
    assert (run.status, (site / "bad.html").read_text()) == (2, page("Untitled Document"))


def test_with_a_baseline_only_new_faults_fail_wherever_the_site_is(cli, site, tmp_path):
    (tmp_path / "aboutness.toml").write_text('baseline = "known.json"')
    assert cli("analyse", "site", "--write-baseline", "known.json").status == 0
    moved = site.rename(tmp_path / "build")
    run = cli("analyse", moved)
    assert run.status == 0 and "Accepted: 1 generic-title" in run.stdout
    (moved / "new.html").write_text(page(None))
    run = cli("analyse", moved, "--format", "jsonl")
    assert (run.status, [row["path"] for row in run.rows if row["verdict"] == "failed"]) == (1, ["new.html"])


def test_settings_exclude_and_waive_and_can_be_left_out(cli, site, tmp_path):
    (site / "drafts").mkdir()
    (site / "drafts/a.html").write_text(page(None))
    (tmp_path / "pyproject.toml").write_text(
        '[tool.aboutness]\nexclude = ["drafts"]\nwaivers = [{path = "bad.html", reason = "Made by a vendor"}]'
    )
    run = cli("analyse", "site", "--format", "jsonl")
    assert (run.status, len(run.rows)) == (0, 2)
    assert run.rows[0]["accepted"][0]["reason"] == "Made by a vendor"
    assert run.rows[0]["outcomes"]["c4a8a4"] == "failed"
    assert "Using the settings in pyproject.toml" in run.stderr
    assert cli("analyse", "site", "--no-config").status == 1


def test_the_command_line_overrides_the_settings(cli, site, tmp_path):
    (tmp_path / "strict.toml").write_text("threshold = 100")
    assert cli("analyse", "site/good.html", "--config", "strict.toml").status == 1
    assert cli("analyse", "site/good.html", "--config", "strict.toml", "--threshold", "0").status == 0


def test_settings_work_from_python(site):
    bad, good = analyse_project(site, Settings(waivers=(Waiver(path="bad.html", reason="Made by a vendor"),)))
    assert (bad.verdict, bad.accepted[0].finding.rule, good.accepted) == ("passed", "generic-title", ())


@pytest.mark.parametrize(("arguments", "unwanted"), [(["--help"], {"numpy", "aiohttp", "tqdm"}), (["site"], {"tqdm"})])
def test_libraries_load_only_when_needed(site, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "aboutness", "analyse", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=site.parent, check=False)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "aboutness.titles.reports" in loaded and not loaded & unwanted
