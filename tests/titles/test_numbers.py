"""A number can name a page, and a wrong one is a fault."""

import pytest
from pages import SUBJECTS, audit, audit_site, html, rules

TEXT = "Two days of talks and workshops for beekeepers, with a honey show on the second day."


def page(title, heading, text=TEXT, lang="en"):
    return html(title, body=f"{heading and f'<h1>{heading}</h1>'}<p>{text}", lang=lang)


@pytest.mark.parametrize("name", ["Episode {}", "Release notes 3.5.{}", "Folge {}", "第{}回"])
def test_a_number_names_a_page_of_a_series(name):
    names = [name.format(number) for number in range(1, 6)]
    pages = {
        f"{number}.html": page(f"{one} | Craft Notes", one, text)
        for number, (one, text) in enumerate(zip(names, SUBJECTS.values(), strict=True), 1)
    }
    assert [(result.verdict, rules(result)) for result in audit_site(pages).values()] == [("passed", [])] * 5


@pytest.mark.parametrize(
    ("title", "heading", "numbers"),
    [
        ("Beekeepers' days 2025", "Beekeepers' days 2026", ("2025", "2026")),
        ("Beekeepers' days, May 2025", "Days for beekeepers: June 2026", ("2025", "2026")),
        ("Hivetool 3.8 for beekeepers", "Hivetool 4.2 for beekeepers", ("3.8", "4.2")),
        ("Chapter 4: Honey shows", "Chapter 5: Honey shows", ("4", "5")),
        ("第3回 養蜂大会", "第4回 養蜂大会", ("3", "4")),
    ],
)
def test_a_number_that_the_heading_contradicts_fails(title, heading, numbers):
    [finding] = audit(page(title, heading)).findings
    assert (finding.rule, finding.severity) == ("wrong-number", "error")
    assert finding.message == "the title says {}, but the heading says {}".format(*numbers)


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("Beekeepers' days 2025/26", "Beekeepers' days 2026"),
        ("Hivetool 4 for beekeepers", "Hivetool 4.2 for beekeepers"),
        ("Beekeepers' days ۲۰۲۶", "Beekeepers' days 2026"),
        ("Chapter 05: Honey shows", "Chapter 5: Honey shows"),
        ("10 talks for beekeepers", "Talks for beekeepers in 2026"),
        ("Beekeepers' days 2026", "Beekeepers' days"),
    ],
)
def test_numbers_that_agree_or_count_other_things_do_not(title, heading):
    assert "wrong-number" not in rules(audit(page(title, heading)))


@pytest.mark.parametrize(
    ("path", "text", "is_wrong"),
    [
        ("2026/talks.html", f"The 2026 programme. {TEXT}", True),
        ("2026/talks.html", f"The 2025 programme, as we remember it. {TEXT}", False),
        ("2026/01/05/talks.html", f"Posted in 2026. {TEXT}", False),
    ],
)
def test_an_address_contradicts_a_title_where_the_text_sides_with_it(path, text, is_wrong):
    result = audit(page("Beekeepers' talks 2025", "Talks", text), f"https://example.org/{path}")
    assert ("wrong-number" in rules(result)) == is_wrong


def test_of_two_pages_with_one_year_the_address_shows_the_copy():
    results = audit_site({f"{year}/talks.html": page("Beekeepers' talks 2025", "Talks") for year in (2025, 2026)})
    assert [result.verdict for result in results.values()] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("path", "title", "found"),
    [
        ("notes/hive-5.1.1.html", "Hive 5.1.2 talks", "doubtful-number"),
        ("talks/t142.html", "T143: Beekeepers' talks", "doubtful-number"),
        ("2026/talks.html", "Beekeepers' talks 2025", "doubtful-number"),
        ("hive-5.1/talks.html", "4.2 Beekeepers' talks", None),
        ("hive51/talks.html", "Talks on Hive 5.1", None),
        ("talks/27-april/booking.html", "Talks 1-800-HIVE", None),
        ("notes/hive-5.1.html", "Hive 5.1.2 talks", None),
    ],
)
def test_an_address_that_the_page_does_not_bear_out_is_for_a_person_to_check(path, title, found):
    result = audit(page(title, title), f"https://example.org/{path}")
    assert [rule for rule in rules(result) if rule.endswith("-number")] == [found] * bool(found)


@pytest.mark.parametrize("addition", ["for 4", "in 10", "| 3"])
def test_a_number_that_nothing_contradicts_is_no_doubt_beside_a_confirmed_heading(addition):
    body = "<h1>Plum dumplings</h1><p>Plum dumplings are boiled in salted water and rolled in buttered crumbs."
    assert audit(html(f"Plum dumplings {addition}", body=body)).verdict == "passed"
