import bz2
import gzip
import lzma
import os
import subprocess
import sys
from operator import attrgetter

import pytest
from loopback import page

from aboutness.errors import AboutnessError
from aboutness.page import MAX_PAGE_BYTES, Document, ObstacleKind
from aboutness.parallel import Workers
from aboutness.sources import map_pages

posix = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links, pipes and ? in names")


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(page(name), encoding="utf-8")


def titles(found):
    return [each.title for each in found]


@posix
def test_a_folder_gives_its_pages_and_nothing_else(tmp_path, read):
    pages = ["A.HTM", "about", "b.xhtml", "c/d.html", "c.html?p=2", "index.html.1", "index.html.fr", "item.php?id=3"]
    write(tmp_path, *pages, "._b.html", ".git/x.html", "node_modules/x.html", "x.html.bak", "x.html.in", "notes.txt")
    (tmp_path / "README").write_text("Read me")
    (tmp_path / "code.php").write_text(page("<?php echo $title ?>"))
    (tmp_path / "style.css?v=1").write_text("p {}")
    assert titles(read(tmp_path)) == pages


@posix
def test_links_loops_and_odd_files_do_not_stop_a_run(tmp_path, read):
    write(tmp_path, "site/v2/a.html", "shared/b.html")
    site = tmp_path / "site"
    for name, target in {"latest": "v2", "loop": ".", "up": "..", "s1": "../shared", "s2": "../shared"}.items():
        (site / name).symlink_to(target)
    (site / "x.html").symlink_to("nowhere")
    (site / "y.html").symlink_to("y.html")
    os.mkfifo(site / "z.html")
    found = read(site)
    assert [each.source for each in found[:2]] == [str(site / "s1/b.html"), str(site / "v2/a.html")]
    assert [each.obstacle.kind for each in found[2:]] == [ObstacleKind.UNREADABLE] * 3


def test_order_and_progress_do_not_depend_on_the_workers(tmp_path):
    names = [f"{number:03}.html" for number in range(200)]
    write(tmp_path, *names)
    for count in (1, 3):
        steps = []
        found = map_pages(
            attrgetter("title"), tmp_path, workers=Workers(count), progress=lambda *step, to=steps: to.append(step)
        )
        assert list(found) == names
        assert steps[-1] == (200, 200)


@pytest.mark.parametrize("pattern", ["old", "/old/", "./old/*", "**/old/**", "old/*.html"])
def test_patterns_choose_pages(tmp_path, read, pattern):
    write(tmp_path, "old/deep/a.html", "older.html")
    assert titles(read(tmp_path, exclude=(pattern,))) == ["older.html"]
    assert titles(read(tmp_path, include=(pattern,))) == ["old/deep/a.html"]


def test_names_keep_their_order_and_a_file_is_read_once(tmp_path, read):
    write(tmp_path, "a.html", "b.html", "c[1].html")
    found = read(tmp_path / "c[1].html", Document("memory", html=page("M")), tmp_path / "b.*", tmp_path)
    assert titles(found) == ["c[1].html", "M", "b.html", "a.html"]


def test_a_missing_name_is_an_error_before_any_page_is_read(tmp_path):
    write(tmp_path, "a.html")
    with pytest.raises(AboutnessError, match=r"absent\.html: no such file or folder"):
        next(map_pages(pytest.fail, [tmp_path, tmp_path / "absent.html"]))


def test_no_pages_is_an_error(tmp_path, read):
    with pytest.raises(AboutnessError, match="no pages found"):
        read(tmp_path)


@pytest.mark.parametrize("ending", ["warc.gz", "warc.wet.gz", "WARC", "jsonl", "jsonl.zst", "wacz"])
def test_a_folder_of_archives_says_how_to_name_them(tmp_path, read, ending):
    write(tmp_path, f"crawl/a.{ending}", f".cache/b.{ending}", "notes.txt")
    with pytest.raises(AboutnessError) as error:
        read(tmp_path)
    assert f"(a.{ending}) are read only if you name them, as in {tmp_path / 'crawl' / 'a'}.{ending}" in str(error.value)


def test_the_pattern_that_is_suggested_for_many_files_reads_them(tmp_path, read):
    for name in "abcde":
        (tmp_path / f"{name}.jsonl").write_text(f'{{"url": "https://example.org/{name}", "text": "Pears"}}')
    with pytest.raises(AboutnessError, match=r"a\.jsonl, b\.jsonl, c\.jsonl and 2 more") as error:
        read(tmp_path)
    assert len(read(str(error.value).rpartition(" as in ")[2])) == 5


def test_an_svg_file_and_an_oversized_one_are_counted(tmp_path, read):
    (tmp_path / "a.SVG").write_text("<svg><title>Logo</title></svg>")
    with (tmp_path / "b.html").open("wb") as file:
        file.truncate(MAX_PAGE_BYTES + 1)
    image, large = read(tmp_path / "a.SVG", tmp_path / "b.html")
    assert image.obstacle.kind is ObstacleKind.NOT_HTML
    assert "over the limit" in large.obstacle.reason


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("content", [page("Plums"), '{"url": "http://a.test/", "title": "Plums", "text": "Plums"}'])
def test_standard_input_is_known_by_its_content(cli, pack, content):
    (row,) = cli("analyse", "-", "--format", "jsonl", stdin=pack(content.encode())).rows
    assert row["title"] == "Plums"


def test_remote_folders_go_through_fsspec(tmp_path, read):
    write(tmp_path, "a.html", "b/c.html", "d.txt")
    assert [each.source for each in read(tmp_path.as_uri())] == [
        f"{tmp_path.as_uri()}/{name}" for name in ("a.html", "b/c.html")
    ]


def test_a_folder_loads_no_library_for_other_inputs(tmp_path):
    write(tmp_path, "a.html")
    code = "import sys, aboutness.sources as s; list(s.map_pages(id, sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split()
    assert "turbohtml" in loaded
    assert not {"aiohttp", "asyncio", "fastwarc", "fsspec"} & set(loaded)
