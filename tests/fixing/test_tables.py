"""Titles that a person chose, for `fix --titles` and `analyse --titles`."""

import csv
import io

import pytest
from made_results import report
from pages import BICYCLE, GUITAR, SOURDOUGH, html, write

from aboutness import AboutnessError, Document, analyse, plan_fixes

NEW = "Pneus crevés, réparés; et plus | Craft Notes"


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    canonical = '<link rel="canonical" href="https://example.org/notes/vélo/">'
    files = {
        "vélo/index.html": html("=Old", BICYCLE, head=canonical),
        "b.html": html(None),
        "c.html": html(GUITAR, GUITAR),
    }
    write(tmp_path / "site", files)


def planned(tmp_path, table, encoding="utf-8"):
    (tmp_path / "titles.csv").write_bytes(table.encode(encoding))
    return plan_fixes("site", titles="titles.csv")


def new_titles(fixes):
    return {edit.source: edit.new_title for edit in fixes.edits}


def test_the_reports_decisions_are_written_once(cli, tmp_path):
    rows = [
        "site/vélo/index.html,vélo/index.html,'=Old,'+1 tyre;'-2",
        "site/b.html,b.html,,Bread",
        "site/c.html,c.html,No,",
    ]
    (tmp_path / "titles.csv").write_text("\ufeffsource,path,title,new_title\n" + "\n".join(rows), encoding="utf-8")
    assert cli("fix", "site", "--titles", "titles.csv", "--write").status == 0
    assert [page.title for page in analyse("site")] == ["Bread", GUITAR, "+1 tyre;-2"]
    again = cli("fix", "site", "--titles", "titles.csv", "--write")
    assert (again.status, again.stdout, again.stderr) == (0, "", "0 titles mended\n")


@pytest.mark.parametrize(("audited", "shown"), [("Older", "“Older”"), ("", "none")])
def test_a_page_whose_title_changed_since_the_audit_is_refused(tmp_path, audited, shown):
    fixes = planned(tmp_path, f"source,path,title,new_title\nsite/c.html,c.html,{audited},Guitars\n")
    assert fixes.edits == ()
    assert fixes.refusals == (("site/c.html", f"its title changed since the audit, from {shown} to “{GUITAR}”"),)


def test_accents_stored_apart_are_no_change_of_title(tmp_path):
    write(tmp_path / "site", {"b.html": html("Caf\xe9")})
    assert new_titles(planned(tmp_path, "url,title,new_title\nb.html,Cafe\u0301,Bread\n")) == {"site/b.html": "Bread"}


def test_the_audits_own_table_is_read_with_its_suggestions_edited(tmp_path):
    rows = list(csv.DictReader(io.StringIO(report(analyse("site"), "csv")[1:])))
    rows[2]["suggestion"], table = NEW, io.StringIO()
    writer = csv.DictWriter(table, rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    assert new_titles(planned(tmp_path, table.getvalue())) == {"site/b.html": SOURDOUGH, "site/vélo/index.html": NEW}


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ('vélo/,"{}"', "utf-8"),
        ('URL;Title\r\n/vélo;"{}"\r\n;\r\n', "cp1252"),
        ("New titles\n\nAddress\tTitle 1\tClicks\nhttps://example.org/v%C3%A9lo/\t{}\t12\n", "utf-16"),
        ('sep=;\nSeite;Titel\nsite\\vélo\\index.html;"{}"\n', "utf-8-sig"),
        ('"{}",https://www.example.org/notes/vélo/index.html\n', "utf-8"),
        ('Page,Current title,New Title\n./site/vélo/index.html,=Old," {} "\nb.html,,\n', "utf-8"),
        ('source,path,title,new_title\n/elsewhere/vélo/index.html,vélo/index.html,=Old,"{}"', "utf-8"),
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, table, encoding):
    assert new_titles(planned(tmp_path, table.format(NEW), encoding)) == {"site/vélo/index.html": NEW}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("b.html\nc.html\n", "no table of titles"),
        ("b.html,Old,New\n", "no table of titles"),
        ("url,title,better title\nb.html,Old,New\n", "no table of titles"),
        ("url,title\nb.html,Bread, daily\n", "line 2: more cells than columns"),
        ("b.html,Bread\nc.html,Guitars, by ear\n", "line 2: more cells than columns"),
        ("url,title\n,Bread\n", "line 2: the title has no address"),
        ("b.html,#NAME?\n", "line 1: #NAME\\? is a spreadsheet's error"),
        ("b.html,Bread\x1b\n", "U\\+001B"),
        (f"b.html,{'a' * 401}\n", "not 401"),
        ("b.html,Bread\nb.html,Dough\n", "line 2: site/b.html already has another title, from titles.csv, line 1"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(tmp_path, table, message):
    with pytest.raises(AboutnessError, match=message):
        planned(tmp_path, table)


@pytest.mark.parametrize("prefix", ["", "manual/", "projects/notes/fr/"])
def test_a_crawls_table_finds_the_files_of_a_site_that_is_published_under_a_path(tmp_path, prefix):
    write(tmp_path / "site", {"index.html": html("Home"), "tools/index.html": html("Home")})
    rows = [f"https://example.net/{prefix}{path}" for path in ("tools/,Home,Tools", "b,,Bread", "gone.html,Old,New")]
    fixes = planned(tmp_path, "\n".join(["source,title,new_title", *rows]))
    assert new_titles(fixes) == {"site/b.html": "Bread", "site/tools/index.html": "Tools"}
    assert [page for page, _ in fixes.refusals] == [f"https://example.net/{prefix}gone.html"]
    assert "Tools" in [page.title for page in analyse("site", titles="titles.csv")]


def test_a_file_is_not_taken_for_a_page_under_another_path_without_its_old_title(tmp_path):
    assert planned(tmp_path, "https://example.net/en/c.html,Guitars").edits == ()
    assert planned(tmp_path, "url,title,new_title\nhttps://example.net/en/c.html,Old,Guitars").edits == ()


def test_a_row_is_for_one_page(tmp_path):
    write(tmp_path / "other", {"b.html": html(None)})
    (tmp_path / "titles.csv").write_text("source,path,title,new_title\nother/b.html,b.html,,Bread\n")
    assert new_titles(plan_fixes(["site", "other"], titles="titles.csv")) == {"other/b.html": "Bread"}
    [refusal] = plan_fixes("site", titles="titles.csv").refusals
    assert refusal == ("other/b.html", "the input has no such page (titles.csv, line 2)")
    with pytest.raises(AboutnessError, match=r"could be site/b\.html or other/b\.html"):
        plan_fixes(["site", "other"], titles={"b.html": "Bread"})


def test_analyse_tries_a_table_as_drafts_and_changes_no_file(cli, tmp_path):
    (tmp_path / "titles.csv").write_text(f"b.html,{SOURDOUGH}\nc.html,Untitled\ngone.html,Gone\n")
    run = cli("analyse", "site", "--titles", "titles.csv", "--format", "jsonl")
    assert [(row["title"], row["verdict"]) for row in run.rows[:2]] == [(SOURDOUGH, "passed"), ("Untitled", "failed")]
    assert "Not tried: 1 title for no page of the input; the first is gone.html (titles.csv, line 3)" in run.stderr
    assert (tmp_path / "site/b.html").read_text() == html(None)
    assert "needs this file" in cli("analyse", "site", "--titles", "titles.csv", "-o", "titles.csv").stderr


def test_drafts_find_fetched_pages_by_address():
    urls = ["https://example.org/a/", "https://example.net/a/", "https://example.org/b.html"]
    documents = [Document(url, url=url, html=html("Old")) for url in urls]
    results = analyse(documents, titles={"http://www.example.org/a/index.html": "One", "/b.html": "Two"})
    assert [page.title for page in results] == ["One", "Old", "Two"]
    with pytest.raises(AboutnessError, match="none of the titles is for a page"):
        list(analyse(documents, titles={"c.html": "Three"}))
