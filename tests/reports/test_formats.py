import csv
import gzip
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given, strategies as st
from made_results import report, result, site

from aboutness import AboutnessError
from aboutness.titles.reports import FORMATS, formats_of, write_report
from aboutness.titles.reports.sections import outline_of
from aboutness.titles.results import Mark, Origin, Support, Verdict
from aboutness.titles.rules import RULES

ACTIVE = ["\x1b[2J", "\x9b", "\r", "\n", "\t", "\u202e", "=", "+", "-", "@", ";", '"', " ", "</script>", "<!--"]
PAGE_TEXT = st.lists(st.sampled_from(ACTIVE) | st.text(min_size=1, max_size=4), min_size=1, max_size=6).map("".join)


def saying(text):
    """A result with the text in every field that a page can fill."""
    facts = {"heading": text, "first_sentence": text, "canonical": text, "origin": Origin("a.md", 1)}
    fields = {"title": text, "message": text, "suggestion": text, "key_terms": (text,), "columns": {text: text}}
    return result(text, "unrelated-title", source=text, **fields, **facts)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def on_terminal(results):
    write_report(results, stream := Terminal())
    return stream.getvalue()


@pytest.fixture
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")


def test_text_lists_the_worst_pages_first_and_counts_the_skips():
    results = [
        result("good.html"),
        result("long.html", "long-title"),
        result("nav.html", "fragment", title=None, score=None, line=None),
        result("doubt.html", "doubtful-title", score=30.0),
        result("bad.html", "wrong-subject", score=9.96),
        result("worst.html", "unrelated-title", score=1.0, message="it says 'pears'", suggestion="Grafting apples"),
    ]
    text = report(results, "text")
    assert re.findall(r"site/(\w+)", text) == ["worst", "bad", "doubt", "nav", "long", "good"]
    assert text[text.index("failed ") :].startswith(
        "failed      site/worst.html:4  score 1.0\n"
        "  title     Pruning pears\n"
        "  error     unrelated-title: it says 'pears'\n"
        "  to do     Write a title from this page's own subject.\n"
        "  try       Grafting apples\n"
        "\n"
        "failed      site/bad.html:4  score 9.9\n"
    )
    assert text.endswith("Not judged: 1 fragment\n6 pages: 2 failed, 1 to review, 1 not judged, 2 passed\n")


def test_a_terminal_gets_colour_and_every_failure_but_few_warnings(colour):
    text = on_terminal(site(300))
    assert "\x1b[1;31mfailed" in text
    assert (text.count("unrelated-title:"), text.count("duplicate-title:")) == (30, 20)
    left_out = re.findall(r"(\d+) (?:more pages with|pages have) only warnings", text)
    assert sum(map(int, left_out)) == 40


def test_a_file_gets_every_finding_and_no_colour():
    text = report(site(300), "text")
    assert "\x1b" not in text
    assert text.count("duplicate-title:") == 60
    assert "page-5.html" not in text


def too_long(name, *rules, subject="Pruning pears", prefix="", suffix=" | The Fennel Lane Orchard and Cider Press" * 2):
    title = prefix + subject + suffix
    spans = (0, len(prefix)), (len(title) - len(suffix), len(title))
    marks = tuple(Mark(start, end, Support.TEMPLATE) for start, end in spans if start < end)
    return result(f"{name}.html", *rules, "long-title", title=title, marks=marks)


def test_a_cause_of_many_warnings_is_said_once_and_leaves_the_failures_in_view(colour):
    own = [
        too_long("bad", "wrong-subject"),
        too_long("also", "repeated-keywords"),
        too_long("own", subject="Pears " * 20),
    ]
    results = [*(too_long(number, subject=f"Pears {number}") for number in range(50)), *own]
    terminal, file = on_terminal(results), report(results, "text")
    for text in terminal, file:
        assert text.count("  to do ") == 3
        assert text.index("52 titles are too long") < text.index("wrong-subject:") < text.index("50 pages have only")
    assert set(re.findall(r"site/(\w+)", terminal)) == {"bad", "also", "own"}
    assert len(re.findall(r"(?m)^passed +site/\d+.html:4  score 90.0  long-title: .*$", file)) == 50


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        ({}, "Shorten that ending"),
        ({"prefix": "The Fennel Lane Orchard: " * 3, "suffix": ""}, "Shorten that beginning"),
        ({"prefix": "Orchard: ", "subject": "Pears " * 20, "suffix": ""}, "Put the subject first"),
        ({"subject": "Pears " * 20}, "Drop the words"),
        ({"subject": "Pears " * 20, "suffix": ""}, "Drop the words"),
    ],
)
def test_the_advice_on_a_long_title_fits_the_page(parts, advice):
    for format in "text", "csv", "markdown", "html":
        text = report([too_long("a", **parts)], format)
        assert advice in text
        assert ("subject first" in text) == ("subject first" in advice)


@pytest.mark.parametrize(
    ("rule", "score", "is_shown"),
    [
        ("generic-title", 98.5, False),
        ("misspelt-title", 61.5, False),
        ("doubtful-spelling", 98.5, False),
        ("doubtful-spelling", 61.5, True),
        ("generic-title", 11.5, True),
        ("wrong-subject", 61.5, True),  # Under a threshold of the user's own.
        ("long-title", 98.5, True),
    ],
)
def test_people_see_no_score_that_a_rule_overruled_and_programs_do(rule, score, is_shown):
    results = [result("a.html", rule, score=score)]
    shown = [format for format in ("text", "html", "jsonl", "csv") if str(score) in report(results, format)]
    assert shown == ["text", "html"] * is_shown + ["jsonl", "csv"]


def test_no_color_is_obeyed_and_long_lines_wrap(colour, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text = on_terminal([result("a.html", "long-title", message="word " * 60)])
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= 80


@given(PAGE_TEXT)
def test_page_text_cannot_act_on_a_terminal(text):
    assert len(report([saying(text)], "text").splitlines()) == 13
    for format in "text", "jsonl", "csv", "markdown", "sarif", "earl":
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", report([saying(text)], format))


@given(PAGE_TEXT)
def test_jsonl_has_the_fixed_fields_first_and_keeps_text_exactly(text):
    record = json.loads(report([saying(text)], "jsonl"))
    assert " ".join(list(record)[:8]) == "source title score verdict outcomes findings suggestion language"
    assert record["title"] == text
    assert record["findings"] == [{"rule": "unrelated-title", "severity": "error", "message": text}]


@pytest.mark.parametrize("format", ["jsonl", "csv", "earl"])
def test_a_page_is_written_before_the_next_is_asked_for(format):
    stream, seen = io.StringIO(), []

    def results():
        yield result("first.html")
        seen.append(stream.getvalue())

    write_report(results(), stream, format)
    assert "first.html" in seen[0]


def test_csv_has_a_byte_order_mark_and_a_row_for_each_page():
    text = report([result("é.html", "long-title", "duplicate-title", title='Poires, "Williams"'), *site(10)], "csv")
    assert text.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert len(rows) == 11
    assert (rows[0]["title"], rows[0]["score"]) == ('Poires, "Williams"', "90.0")
    assert rows[0]["rules"] == "long-title duplicate-title"
    assert (rows[3]["verdict"], rows[3]["score"]) == ("cantTell", "")


@given(PAGE_TEXT, st.sampled_from(",;"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(text, separator):
    rows = list(csv.reader(io.StringIO(report([saying(text)], "csv")), delimiter=separator))
    cells = (cell for row in rows for cell in row if not re.fullmatch(r"[-+]\d[\d., ]*%?", cell))
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_a_title_that_swallowed_its_page_fits_a_cell_and_a_screen():
    swallowed = [result("a.html", "garbled-title", title="x" * 100_000)]
    assert len(next(csv.DictReader(io.StringIO(report(swallowed, "csv"))))["title"]) == 32_767
    assert len(report(swallowed, "text")) < 1000


def sarif_run(results):
    log = json.loads(report(results, "sarif"))
    assert (log["version"], log["$schema"]) == ("2.1.0", "https://json.schemastore.org/sarif-2.1.0.json")
    (run,) = log["runs"]
    return run


def place(alert):
    (location,) = alert["locations"]
    return location["physicalLocation"]["artifactLocation"]["uri"], location["physicalLocation"]["region"]["startLine"]


def test_sarif_has_all_that_github_requires():
    run = sarif_run([*site(10), result("nav.html", "fragment")])
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert rules.keys() == RULES.keys()
    for rule in rules.values():
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help"))
    assert [alert["level"] for alert in run["results"]] == ["error", "warning", "warning", "note", "note"]
    for alert in run["results"]:
        assert alert["ruleId"] in rules and alert["message"]["text"]
        region = alert["locations"][0]["physicalLocation"]["region"]
        assert region.keys() == {"startLine", "startColumn", "endLine", "endColumn"}
    assert len({alert["partialFingerprints"]["primaryLocationLineHash"] for alert in run["results"]}) == 5


def test_sarif_names_files_from_the_root_of_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "web/site").mkdir(parents=True)
    (tmp_path / "web/site/a b#é.html").touch()
    monkeypatch.chdir(tmp_path / "web")
    relative = result("a b#é.html", "missing-title", line=None)
    absolute = replace(relative, source=str(tmp_path / "web/site/a b#é.html"), line=7)
    first, second = sarif_run([relative, absolute])["results"]
    assert (place(first), place(second)) == (("web/site/a%20b%23%C3%A9.html", 1), ("web/site/a%20b%23%C3%A9.html", 7))
    assert first["partialFingerprints"] == second["partialFingerprints"]


def test_sarif_gives_a_crawled_page_a_relative_location_and_its_address_in_the_message():
    (alert,) = sarif_run([result("docs/", "long-title", source="https://orchard.example:8443/docs/")])["results"]
    assert place(alert) == ("orchard.example/docs/index.html", 4)
    assert "https://orchard.example:8443/docs/" in alert["message"]["text"]


@given(PAGE_TEXT, st.sampled_from(["", "https://orchard.example/", "../", "javascript:"]))
def test_a_sarif_location_is_always_a_relative_path(text, start):
    (alert,) = sarif_run([saying(start + text)])["results"]
    uri = urlsplit(place(alert)[0])
    assert uri.path and not uri.path.startswith("/")
    assert not (uri.scheme or uri.netloc or uri.query or uri.fragment)
    assert ".." not in unquote(uri.path).split("/")


def test_page_text_makes_no_link_or_placeholder_in_sarif():
    (alert,) = sarif_run([result("a.html", "garbled-title", message="it says [here](a.html) {0} <b>")])["results"]
    assert alert["message"]["text"] == r"it says \[here\](a.html) {{0}} \<b>."


def test_sarif_keeps_the_gravest_findings_within_githubs_limits():
    results = [*(result(f"{number}.html", "long-title") for number in range(25_000)), result("z.html", "missing-title")]
    text = report(results, "sarif")
    (run,) = json.loads(text)["runs"]
    assert (len(run["results"]), run["results"][0]["ruleId"]) == (25_000, "missing-title")
    assert "Only the gravest 25,000" in run["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]
    assert len(gzip.compress(text.encode(), 1)) < 10_000_000


def test_earl_asserts_each_act_rule_for_each_page(tmp_path):
    (tmp_path / "a b.html").touch()
    outcomes = {"2779a5": Verdict.FAILED, "c4a8a4": Verdict.INAPPLICABLE}
    pages = [result(source="https://orchard.example/a", outcomes=outcomes), result(source=str(tmp_path / "a b.html"))]
    document = json.loads(report(pages, "earl"))
    assertor, fetched, file = document["@graph"]
    assert document["@context"] == "https://www.w3.org/WAI/content-assets/wcag-act-rules/earl-context.json"
    assert (assertor["@type"], fetched["@type"]) == ("Assertor", "TestSubject")
    assert (fetched["source"], file["source"]) == ("https://orchard.example/a", (tmp_path / "a b.html").as_uri())
    found = [
        (each["test"]["title"], *each["test"]["isPartOf"], each["result"]["outcome"]) for each in fetched["assertions"]
    ]
    assert found == [
        ("2779a5", "WCAG2:page-titled", "earl:failed"),
        ("c4a8a4", "WCAG2:page-titled", "earl:inapplicable"),
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_name_that_is_not_unicode_is_reported_in_every_format(format):
    assert "caf" in report([result("caf\udce9.html", "missing-title")], format)


@pytest.mark.parametrize(
    ("name", "format"),
    [("A.HTML", "html"), ("a.sarif.json", "sarif"), ("a.jsonld", "earl"), ("a.b.csv", "csv"), ("report", "text")],
)
def test_a_suffix_names_the_format(name, format):
    assert formats_of([Path(name)], None) == {Path(name): format}


@pytest.mark.parametrize("name", ["a.json", "a.xlsx"])
def test_a_doubtful_suffix_is_refused(name):
    with pytest.raises(AboutnessError, match="--format"):
        formats_of([Path(name)], None)


def test_of_several_outputs_only_those_with_no_telling_suffix_take_the_format_asked_for():
    paths = [Path("-"), Path("a.csv"), Path("a.json")]
    assert list(formats_of(paths, "sarif").values()) == ["sarif", "csv", "sarif"]
    assert list(formats_of(paths[1:2], "sarif").values()) == ["sarif"]


def test_sections_start_below_the_folder_that_all_pages_share():
    outline = outline_of(["/home/me/site/index.html", "/home/me/site/news/2020/a.html", "/home/me/site/shop/b.html"])
    assert outline == ("site", ["index.html", "news/2020/a.html", "shop/b.html"], ["(top level)", "news/", "shop/"])


def test_a_section_that_is_most_of_the_site_is_split():
    outline = outline_of([f"https://a.example/{path}" for path in ("en/v2/api/a", "en/v2/faq/b", "en/v2/c", "fr/v2/d")])
    assert (outline.name, outline.sections) == ("a.example", ["en/v2/api/", "en/v2/faq/", "en/v2/", "fr/"])


def test_a_folder_with_only_its_index_is_no_section():
    outline = outline_of([f"site/{path}index.html" for path in ("", "about/", "news/", "news/a/", "shop/b/")])
    assert outline.sections == ["(top level)", "(top level)", "news/", "news/", "shop/"]


def test_several_hosts_are_sections():
    assert outline_of(["https://a.example", "https://b.example/x/y"]).sections == ["a.example/", "b.example/"]
