"""Finding one's way in the HTML report, in a real browser."""

import re
from dataclasses import replace

import pypdfium2
import pytest
from browsing import column
from made_results import result, site
from pages import BICYCLE, html, site as pages_of_site, write
from playwright.sync_api import expect

from aboutness.messages import catalogue, languages


def options(page, name):
    return page.locator(f"[name={name}] option").all_text_contents()


def test_reload_back_and_a_shared_link_keep_the_view(show, browser):
    page = show(site(600))
    page.locator("[name=standing]").select_option("passed")
    page.get_by_label("Search").press_sequentially("orchard")
    page.locator("[data-sort=score]").click()
    page.locator("#next").click()
    seen = column(page, ".address")
    expect(page.locator("#count")).to_have_text("Showing 51 to 100 of 420 matching pages")

    other = browser.new_page()
    other.goto(page.url)
    page.reload()
    assert column(page, ".address") == column(other, ".address") == seen
    expect(other.get_by_label("Search")).to_have_value("orchard")
    other.close()

    for _ in ("part", "sort", "search"):
        page.go_back()
    expect(page.get_by_label("Search")).to_have_value("")
    expect(page.locator("[name=standing]")).to_have_value("passed")
    page.go_back()
    expect(page.locator("#count")).to_have_text("Showing 1 to 50 of 600 pages")


def test_a_link_to_what_the_report_lacks_shows_a_filter_that_can_be_cleared(show):
    page = show(site(20))
    names = ("standing", "rule", "section", "band", "decision", "cause", "group", "8.5", "sort", "part", "base")
    page.goto(page.url + "#" + "&".join(f"{name}=constructor" for name in names))
    expect(page.locator("#count")).to_have_text("No page matches.")
    page.locator("#clear").click()
    expect(page.locator("#count")).to_have_text("Showing 20 pages")


def test_counts_follow_the_other_filters(show):
    page = show(
        [
            result("news/a.html", "unrelated-title", score=2.0),
            result("news/b.html", "long-title"),
            result("shop/c.html", "long-title"),
            result("shop/d.html"),
        ]
    )
    page.locator("[name=section]").select_option("shop/")
    assert page.locator("#tiles strong").all_text_contents() == ["0", "0", "0", "2"]
    expect(page.get_by_text("Filters keep 2 of 4 pages")).to_be_visible()
    assert options(page, "rule") == ["All", "Too long (1)"]
    assert options(page, "section") == ["All", "news/ (2)", "shop/ (2)"]
    page.locator("[name=rule]").select_option("long-title")
    assert options(page, "section") == ["All", "news/ (1)", "shop/ (1)"]
    assert page.locator("#causes [data-filter]").all_text_contents() == ["Show 1 page"]


def test_a_cause_leads_the_report_and_shows_its_pages(show):
    untitled = [result(f"{name}.html", "missing-title", title=None, layout=7) for name in "abc"]
    page = show([*site(10), *untitled])
    expect(page.locator("#causes strong").first).to_have_text("3 pages from one template have no title")
    page.locator("#causes [data-filter]").first.click()
    assert column(page, ".title") == ["No title"] * 3
    expect(page.locator("#chips")).to_contain_text("Cause: 3 pages from one template")


def test_a_row_leads_to_its_twins_and_their_group_is_a_visible_filter(show):
    page = show(site(20))
    row = page.locator("#rows tr", has=page.locator(".address", has_text="page-3.html"))
    expect(row.locator(".twins a")).to_have_attribute("href", "https://orchard.example/cherry/page-4.html")
    row.get_by_role("button", name="Show 2 pages").click()
    page.reload()
    assert column(page, ".title") == ["Archive 0 | Orchard"] * 2
    page.get_by_role("button", name="Same title: “Archive 0 | Orchard”").click()
    expect(page.locator("#count")).to_have_text("Showing 20 pages")


@pytest.mark.parametrize("typed", ["l'oeuvre", "L’ŒUVRE", "coeur d’hiver", "cœur d'hiver"])
def test_search_takes_apostrophes_and_ligatures_as_typed(show, typed):
    titles = ["L’œuvre au cœur d’hiver", "L'oeuvre au coeur d'hiver", "Le verger"]
    page = show([result(f"{number}.html", title=title) for number, title in enumerate(titles)])
    page.get_by_label("Search").fill(typed)
    assert column(page, ".title") == titles[:2]


def test_rgaa_counts_keep_undecided_pages_apart(show):
    def page_with(path, present, relevant, *rules, **fields):
        return result(path, *rules, outcomes={"2779a5": present, "c4a8a4": relevant}, **fields)

    pages = [
        page_with("a", "passed", "passed"),
        page_with("b", "passed", "cantTell", "doubtful-title"),
        page_with("c", "failed", "inapplicable", "missing-title", title=None),
    ]
    page = show(pages)
    counts = [text.split()[0] for text in page.locator("#conformity button").all_text_contents()]
    assert counts == ["2", "1", "0", "0", "1", "0", "1", "1"]
    page.get_by_role("button", name="1 Undecided, 8.6").click()
    assert column(page, ".marks p") == ["RGAA 8.5: C"]
    expect(page.locator("#rows").get_by_label("RGAA 8.6")).to_have_value("undecided")


@pytest.mark.parametrize(("named", "output"), [("build/html", "report.html"), ("build/html", "out/report.html")])
def test_a_row_opens_its_file(cli, browser, tmp_path, named, output):
    write(tmp_path / named, pages_of_site() | {"a b#é%20.html": html("Untitled", BICYCLE)})
    cli("analyse", named, "-o", output)
    page = browser.new_page()
    page.goto((tmp_path / output).as_uri())
    with page.expect_popup() as opened:
        page.locator("#rows .address a").first.click()
    expect(opened.value.locator("h1")).to_have_text(BICYCLE)
    page.close()


def test_files_elsewhere_are_linked_once_the_reader_says_where_they_are(cli, show, tmp_path):
    folder = write(tmp_path / "private-client" / "site", pages_of_site() | {"a.html": html("Untitled")})
    cli("analyse", folder, "-o", "report.html")
    assert "private-client" not in (tmp_path / "report.html").read_text(encoding="utf-8")
    page = show()
    for typed, link in (str(folder), (folder / "a.html").as_uri()), ("example.org/v2", "https://example.org/v2/a.html"):
        page.get_by_label("give the site's address").fill(typed)
        expect(page.locator("#rows .address a").first).to_have_attribute("href", link)
    page.get_by_label("give the site's address").fill("javascript:alert(1)//")
    assert page.locator("#rows a").count() == 0


def test_every_printed_sheet_of_the_table_has_its_headings(show):
    sheets = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(show(site(60)).pdf())]
    with_rows = [text for text in sheets if "RGAA 8.6:" in text]
    assert len(with_rows) > 3
    assert all(re.search(r"Verdict\s+Score\s+Title\s+Findings", text) for text in with_rows)
    assert not any("Reject" in text for text in sheets)


def test_a_french_report_has_no_english_left(show):
    english, french = catalogue().patterns, catalogue("fr").patterns
    page = show([replace(one, source=one.source.replace("page", "p")) for one in site(1200)], language="fr")
    page.get_by_role("button", name="Modifier").first.click()
    text = page.evaluate("document.querySelector('#report').textContent + document.querySelector('header').textContent")
    phrases = (
        part.strip() for key in english if english[key] != french[key] for part in re.split("[{}]", english[key])
    )
    assert [phrase for phrase in phrases if " " in phrase and re.search(rf"\b{re.escape(phrase)}\b", text)] == []
    assert page.locator("html").get_attribute("lang") == "fr"
    expect(page.locator("#count")).to_have_js_property("textContent", "Pages 1 à 50 sur 1\u202f200")
    assert re.fullmatch(r"\d+,\d", column(page, ".score")[0])


@pytest.mark.parametrize("language", languages())
def test_the_script_says_each_message_as_icu_does(show, language):
    page, words = show(site(1), language=language), catalogue(language)
    keys = [key for key in words.patterns if key.startswith(("html.", "standing.")) and key != "html.byline"]
    for count in 0, 1, 2, 12_345:
        values = dict.fromkeys(re.findall(r"\{(\w+)", "".join(map(words.patterns.get, keys))), count)
        said = page.evaluate("([keys, values]) => keys.map((key) => say(key, values))", [keys, values])
        assert said == [words.say(key, **values) for key in keys]
