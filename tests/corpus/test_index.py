import gzip
import json
import shutil
from dataclasses import replace

import pytest
from corpus_web import files_of

from aboutness.corpus.search import Query
from aboutness.corpus.search.index_writer import index_pages
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.corpus.topics import Topic
from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.parallel import Workers

MILL = Topic("m", "Tarn Mill", "Tarn Mill is a windmill that ground barley until the flood of 1907.", "en")


def note(name, text):
    return Document(f"https://example.org/{name}", f"https://example.org/{name}", text=text)


def test_the_command_counts_what_it_indexes_and_skips(cli, examples):
    run = cli("index", examples / "pages", "--output", "index")
    assert (run.status, run.stdout) == (0, "Pages indexed: 21. index now holds 21, one for each address.\n")
    assert "skipped 1 as bot-wall" in run.stderr and "sourdough-blocked.html" in run.stderr


def test_it_can_be_added_to_and_an_address_is_held_once(tmp_path):
    index_pages([note("a", "Tarn Mill is in the north, and it is old.")], tmp_path)
    pages = [
        note("a", "The floods have wrecked the old Tarn Mill."),
        note("b", "They saw that Tarn Mill was grinding barley."),
    ]
    assert index_pages(pages, tmp_path).total == 2
    index = LocalIndex(tmp_path)
    assert index.search(Query(MILL, 10, "flood")) == ["https://example.org/a"]
    assert len(index.search(Query(MILL, 10))) == 2 > len(index.search(Query(MILL, 1)))
    assert index.stored("https://example.org/a").body == pages[0].text.encode()


def test_copies_do_not_crowd_out_other_pages(tmp_path):
    copies = [note(number, "Tarn Mill is the windmill that ground barley.") for number in range(8)]
    index_pages([*copies, note("other", "We saw that Tarn Mill was a windmill.")], tmp_path)
    assert LocalIndex(tmp_path).search(Query(MILL, 2))[:2] == ["https://example.org/0", "https://example.org/other"]


def test_query_syntax_is_only_text(index, topics):
    assert len(LocalIndex(index).search(Query(replace(topics[0], title='terms:(" -*'), 10, '"Dsup": -(*'))) >= 2


def test_files_with_one_canonical_address_are_all_kept(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(f'<html><link rel=canonical href="https://example.org/"><p>Page {name}')
    assert index_pages(tmp_path, tmp_path / "index").total == 2


def test_chinese_is_cut_into_words(tmp_path):
    index_pages([note("zh", "北京大学是中国的一所大学，位于北京市海淀区，创办于一八九八年。")], tmp_path)
    topic = Topic("p", "北京大学", "北京大学位于海淀区。", "zh")
    assert LocalIndex(tmp_path).search(Query(topic, 5, "海淀区")) == ["https://example.org/zh"]


def test_common_crawl_text(tmp_path):
    text = b"Tarn Mill\nThe flood of that year has wrecked the old Tarn Mill."
    head = "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: https://example.org/wet\r\n"
    head += f"WARC-Date: 2024-05-18T01:58:10Z\r\nContent-Type: text/plain\r\nContent-Length: {len(text)}\r\n\r\n"
    (tmp_path / "crawl.warc.wet.gz").write_bytes(gzip.compress(head.encode() + text + b"\r\n\r\n"))
    index_pages(tmp_path / "crawl.warc.wet.gz", tmp_path / "index")
    assert LocalIndex(tmp_path / "index").search(Query(MILL, 5, "flood")) == ["https://example.org/wet"]
    assert LocalIndex(tmp_path / "index").stored("https://example.org/wet").date == "2024-05-18T01:58:10Z"


def test_an_interrupted_run_adds_nothing_and_loses_nothing(stored_index):
    def interrupt(done, _):
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index_pages([note(n, f"Page {n}") for n in range(900)], stored_index, workers=Workers(1), progress=interrupt)
    assert index_pages([note("last", "One more page")], stored_index).total == 22


def test_a_folder_that_holds_something_else_is_left_alone(tmp_path):
    (tmp_path / "meta.json").write_text("mine")
    with pytest.raises(AboutnessError, match="holds something other than an index"):
        index_pages([note("a", "Some text")], tmp_path)
    assert files_of(tmp_path) == {"meta.json": b"mine"}


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("suffix", ["idx", "term", "store"])
def test_one_wrong_byte_is_noticed(index, tmp_path, suffix):
    folder = shutil.copytree(index, tmp_path / "index")
    flip_a_bit(*folder.glob(f"*.{suffix}"))
    with pytest.raises(AboutnessError, match=f"damaged.*{suffix} does not match its checksum"):
        LocalIndex(folder)


def test_an_index_without_checksums_gains_them_when_it_is_added_to(stored_index):
    (path,) = stored_index.glob("*.store")
    index_pages([note("a", "One more page")], stored_index)
    flip_a_bit(path)
    with pytest.raises(AboutnessError, match="does not match its checksum"):
        LocalIndex(stored_index)


def test_checksums_that_lag_behind_the_index_are_no_damage(tmp_path):
    index_pages([note("a", "Tarn Mill is old.")], tmp_path)
    earlier = (tmp_path / "aboutness-index.json").read_bytes()
    index_pages([note("a", "The floods have wrecked the old Tarn Mill.")], tmp_path)
    (tmp_path / "aboutness-index.json").write_bytes(earlier)
    assert LocalIndex(tmp_path).search(Query(MILL, 10, "flood")) == ["https://example.org/a"]


def test_a_file_is_held_once_however_its_path_is_written(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.html").write_text("<html><p>Tarn Mill is old.")
    index_pages(tmp_path / "a.html", tmp_path / "index")
    assert index_pages(tmp_path / "sub" / ".." / "a.html", tmp_path / "index").total == 1


def test_an_index_of_version_1_opens(stored_index, topics):
    before = files_of(stored_index)
    index = LocalIndex(stored_index)
    (address,) = index.search(Query(topics[2], 5, "Finland"))
    assert index.stored(address).read().title == "Acidification of rye sourdough: a review"
    assert before.items() <= files_of(stored_index).items()


@pytest.mark.parametrize(
    ("pattern", "content", "message"),
    [
        ("aboutness-index.json", json.dumps({"format": "aboutness-index", "version": 2}), "version 2.*upgrade"),
        ("aboutness-index.json", "{", "damaged"),
        ("meta.json", "{", "damaged"),
        ("meta.json", None, "damaged"),
        ("*.store", "", "damaged"),
        ("*.idx", None, "damaged"),
        ("*.term", "nonsense" * 50, "damaged"),
    ],
)
def test_a_damaged_or_newer_index_gives_one_line(stored_index, cli, examples, pattern, content, message):
    for path in stored_index.glob(pattern):
        path.unlink() if content is None else path.write_text(content)
    with pytest.raises(AboutnessError, match=message):
        LocalIndex(stored_index)
    run = cli("index", examples / "pages" / "aurora-news.html", "--output", stored_index)
    assert (run.status, run.stderr.count("\n")) == (2, 1)
    assert any(stored_index.glob("*.store"))
