"""Findings are grouped by what one edit would mend."""

import random

from made_results import report, result, site as made_site
from pages import BICYCLE, GUITAR, SUBJECTS, audit_site, html, site

from aboutness import Settings, Waiver, find_causes

SUFFIX = " | Craft Notes, the handbook of everyday skills"


def statements(pages, **options):
    return [cause.statement for cause in find_causes(audit_site(pages).values(), **options)]


def test_pages_with_no_title_are_grouped_by_their_template():
    def untitled(folder, sheet, count):
        head = f"<link rel=stylesheet href='../css/{sheet}.css?v={count}'>" * bool(sheet)
        return {f"{folder}/{n}.html": html(None, subject, head=head) for n, subject in enumerate([*SUBJECTS][:count])}

    pages = site() | untitled("a", "blog", 2) | untitled("b", "shop", 4) | untitled("c", None, 3)
    assert statements(pages) == [
        "4 pages from one template have no title",
        "3 pages under c/ have no title",
        "2 pages from one template have no title",
    ]


def test_a_suffix_is_the_cause_only_of_titles_that_fit_without_it():
    long = "Feeding a sourdough starter every day with equal weights of flour and of water"
    pages = site("{}" + SUFFIX) | {"0.html": html(long + SUFFIX)}
    suffix, rest = find_causes(audit_site(pages).values())
    assert suffix.statement == f"4 titles are too long only because they end in “{SUFFIX.strip()}”"
    assert "to 23 characters to clear 4 warnings" in suffix.remedy
    assert (rest.statement, rest.is_shared, [page.path for page in rest.pages]) == (
        "Too long: 1 page",
        False,
        ["0.html"],
    )


def test_archive_pages_need_their_month():
    def archive(subject):
        return html("Archives | Craft Notes", body=f"<h2><a href=/x>{subject}</a></h2><p>{SUBJECTS[subject]}")

    months = {f"archives/2024/0{n}/": archive(subject) for n, subject in enumerate([BICYCLE, GUITAR, GUITAR], 1)}
    [statement] = statements(site() | months)
    assert statement.startswith("3 archive pages need their month")


def test_copies_of_a_page_count_once():
    pages = site("Craft Notes") | {"": html("Craft Notes", body="<h1>Craft Notes</h1><p>Notes on everyday crafts.")}
    pages |= {"print/1.html": pages["1.html"], "v2/2.html": pages["2.html"].replace("first", "to begin with")}
    [cause] = find_causes(audit_site(pages).values())
    assert (cause.size, len(cause.pages)) == (5, 7)
    assert cause.statement.endswith("“Craft Notes” (and 2 copies)")


def test_pages_at_several_addresses_are_one_cause():
    pages = site()
    assert statements(pages | {"?p=1": pages["1.html"], "?p=2": pages["2.html"]}, language="fr") == [
        "2 pages sont publiées sous un même titre à plusieurs adresses (et 2 copies)"
    ]


def test_one_slip_in_a_template_is_one_cause():
    assert statements(site("{} | %sitename%")) == [
        "5 titles have the same fault: the title shows “%sitename%” in place of a value"
    ]


def test_a_waived_finding_has_no_cause():
    results = audit_site(site("{} | %sitename%")).values()
    waived = Settings(waivers=(Waiver(path="[012].html", reason="To be deleted"),)).apply(results)
    assert [cause.size for cause in find_causes(waived)] == [2]


def test_every_page_with_a_finding_has_a_cause_in_any_order():
    results = list(made_site(200))
    causes = find_causes(results)
    random.Random(0).shuffle(results)
    assert sorted(cause.statement for cause in find_causes(results)) == sorted(cause.statement for cause in causes)
    found = {one.source for one in results if one.findings and not one.missed}
    assert {page.source for cause in causes for page in cause.pages} == found


def test_the_causes_lead_the_report_largest_first():
    pages = site("{}" + SUFFIX) | {
        f"{n}.html": html("Untitled", subject) for n, subject in enumerate([GUITAR, BICYCLE], 7)
    }
    results = list(audit_site(pages).values())
    for format in "text", "markdown":
        text = report(results, format)
        assert (
            text.index("5 titles are too long") < text.index("2 pages have the generic") < text.index("generic-title")
        )


def test_all_lists_without_page_numbers_are_one_cause():
    def listing(name, subjects):
        body = "".join(f"<h2><a href=/x>{subject}</a></h2><p>{SUBJECTS[subject]}" for subject in subjects)
        return html(f"{name} | Craft Notes", body=f"<h1>{name}</h1>{body}")

    subjects = [*SUBJECTS]
    lists = {
        f"{name.lower()}/{f'page/{number}/' * (number > 1)}": listing(name, subjects[number : number + 2])
        for name, length in (("News", 3), ("Events", 2))
        for number in range(1, length + 1)
    }
    assert statements(site() | lists) == ["5 pages of 2 lists need their page number"]


def test_titles_that_two_sections_share_are_one_cause():
    twins = [
        result(f"{section}/{name}/", "duplicate-title", title=name)
        for name in ("Pears", "Plums", "Cider")
        for section in ("tags", "categories")
    ]
    [cause] = find_causes(twins)
    assert cause.statement == "6 pages under categories/ and tags/ share their titles, two by two"


def test_of_what_is_left_errors_come_first():
    results = [result(f"{n}.html", "long-title" if n else "wrong-number", title=f"Pears {n}") for n in range(3)]
    assert [(cause.severity, cause.size) for cause in find_causes(results)] == [("error", 1), ("warning", 2)]


def test_a_long_run_counts_the_files_that_need_no_title_and_does_not_list_them():
    text = report([result(f"{n}.html", "redirect-stub") for n in range(30)], "text")
    assert "Not judged: 30 redirect-stub" in text
    assert ".html" not in text
