"""What a pull request and a commit get: SARIF, GitHub's annotations and the pre-commit hook."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from made_results import report, result
from pages import html, site, write

from aboutness import Origin

PROJECT = Path(__file__).parents[2]


def test_sarif_points_at_the_origin_and_tells_pages_of_one_file_apart():
    pages = [result(f"{line}.html", "generic-title", origin=Origin("my docs/mkdocs.yml", line)) for line in (7, 8)]
    first, second = json.loads(report(pages, "sarif"))["runs"][0]["results"]
    place = first["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20docs/mkdocs.yml", 7)
    assert first["message"]["text"].endswith("Page: 7.html")
    assert first["partialFingerprints"] != second["partialFingerprints"]


def test_an_annotation_is_escaped_as_githubs_toolkit_does():
    page = result("a.html", "generic-title", message="100%0A\n::stop-commands::x", origin=Origin("a,b:c%.md", 3))
    assert report([page], "github") == (
        "::error file=a%2Cb%3Ac%25.md,line=3,title=generic-title::100%250A\\n::stop-commands::x. Page: a.html\n"
    )


def test_past_githubs_limit_findings_are_listed_and_those_with_an_origin_come_first():
    built = [result(f"{number}.html", "generic-title", message="##[error]x") for number in range(12)]
    others = [
        result("a.html", "generic-title", origin=Origin("a.md", 1)),
        result("b.html", "long-title", "doubtful-title"),
    ]
    lines = report([*built, *others], "github").splitlines()
    assert [re.match(r"::(\w+)", line)[1] for line in lines[:12]] == ["error"] * 10 + ["warning", "notice"]
    assert lines[0].startswith("::error file=a.md,")
    assert lines[12].endswith("3 more findings:")
    assert lines[13:] == [f"error {number}.html:4 generic-title: ## [error]x." for number in (9, 10, 11)]


def test_an_incomplete_audit_is_annotated_and_a_fetched_page_has_no_file():
    fetched = result("a.html", "long-title", source="https://example.org/a.html")
    missed, warning = report([fetched, result("b.html", "not-fetched", missed=True)], "github").splitlines()[:2]
    assert missed.startswith("::error title=Page titles::Incomplete")
    assert re.fullmatch(r"::warning title=long-title::.* Page: https://example.org/a.html", warning)


def test_one_edit_gets_one_annotation_and_a_sites_error_page_none():
    pages = [result("a.html", "copied-title", "duplicate-title"), result("404.html", "error-page")]
    assert re.findall(r"title=([\w-]+)", report(pages, "github")) == ["copied-title"]


def test_the_hooks_run_under_pre_commit(tmp_path, monkeypatch):
    """With the command that is installed already, where pre-commit would install it again."""

    def run(*command):
        return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)

    def hook(name, *files):
        return run(sys.executable, "-m", "pre_commit", "run", name, "--files", *files)

    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    project = write(tmp_path / "project", site() | {"bad.html": html("Untitled"), "notes.md": ""})
    shutil.copy(PROJECT / ".pre-commit-hooks.yaml", project)
    assert run(sys.executable, "-m", "pre_commit", "validate-manifest", ".pre-commit-hooks.yaml").returncode == 0
    files, whole = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    hooks = [
        each | {"language": "system", "entry": f"{sys.executable} -m {each['entry']}"}
        for each in (files, whole | {"args": ["."]})
    ]
    (project / ".pre-commit-config.yaml").write_text(yaml.dump({"repos": [{"repo": "local", "hooks": hooks}]}))
    run("git", "init")
    assert hook("aboutness", "0.html", "notes.md").returncode == 0
    for failed in hook("aboutness", "bad.html"), hook("aboutness-site", "notes.md"):
        assert (failed.returncode, "generic-title" in failed.stdout) == (1, True)
