"""No page takes over 500 MB, whatever its shape: it is read within that, or refused by a stated limit."""

import json
import subprocess
import sys

import pytest

from aboutness.page import MAX_PAGE_BYTES, Document, read_page
from aboutness.page.limits import LONGEST_TEXT, MAX_MARKUP_BYTES, MOST_ATTRIBUTES, MOST_ELEMENTS

START = "<!doctype html><title>Plums</title><p>Plums are ripe in August."
UNCLOSED = "".join(f"<b id={number}>" for number in range(20))


def image(size):
    return f'<img src="data:image/png;base64,{"A" * size}">'


@pytest.mark.parametrize(
    ("form", "opening", "unit", "count", "limit"),
    [
        ("html", "", "<p>", MAX_PAGE_BYTES // 4, "12 MiB a page"),
        ("html", "", "<div>", MOST_ELEMENTS + 9, "400,000 elements"),
        ("html", "", "</p >", MOST_ELEMENTS + 9, "400,000 elements"),
        ("html", UNCLOSED, "<p>x", 40_000, "400,000 elements"),
        ("html", "", '<br a=">" b c d>', MOST_ATTRIBUTES // 3, "750,000 attributes"),
        ("html", "", "plum ", LONGEST_TEXT // 5, "4,000,000 characters"),
        ("text", "", "plum ", LONGEST_TEXT // 5, "4,000,000 characters"),
        ("text", "", "*a*\n", 200_000, "500,000 lines and punctuation marks"),
        ("title", "", "plum ", 20_000, "100,000 characters"),
    ],
)
def test_a_page_past_a_limit_is_refused_by_it(form, opening, unit, count, limit):
    page = read_page(Document("page", **{form: START + opening + unit * count}))
    assert f"over the limit of {limit}" in page.obstacle.reason


@pytest.mark.parametrize(
    "body",
    [
        lambda: image(30 * 2**20),
        lambda: f"<script>{'let a = 1;' * 10**6}</script>",
        lambda: "<table>" + "<tr><td><font size=1><b>a<td><i>b" * 30_000 + "</table>",
    ],
    ids=["an embedded image", "a long script", "an old table"],
)
def test_a_large_ordinary_page_is_read(body):
    page = read_page(Document("page", html=(START + body()).encode()))
    assert (page.title, page.obstacle) == ("Plums", None)


def test_a_long_text_keeps_its_lines():
    lines = [f"Plum {number}" for number in range(60_000)]
    assert read_page(Document("page", html="<pre>" + " \n\n".join(lines))).visible_text.split("\n") == lines


def at_every_limit():
    """One emoji makes each character take four bytes, and a long comment is copied several times."""
    markup = START + "<p>a" * (MOST_ELEMENTS - 23_000) + f"<q {' '.join('abcdefghijklmnopqrstuvwxyz0123456')}>" * 22_000
    markup += "<pre><a href=/?token=a>" + "李\n" * 10**6 + "<!--😀"
    markup += "a" * (MAX_MARKUP_BYTES - len(markup.encode()) - 100) + "-->"
    return markup + image(MAX_PAGE_BYTES - MAX_MARKUP_BYTES)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("page.html", at_every_limit),
        (
            "page.jsonl",
            lambda: json.dumps({"url": "https://a.test/?token=a", "html": at_every_limit()}, ensure_ascii=False),
        ),
        ("page.jsonl", lambda: json.dumps({"title": "Plums", "text": "😀" + "a 李 b c\n" * 495_000})),
    ],
    ids=["HTML", "JSON Lines", "Markdown"],
)
def test_the_heaviest_page_that_is_read_takes_under_500_mb(tmp_path, name, content):
    (tmp_path / name).write_text(content(), encoding="utf-8")
    code = "import aboutness.cli; aboutness.cli.main(); print(open('/proc/self/status').read())"
    command = [sys.executable, "-c", code, "analyse", name, "--workers", "1"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "over the limit" not in printed
    assert int(printed.partition("VmHWM:")[2].split()[0]) * 1024 < 500 * 10**6
