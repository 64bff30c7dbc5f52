"""`aboutness fix` on pages that are their own sources."""

import gzip
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from pages import BICYCLE, GUITAR, SOURDOUGH, html, site, write

from aboutness import AboutnessError, Document, Settings, Waiver, analyse, plan_fixes, read_page

EXAMPLE = Path(__file__).parents[2] / "examples" / "site"
BODY = "<body><p>Feed it daily.</p></body>"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def mended(folder, data, title):
    (page := folder / "a.html").write_bytes(data)
    assert plan_fixes(page, titles={"a.html": title}).write().refusals == ()
    return page.read_bytes()


def test_the_diff_changes_nothing_and_applies_as_what_write_does(cli, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "written/my site")
    patched = shutil.copytree(tmp_path / "written", tmp_path / "patched")
    shown = cli("fix", "my site", cwd=patched)
    assert (shown.status, contents(patched / "my site")) == (0, contents(EXAMPLE))
    assert shown.stderr.endswith("titles to mend. --write changes the files\n")
    subprocess.run(["git", "apply"], input=shown.stdout.encode(), cwd=patched, check=True)

    assert cli("fix", "my site", "--write", cwd=tmp_path / "written").stdout == shown.stdout
    assert contents(tmp_path / "written") == contents(patched) != contents(EXAMPLE)
    assert [page.source for page in analyse(patched) if page.verdict == "failed"] == []
    assert plan_fixes(patched).edits == ()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("codec", "mark", "declared", "spelt"),
    [
        ("utf-8", "", "utf-8", "Café &amp; 日本"),
        ("utf-8", "\ufeff", "", "Café &amp; 日本"),
        ("utf-16-le", "\ufeff", "", "Café &amp; 日本"),
        ("utf-16-be", "\ufeff", "", "Café &amp; 日本"),
        ("cp1252", "", "iso-8859-1", "Café &amp; &#26085;&#26412;"),
        ("shift_jis", "", "shift_jis", "Caf&#233; &amp; 日本"),
        ("cp874", "", "windows-874", "Caf&#233; &amp; &#26085;&#26412;"),
        ("ascii", "", "", "Caf&#233; &amp; &#26085;&#26412;"),
    ],
)
def test_only_the_titles_bytes_change(tmp_path, codec, mark, declared, spelt, line_end):
    def page(title):
        meta = f"<meta charset={declared}>" * bool(declared)
        decoys = "<!-- é表ก😀 <title>a</title> --><script>'<title>b</title>'</script>"
        text = f"{mark}<!doctype html>\n{meta}\n{decoys}<TITLE id='>'>\n  {title}\n</TITLE >\n{BODY}<svg><title>Old"
        return text.replace("\n", line_end).encode(codec, "ignore")

    assert mended(tmp_path, page("Old"), "Café & 日本") == page(spelt)


def test_bytes_that_are_not_valid_stay(tmp_path):
    page = b"<meta charset=utf-8><!-- \xff\xc3 --><title>%b</title><p>\x81"
    assert mended(tmp_path, page % b"Old", "New") == page % b"New"


@pytest.mark.parametrize(
    "page",
    [
        '<!doctype html>\r\n<head>\r\n\t<meta charset="utf-8">[\r\n\t<title>Bread</title>]\r\n\t<link>\r\n</head>',
        "<html><head>[<title>Bread</title>]</head>",
        "<html lang=en>[\n<title>Bread</title>]\n",
        "<!-- Hello --><!DOCTYPE html>[<title>Bread</title>]",
        "<html><head><title>[Bread]</title><title>Second</title>",
        "<html><head>[<title>Bread</title>]<template><title>Unseen</title></template>",
    ],
)
def test_a_missing_title_is_put_in_the_head(tmp_path, page):
    before, _, rest = page.partition("[")
    added, _, after = rest.partition("]")
    assert mended(tmp_path, f"{before}{after}{BODY}".encode(), "Bread") == f"{before}{added}{after}{BODY}".encode()


@given(st.lists(st.sampled_from(["</title>", "<b>", "&lt;", "&", "<!--", "é", "\xa0", "a", " a", "😀"]), min_size=1))
def test_a_title_stays_text(tmp_path_factory, pieces):
    title = "a" + "".join(pieces[:20]) + "z"
    page = read_page(Document("a.html", html=mended(tmp_path_factory.mktemp("site"), html("Old").encode(), title)))
    assert (page.title, page.title_count) == (title, 1)


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (f"<html><title>Bread{BODY}", "never closed"),
        (html("<?php echo $title ?>"), "template's code"),
        (html("{{ title }}", body="{{ content }}"), "template's code"),
        (html(None, head='<!--#include virtual="head.html" -->'), "template's code"),
        ("<p>A piece of a page</p>", "fragment"),
    ],
)
def test_a_page_that_cannot_take_a_title_is_left_with_the_reason(tmp_path, page, reason):
    write(tmp_path, {"a.html": page})
    fixes = plan_fixes(tmp_path, titles={"a.html": SOURDOUGH}).write()
    assert (fixes.exit_status, (tmp_path / "a.html").read_text()) == (1, page)
    assert reason in fixes.refusals[0].reason


def test_a_compressed_page_is_not_written_into(tmp_path):
    (tmp_path / "a.html.gz").write_bytes(data := gzip.compress(html(None).encode()))
    assert plan_fixes(tmp_path / "a.html.gz", titles={"a.html.gz": SOURDOUGH}).write().exit_status == 1
    assert (tmp_path / "a.html.gz").read_bytes() == data


def test_a_file_that_changed_since_the_audit_is_refused_and_the_others_are_written(tmp_path):
    write(tmp_path, site() | {"0.html": html("Untitled"), "1.html": html(None, BICYCLE), "2.html": html(None, GUITAR)})
    fixes = plan_fixes(tmp_path)
    write(tmp_path, {"0.html": (edited := html("Untitled") + "<p>More")})
    (tmp_path / "2.html").unlink()
    done = fixes.write()
    assert [edit.file.name for edit in done.edits] == ["1.html"]
    assert [reason.endswith(".html changed since the audit") for _, reason in done.refusals] == [True, True]
    assert (tmp_path / "0.html").read_text() == edited
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0.html", "1.html", "3.html", "4.html"]


def test_links_modes_and_owners_stay_and_a_read_only_file_is_refused(tmp_path):
    write(tmp_path, {"real/a.html": html("Old"), "site/b.html": html("Old")})
    (tmp_path / "site/a.html").symlink_to("../real/a.html")
    (tmp_path / "site/b.html").chmod(0o444)
    (real := tmp_path / "real/a.html").chmod(0o751)
    if os.geteuid() == 0:
        os.chown(real, 1234, 1234)
    before = real.stat()
    [refusal] = plan_fixes(tmp_path / "site", titles={"a.html": "New", "b.html": "Newer"}).write().refusals
    assert refusal.reason.endswith("b.html is read-only")
    assert (tmp_path / "site/a.html").is_symlink()
    assert (real.read_text(), real.stat().st_mode, real.stat().st_uid) == (html("New"), before.st_mode, before.st_uid)


def test_one_file_cannot_take_two_titles(tmp_path):
    write(tmp_path, {"a.html": html("Old")})
    (tmp_path / "b.html").symlink_to("a.html")
    fixes = plan_fixes(tmp_path, titles={"a.html": "One", "b.html": "Two"})
    assert (fixes.edits, len(fixes.refusals)) == ((), 2)


def test_a_write_that_fails_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write(tmp_path, {"a.html": html("Old")})
    monkeypatch.setattr(os, "fsync", full)
    [refusal] = plan_fixes(tmp_path, titles={"a.html": "New"}).write().refusals
    assert "could not be written" in refusal.reason
    assert contents(tmp_path) == {Path("a.html"): html("Old").encode()}


def test_a_waived_title_stays_and_one_in_the_baseline_is_mended(cli, tmp_path):
    write(tmp_path / "site", site() | {"0.html": html("Untitled"), "1.html": html(None, BICYCLE)})
    cli("analyse", "site", "--write-baseline", "known.json")
    settings = Settings(baseline=tmp_path / "known.json", waivers=(Waiver(path="0.html", reason="On purpose"),))
    assert [edit.file.name for edit in plan_fixes(tmp_path / "site", settings).edits] == ["1.html"]


def test_a_failing_title_with_no_suggestion_gives_status_1(cli, tmp_path):
    write(tmp_path, {"a.html": html("Untitled", body="<img src=a.png>")})
    run = cli("fix", "a.html")
    assert (run.status, "no better title was found" in run.stderr) == (1, True)


def test_a_page_that_cannot_be_read_makes_the_fix_incomplete(cli, tmp_path):
    write(tmp_path, site() | {"empty.html": ""})
    run = cli("fix", ".")
    assert (run.status, run.stderr) == (2, "Not read empty.html: it is empty\n0 titles to mend\n")


def test_a_diff_cannot_act_on_a_terminal(tmp_path):
    write(tmp_path, {"a.html": html("\x1b[2JOld")})
    assert "\\x1b[2JOld" in plan_fixes(tmp_path, titles={"a.html": "New"}).diff()


@pytest.mark.parametrize("name", ["http://127.0.0.1:1/", "-", "urls.txt"])
def test_only_files_are_mended(tmp_path, monkeypatch, name):
    monkeypatch.chdir(write(tmp_path, {"urls.txt": "http://127.0.0.1:1/\n"}))
    with pytest.raises(AboutnessError, match="only in HTML files"):
        plan_fixes(name)
