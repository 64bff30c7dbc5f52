"""Dead links are counted, say where they are written, and stay out of the pages' way."""

import re

from browsing import column
from loopback import Reply, page, redirect, serve
from made_results import report, result
from playwright.sync_api import expect

import aboutness


def crawled(pages=3, dead=60):
    gone = {"title": None, "score": None, "line": None, "is_dead_link": True}
    yield from (result(f"gone/{number}.html", "not-fetched", **gone) for number in range(dead))
    yield from (result(f"trees/{number}.html", "long-title") for number in range(pages))
    yield result("trees/wall.html", "bot-wall", score=None)


def test_a_crawl_says_where_it_found_each_dead_link():
    routes = {"/": page("Orchard", links=["/trees?token=hunter2hunter2", "/old"]), "/loop": redirect("/loop")}
    routes["/trees?token=hunter2hunter2"] = page("Trees", links=["/old", "/felled", "/loop"])
    with serve(routes) as site:
        listing = f"<urlset><url><loc>{site.url}/unlisted</loc></url></urlset>"
        site.routes["/sitemap.xml"] = Reply(listing, headers={"Content-Type": "application/xml"})
        found = list(aboutness.analyse(aboutness.Inputs((site.url,), crawl=True), workers=aboutness.Workers(1)))
    [trees] = (one.source for one in found if one.title == "Trees")
    assert {one.path: one.findings[0].message.partition("; ")[2] for one in found if one.title is None} == {
        "old": f"linked from {site.url}/",
        "felled": f"linked from {trees}",
        "loop": f"linked from {trees}",
        "unlisted": "listed in the site's sitemap",
    }
    french = report(found, "text", language="fr")
    assert f"lien trouvé sur {trees}" in french and "hunter2" not in french


def test_the_text_report_gives_each_a_line_after_the_pages():
    pages, links = report(crawled(), "text").split("60 dead links:\n")
    assert "gone/" not in pages and pages.count("trees/") == 4
    assert len(re.findall(r"(?m)^not judged +site/gone/\d+.html  not-fetched: .*$", links)) == 60
    assert links.endswith("64 pages: 0 failed, 61 not judged, 3 passed\n")


def test_the_html_report_lists_them_on_request(show):
    page = show(crawled())
    assert page.locator("#tiles strong").all_text_contents() == ["0", "0", "61", "3"]
    assert page.locator("#by-section li").all_text_contents() == ["trees/ 0 of 4"]
    expect(page.locator("#count")).to_have_text("Showing 4 pages")
    page.get_by_label("Also list 60 dead links").check()
    page.reload()
    assert [address[:5] for address in column(page, ".address")[3:5]] == ["trees", "gone/"]
    page.get_by_label("Also list 60 dead links").uncheck()
    page.locator("[name=rule]").select_option("not-fetched")
    expect(page.locator("#count")).to_have_text("Showing 1 to 50 of 60 matching pages")
    expect(page.locator("#dead-field")).to_be_hidden()
