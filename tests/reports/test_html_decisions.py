"""From a decision in the HTML report, in a real browser, to a mended site."""

import csv
import re

from browsing import column
from made_results import result, site
from pages import BICYCLE, GUITAR, METEORS, SOCKS, html, site as pages_of_site, write
from playwright.sync_api import expect

from aboutness import load_settings
from aboutness.titles.results import DESCRIPTIVE_TITLE, HAS_TITLE, Verdict


def row(page, address):
    return page.locator("#rows tr", has=page.locator(".address", has_text=address))


def press(row, name):
    row.get_by_role("button", name=name).click()


def downloaded(page, name, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_downloaded_titles_feed_fix_and_downloaded_waivers_load(cli, show, tmp_path):
    faulty = {
        "1.html": html("Untitled", BICYCLE),
        "2.html": html("=1+1; @x, &quot;y&quot; " + "z" * 600, GUITAR),
        "notes/[3]*é.html": html("Untitled", METEORS),
        "notes/3é.html": html("New Page 1", METEORS),
        "4.html": html(None, SOCKS),
    }
    write(tmp_path / "site", pages_of_site() | faulty)
    cli("analyse", tmp_path / "site", "-o", "report.html")
    page = show()
    suggested = row(page, "1.html").locator(".suggestion bdi").text_content()
    press(row(page, "1.html"), "Accept")
    for address, title in ("2.html", '- Tuning a "guitar"; = by ear & <more>'), ("4.html", "Knitting woollen socks"):
        press(row(page, address), re.compile("Edit|Write"))
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(title + "\n")
    press(row(page, "[3]*é.html"), re.compile("Reject|Keep"))
    row(page, "[3]*é.html").get_by_label("Why the title stays").fill('The client\'s "wish" \\')
    page.reload()
    expect(page.locator("#decided")).to_have_text("Decisions: 3 new titles, 1 kept")

    titles = downloaded(page, "Download titles", tmp_path)
    assert titles.read_bytes().startswith(b"\xef\xbb\xbfsource,path,title,new_title\n")
    cells = [cell for cells in csv.reader(titles.open(encoding="utf-8-sig")) for cell in cells]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert cli("fix", "site", "--titles", titles, "--write").status == 0

    after = cli("analyse", "site", "--config", downloaded(page, "Download waivers", tmp_path), "--format", "jsonl")
    found = {one["path"]: one for one in after.rows}
    assert [found[f"{number}.html"]["title"] for number in (1, 2, 4)] == [
        suggested,
        '- Tuning a "guitar"; = by ear & <more>',
        "Knitting woollen socks",
    ]
    kept = found["notes/[3]*é.html"]
    assert (kept["verdict"], kept["accepted"][0]["reason"]) == ("passed", 'The client\'s "wish" \\')
    assert found["notes/3é.html"]["verdict"] == "failed"


def test_a_waiver_covers_its_own_page_alone(show, tmp_path):
    paths = ["blog", "blog/pears", "a.html", "a.html?p=2", "?p=2", "cost$"]
    results = [result(path, "long-title", source=f"https://orchard.example/{path}") for path in paths]
    page = show(results)
    for place in 0, 2, 4, 5:
        press(page.locator("#rows tr").nth(place), "Keep")
    settings = load_settings(downloaded(page, "Download waivers", tmp_path))
    assert [one.path for one in settings.apply(results) if one.findings] == ["blog/pears", "a.html?p=2"]


def test_a_decision_can_be_taken_back_and_filtered_by(show):
    page = show(site(30))
    first, second = row(page, "page-0.html"), row(page, "page-10.html")
    press(first, "Accept")
    press(second, "Reject")
    expect(first.get_by_role("button", name="Accept")).to_have_attribute("aria-pressed", "true")
    press(first, "Accept")
    expect(page.get_by_role("button", name="Download titles")).to_be_disabled()
    page.get_by_role("button", name="Accept 2 suggestions").click()
    page.locator("[name=decision]").select_option("rejected")
    assert column(page, ".address") == ["orchard.example/blossom/page-10.html"]
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget all decisions").click()
    expect(page.locator("#decided")).to_have_text("Decisions: 0 new titles, 0 kept")


def test_the_preview_follows_the_typing_and_cuts_as_a_search_engine_does(show):
    fields = {"suggestion": "Cider", "first_sentence": "We press apples.", "source": "https://orchard.example/a/b.html"}
    page = show([result("a/b.html", "wrong-subject", **fields)])
    press(page, "Edit")
    assert column(page, ".preview p")[:3] == ["orchard.example › a › b.html", "Cider", "We press apples."]
    page.get_by_label("New title").fill("Pressing cider " * 8)
    [headline] = column(page, ".headline")
    assert headline.endswith(" …") and 50 < len(headline) < 75
    expect(page.locator(".preview .note")).to_contain_text("119 characters")


def test_a_suggestion_is_copied(show):
    permissions = ["clipboard-read", "clipboard-write"]
    page = show([result("a.html", "wrong-subject", suggestion="Cider & perry")], permissions=permissions)
    press(page, "Copy")
    expect(page.locator(".decision")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "Cider & perry"


def test_the_readers_rgaa_marks_go_into_the_totals_and_the_download(show, tmp_path):
    doubtful = {HAS_TITLE: Verdict.PASSED, DESCRIPTIVE_TITLE: Verdict.CANT_TELL}
    unseen = dict.fromkeys(doubtful, Verdict.CANT_TELL)
    page = show(
        [
            result("a.html", "doubtful-title", outcomes=doubtful, title="=Pears"),
            result("b.html", "doubtful-title", outcomes=doubtful),
            result("c.html", "not-fetched", outcomes=unseen, title=None),
            result("d.html"),
        ]
    )

    def totals():
        return [int(text.split()[0]) for text in page.locator("#conformity td").all_text_contents()]

    assert totals() == [3, 0, 0, 1, 1, 0, 0, 3]
    page.get_by_role("button", name="3 Undecided, 8.6").click()
    for address, criterion, mark in ("a.html", "8.6", "NC"), ("b.html", "8.6", "C"), ("c.html", "8.5", "NC"):
        row(page, address).get_by_label(f"RGAA {criterion}").select_option(mark)
    expect(row(page, "c.html").get_by_label("RGAA 8.6")).to_be_disabled()
    assert totals()[4:] == [2, 1, 1, 0]
    page.locator("#clear").click()
    page.reload()
    assert totals() == [3, 1, 0, 0, 2, 1, 1, 0]
    assert row(page, "d.html").locator("select").count() == 0

    row(page, "b.html").get_by_label("RGAA 8.6").select_option("undecided")
    with downloaded(page, "Download marks", tmp_path).open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [
            ["address", "title", "rgaa_8.5", "rgaa_8.6", "marked_by_reader"],
            ["a.html", "'=Pears", "C", "NC", "yes"],
            ["b.html", "Pruning pears", "C", "undecided", ""],
            ["c.html", "", "NC", "NA", "yes"],
            ["d.html", "Pruning pears", "C", "C", ""],
        ]
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget all decisions").click()
    page.reload()
    assert totals() == [3, 0, 0, 1, 1, 0, 0, 3]
