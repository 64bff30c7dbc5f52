"""The HTML report, in a real browser."""

from dataclasses import replace
from pathlib import Path

import pytest
from browsing import column, require
from made_results import report, result, site
from playwright.sync_api import expect

from aboutness.titles.results import Accepted, Mark, Support, Verdict

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"


def tab_to(page, selector):
    for _ in range(500):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the Tab key does not reach {selector}")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 320)])
def test_axe_finds_no_violation(show, scheme, width):
    require(AXE.exists(), "run: npm install --prefix tests/reports")
    odd = result("x" * 200, "long-title", title="ש" * 90, language="not a language", score=0.0)
    waived = replace(odd, findings=(), accepted=(Accepted(odd.findings[0], "Agreed with the client"),))
    undecided = result("unseen.html", "bot-wall", outcomes=dict.fromkeys(odd.outcomes, Verdict.CANT_TELL))
    page = show([*site(20), odd, waived, undecided], color_scheme=scheme, viewport={"width": width, "height": 800})
    page.evaluate(AXE.read_text(encoding="utf-8"))
    audit = "axe.run({rules: {'target-size': {enabled: true}}}).then((found) => found.violations)"
    assert page.evaluate(audit) == []
    page.get_by_role("button", name="Edit").first.click()
    page.get_by_role("button", name="Reject").last.click()
    assert page.evaluate(audit) == []
    page.get_by_role("button", name="2 Failed The title").click()
    page.locator("#by-rule button").last.click()
    page.locator("#causes [data-filter]").first.click()
    assert page.evaluate(audit) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_overview_counts_verdicts_scores_rules_and_sections(show):
    results = [
        result("news/a.html", "unrelated-title", score=2.0),
        result("news/b.html", "long-title", score=100.0),
        result("shop/c.html", "long-title", score=90.0),
        result("d.html", "not-fetched", score=None),
    ]
    page = show(results)
    assert page.locator("#tiles strong").all_text_contents() == ["1", "0", "1", "2"]
    assert page.locator("#scores .size").all_text_contents() == ["1", *[""] * 8, "2"]
    assert page.locator("#by-rule li").all_text_contents() == ["Unrelated title 1", "Too long 2", "Not fetched 1"]
    expect(page.locator("#by-section li").first).to_have_text("news/ 1 of 2")


def test_a_row_marks_the_words_of_its_title_by_code_point(show):
    marks = (Mark(2, 7, Support.UNSUPPORTED), Mark(12, 17, Support.SUPPORTED), Mark(17, 27, Support.TEMPLATE))
    page = show(
        [result("a.html", "wrong-subject", title="🍐 Pears and cider | Orchard", marks=marks, suggestion="Cider")]
    )
    assert column(page, ".title") == ["🍐 Pears and cider | Orchard"]
    assert [column(page, f".{support}") for _, _, support in marks] == [["Pears"], ["cider"], [" | Orchard"]]
    assert column(page, ".key-terms") == ["pruning, pears"]
    assert column(page, ".suggestion bdi") == ["Cider"]


def test_page_text_stays_text(show):
    text = "</script><!--<script><img src=x onerror=alert(1)>&amp;\"'$data"
    fields = {"title": text, "message": text, "suggestion": text, "key_terms": (text,), "language": text}
    others = {
        "marks": (Mark(0, len(text), Support.TEMPLATE),),
        "profile": text,
        "heading": text,
        "first_sentence": text,
        "description": text,
        "duplicate_group": 0,
        "source": "javascript:alert(1)",
    }
    page = show([result("a.html", "garbled-title", **fields, **others)])
    for selector in ".title", ".finding bdi", ".suggestion bdi", ".key-terms", ".heading", ".first-sentence":
        assert column(page, selector) == [text]
    page.get_by_role("button", name="Preview").click()
    assert column(page, ".snippet") == [text]
    assert text in page.title()
    assert page.locator("img, main a").count() == 0


def test_everything_works_by_keyboard(show):
    page = show(site(120))
    count, press = page.locator("#count"), page.keyboard.press
    tab_to(page, "#tiles button")
    press("Enter")
    expect(count).to_have_text("Showing 12 matching pages")
    expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
    tab_to(page, "[name=search]")
    page.keyboard.type("PAGE-110 orchard")
    press("Enter")
    assert column(page, ".address") == ["orchard.example/grafting/page-110.html"]
    tab_to(page, "#clear")
    press("Space")
    tab_to(page, "[data-sort=score]")
    press("Enter")
    press("Enter")
    scores = [*map(float, column(page, ".score"))]
    assert scores == sorted(scores, reverse=True) and scores[0] > 95
    tab_to(page, "#next")
    press("Enter")
    expect(count).to_have_text("Showing 51 to 100 of 120 pages")
    tab_to(page, "#more-groups")
    press("Enter")
    press("Enter")
    expect(page.locator("#pages")).to_be_focused()
    first, second = column(page, ".title")
    assert first == second and first.startswith("Archive")


def test_filters_combine_and_search_ignores_accents(show):
    page = show([*site(40), result("été.html", "long-title", title="Récolte d'été")])
    page.locator("[name=rule]").select_option("duplicate-title")
    assert len(column(page, ".title")) == 8
    page.get_by_label("Search").fill("recolte ete")
    expect(page.locator("#count")).to_have_text("No page matches.")
    page.locator("[name=rule]").select_option("")
    assert column(page, ".title") == ["Récolte d'été"]


def test_fifty_thousand_pages_keep_the_document_small(show):
    page = show(site(50_000))
    assert page.locator("*").count() < 5000
    page.get_by_label("Search").fill("page-49999.")
    assert column(page, ".address") == ["orchard.example/pear/page-49999.html"]


def test_print_has_every_row_and_no_controls(show):
    page = show(site(120))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#filters")).to_be_hidden()
    assert (len(column(page, ".title")), page.locator("#groups > li").count()) == (120, 12)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert len(column(page, ".title")) == 50


def test_without_scripts_the_counts_are_still_there(show):
    page = show(site(20), java_script_enabled=False)
    assert page.locator("h1").inner_text() == "Page title audit: Orchard"
    assert "20 pages: 2 failed" in page.locator("main").inner_text()


def test_the_auditors_own_folders_stay_out_of_the_report():
    assert "private-client" not in report([result(source=f"/home/private-client/site/{name}") for name in "ab"], "html")
