"""The summary for a pull request, as a Markdown parser reads it."""

import re
from pathlib import Path

import pyromark
from hypothesis import given, strategies as st
from made_results import report, result, site

from aboutness.messages import message
from aboutness.titles.reports import formats_of
from aboutness.titles.results import Accepted, Origin

SIGNS = [
    "@team",
    "#12",
    "`",
    "``",
    "*",
    "_",
    "[a](b)",
    "<b>",
    "</details>",
    "|",
    "\\",
    "\n",
    " ",
    ":tada:",
    "$x$",
    "&lt;",
]
PAGE_TEXT = st.lists(st.sampled_from(SIGNS) | st.text(min_size=1, max_size=3), min_size=1, max_size=6).map("".join)


def around_the_code(text):
    said = message("finding.slip", written=text, witness=message("witness.page"), meant=text)
    fields = {"title": text, "heading": text, "first_sentence": text, "suggestion": text, "origin": Origin(text, 1)}
    pages = [
        result(f"{text}{number}", "misspelt-title", "duplicate-title", message=said, **fields) for number in range(2)
    ]
    return re.sub(
        "<code>[^<]*</code>", "", pyromark.html(report(pages, "markdown"), options=pyromark.Options.ENABLE_GFM)
    )


@given(PAGE_TEXT.filter(str.strip))
def test_a_pages_words_are_only_ever_code(text):
    assert around_the_code(text) == around_the_code("pears")


def test_a_page_is_named_by_where_its_title_was_written():
    fields = {"heading": "Cider", "suggestion": "Cider | Orchard", "origin": Origin("docs/cider.md", 2)}
    text = report([result("cider/index.html", "wrong-subject", **fields)], "markdown")
    assert "- **Failed** · `docs/cider.md:2` · `Pruning pears`\n" in text
    assert "Suggested title: `Cider | Orchard`" in text


def test_a_large_audit_fits_a_comment_and_says_what_it_left_out():
    long = [result(f"{n}.html", "duplicate-title", title=f"{n // 2}" + "梨" * 900) for n in range(400)]
    text = report([*site(3000), *long], "markdown")
    assert 55_000 < len(text.encode()) <= 60_000
    shown = len(re.findall(r"^- \*\*(?:Failed|To review|Not judged|Passed)", text, re.MULTILINE))
    assert f"and {1900 - shown:,} more pages" in text
    assert "> Incomplete: 300 pages or more missed" in text and text.endswith("</details>\n")


def test_a_clean_audit_is_its_counts():
    assert report([result()], "markdown").splitlines()[::2] == [
        "## Page title audit",
        "**1 page: 0 failed, 1 passed**",
        "RGAA 8.5 (WCAG 2.4.2): 1 C · RGAA 8.6 (WCAG 2.4.2): 1 C",
    ]


def test_accepted_findings_are_counted_since_their_pages_pass_and_do_not_conform():
    waived = result(accepted=(Accepted(result("a.html", "generic-title").findings[0], "On purpose"),))
    assert "Accepted: 1 generic-title" in report([waived], "markdown").splitlines()


def test_the_suffix_names_it():
    assert list(formats_of([Path("summary.md")], None).values()) == ["markdown"]
