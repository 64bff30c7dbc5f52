"""The columns by which work on titles is ranked."""

import csv
import io

import pytest
from loopback import redirect, serve
from pages import BICYCLE, GUITAR, SOURDOUGH, html, site, write

from aboutness.sources.formats.address_lists import read_list

RELEASED = "source title score verdict rules findings suggestion key_terms language path line duplicate_group"


def table(run):
    return list(csv.DictReader(io.StringIO(run.stdout.removeprefix("\ufeff"))))


def test_a_row_tells_of_its_page(cli, tmp_path):
    pages = site() | {"0.html": html("Untitled", head="<link rel=canonical href=1.html>")}
    row, *_ = table(cli("analyse", write(tmp_path / "site", pages), "--format", "csv"))
    assert list(row)[:15] == [*RELEASED.split(), "2779a5", "c4a8a4", "accepted"]
    expected = {"heading": SOURDOUGH, "length": "8", "pixels": "68", "role": "content", "canonical": "1.html"}
    expected |= {"indexability": "canonicalised", "inbound_links": "0", "rgaa_8.5": "C", "rgaa_8.6": "NC"}
    assert {name: row[name] for name in expected} == expected
    assert row["what_to_do"] == "Name the page's subject, then the site."


def test_every_link_from_another_page_is_counted(cli, tmp_path):
    links = "<a href=nowhere.html>No</a>" * 200 + "<a href='1.html#tyres'><img src=a.png></a><a href=/2.html>Guitar</a>"
    pages = site()
    pages["0.html"] += links + "<a href=0.html>Here</a><a href=https://elsewhere.example/3.html>Meteors</a>"
    pages["4.html"] += "<nav><a href=./1.html>Tyres</a></nav>"
    rows = table(cli("analyse", write(tmp_path / "site", pages), "--format", "csv"))
    assert [row["inbound_links"] for row in rows] == ["0", "2", "1", "0", "0"]


def test_the_other_columns_of_a_table_stay_with_their_pages(cli, tmp_path):
    routes = {
        "/a": html(BICYCLE, BICYCLE),
        "/b": html(GUITAR, GUITAR),
        "/old-a": redirect("/a"),
        "/old-b": redirect("/b"),
    }
    write(tmp_path, {"first.html": html(SOURDOUGH)})
    with serve(routes) as server:
        lines = [
            "Top pages;Clicks;Title;Change",
            "{0}/old-a;1;x;0",
            "{0}/a;1 200;=A1;-3,5%",
            "{0}/old-b;7;;",
            "{0}/gone;9;;",
        ]
        write(tmp_path, {"pages.csv": "\n".join(lines).format(server.url)})
        rows = table(cli("analyse", "first.html", "pages.csv", "--format", "csv"))
    assert [(row["path"], row["Clicks"], row["input_Title"], row["Change"]) for row in rows] == [
        ("first.html", "", "", ""),
        ("a", "1 200", "'=A1", "-3,5%"),
        ("b", "7", "", ""),
        ("gone", "9", "", ""),
    ]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ('My export\n\nClicks,URL,"CTR, mean"\n12,https://a.test/,3%\n', {"Clicks": "12", "CTR, mean": "3%"}),
        ("https://a.test/\t12\n", {"column 2": "12"}),
        ("| url | n | n |\n|---|---|---|\n| https://a.test/ | 1 | 2 |\n", {"n": "1", "n 4": "2"}),
        ("url,from\nhttps://a.test/,https://b.test/?token=hunter2hunter2\n", {"from": "https://b.test/"}),
    ],
)
def test_columns_are_named_as_their_table_names_them(text, columns):
    assert dict(read_list(text, "pages.csv").columns["https://a.test/"]) == columns
