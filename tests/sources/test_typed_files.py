import gzip
import json

import pytest
from hypothesis import given, strategies as st

from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.sources.files import json_lines
from aboutness.sources.files.text import read_lines
from aboutness.sources.formats import jsonl
from aboutness.sources.formats.address_lists import read_list
from aboutness.sources.formats.sitemaps import parse_sitemap
from aboutness.sources.shards import documents_of

A, B = "https://a.test/x,1;y", "https://a.test/é"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, read, encoding, newline):
    html = "<meta charset=koi8-r><title>Crème brûlée à Noël</title>"
    record = json.dumps({"URL": "http://a.test/", "html": html}, ensure_ascii=False)
    path = tmp_path / "pages.jsonl"
    path.write_bytes(newline.join([record, "", record]).encode(encoding))
    assert [each.title for each in read(path)] == ["Crème brûlée à Noël"] * 2
    assert list(read_lines(path)) == [(1, record), (3, record)]


def test_endless_blank_lines_are_refused(tmp_path, read):
    (path := tmp_path / "pages.jsonl").write_text('{"url": "http://a.test/"}' + "\n" * (10**6 + 2))
    _, rest = read(path)
    assert "blank lines in a row" in rest.obstacle.reason


def test_each_bad_line_is_a_skip_that_names_its_place(tmp_path, read):
    lines = ['{"url": "http://a.test/", "title": "Hit"}', "{oops", "[1]", '{"html": 3}', "{}", "[" * 10**5]
    path = tmp_path / "pages.jsonl"
    path.write_text("\n".join([*lines, r'{"html": "<title>Last \ud800</title>"}']))
    hit, *bad, last = read(path)
    assert (hit.title, last.title[:4]) == ("Hit", "Last")
    causes = ["not valid JSON", "not a JSON object", "'html' must be a string", "it has no 'url'", "the JSON is nested"]
    for number, (each, cause) in enumerate(zip(bad, causes, strict=True), 2):
        assert each.obstacle.reason.startswith(f"{path}, line {number}: {cause}")


def test_a_cut_file_keeps_its_first_pages(tmp_path, read):
    path = tmp_path / "pages.jsonl.gz"
    path.write_bytes(gzip.compress(b"".join(b'{"url": "http://a.test/%d"}\n' % n for n in range(99)))[:-20])
    *pages, last = read(path)
    assert len(pages) > 70
    assert "ends too soon" in last.obstacle.reason


def test_an_overlong_line_is_skipped(tmp_path, read, monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_RECORD_BYTES", 100)
    path = tmp_path / "pages.jsonl"
    path.write_text(json.dumps({"text": "x" * 200}) + '\n{"url": "http://a.test/"}')
    long, short = read(path)
    assert "line 1: over the limit" in long.obstacle.reason
    assert short.source == "http://a.test/"


def test_a_json_array_is_named_as_such(tmp_path, read):
    (tmp_path / "pages.json").write_text(json.dumps([{"url": A}], indent=2))
    with pytest.raises(AboutnessError, match="JSON, not JSON Lines"):
        read(tmp_path / "pages.json")


@given(st.lists(st.text("ab", max_size=30), max_size=20), st.integers(2, 40), st.sampled_from(["", "\n"]))
def test_ranges_of_any_size_give_each_line_once(tmp_path_factory, texts, size, end):
    path = tmp_path_factory.getbasetemp() / "ranges.jsonl"
    data = ("\n".join(text and json.dumps({"text": text}) for text in texts) + end).encode()
    path.write_bytes(data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jsonl, "SPAN_BYTES", size)
        found = [(each.source, each.text) for each in documents_of(jsonl.spans("f", str(path), len(data)))]
    assert found == [(f"f, line {number}", text) for number, text in enumerate(texts, 1) if text]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"Pages to check\n\n  {A}  \n# {A}/not\n\n{B}   the second\n",
        f"- <{A}>\n2. {B},\n",
        f'"{A}"\n"{B}"\n',
        f'Export of https://a.test/,,\n,,\nCode,Address,Canonical\n200,"{A}",{B}\n,,\n200,{B},{B}\n',
        f'sep=;\nURL;Score\n"{A}";1,5\n{B};2,5\n',
        f"{A}\t200\n{B}\t200\n",
        f'url,note\n"{A}","two\nlines"\n{B}\n',
    ],
)
def test_lists_as_people_save_them(text):
    assert read_list(text, "urls.txt").entries == [A, B]


def test_a_comma_in_every_address_is_not_a_separator():
    assert read_list(f"{A}\n{A}2\n", "urls.txt").entries == [A, A + "2"]


def test_a_line_without_a_scheme_is_a_counted_skip():
    first, skip, _ = read_list(f"{A}\nwww.a.test/b\n{B}", "urls.txt").entries
    assert (first, skip.source) == (A, "urls.txt, line 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"from,to\n{B},{B}2\n", "columns 1 and 2"), (f"Notes\n{B}\nis what\nwe read\ntoday", "neither a page nor")],
)
def test_an_ambiguous_list_is_refused(text, cause):
    with pytest.raises(AboutnessError, match=cause):
        read_list(text, "urls.txt")


@given(st.lists(st.sampled_from([A, B, ",", ";", "\t", '"', "\n", " ", "url", "#", "x"])).map("".join))
def test_any_list_gives_entries_or_a_clear_error(text):
    try:
        entries = read_list(text, "urls.csv").entries
    except AboutnessError as error:
        assert str(error).startswith("urls.csv")
    else:
        assert all(isinstance(entry, Document) or entry.startswith("https://") for entry in entries)


def test_sitemap_entities_are_never_expanded():
    text = '<!DOCTYPE urlset [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><urlset><url><loc>http://a.test/&b;</loc></url>'
    assert parse_sitemap(text).addresses == ["http://a.test/&b;"]


@pytest.mark.parametrize(
    "text",
    [
        f'"sep=,",\nPage_URL,Canonical\n"{A}",{B}\n{B},{B}\n',
        f"sep=^\n{A}^200\n{B}^200\n",
        f"| # | URL |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n",
        f"page\t{A}\npage\t{B}\n",
    ],
)
def test_a_table_may_declare_its_separator_and_spell_its_header_freely(text):
    assert read_list(text, "urls.txt").entries == [A, B]


@pytest.mark.parametrize("last_title", ["C", '"C" is last'])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_stray_quotation_mark_does_not_swallow_rows(separator, last_title):
    rows = [("url", "title"), ("https://a.test/a", "A"), ("https://a.test/b", '"B'), ("https://a.test/c", last_title)]
    with pytest.raises(AboutnessError, match="line 3: a quotation mark"):
        read_list("\n".join(map(separator.join, rows)), "pages.csv")


def test_a_quoted_cell_may_span_lines():
    text = 'url,title\nhttps://a.test/a,"The ""A""\n\npage"\nhttps://a.test/b,"B" is last'
    assert read_list(text, "pages.csv").entries == ["https://a.test/a", "https://a.test/b"]


def test_a_loc_element_may_have_spaces_or_attributes():
    text = f'<urlset><url><loc >{A}</loc></url><url><loc xmlns="">{B}</loc><locale>en</locale></url></urlset>'
    assert parse_sitemap(text).addresses == [A, B]
