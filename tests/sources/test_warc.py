import gzip
import io
import random
import re
import shutil
import subprocess
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings, strategies as st
from loopback import Reply, page

from aboutness import AboutnessError
from aboutness.page import Document, ObstacleKind, read_page
from aboutness.parallel import Workers
from aboutness.sources import map_pages
from aboutness.sources.formats.warc_writer import warc_record

PLUMS = page("Plums").encode()
DATE = datetime(2026, 1, 2, tzinfo=UTC)


def record(path, body=PLUMS, *headers, kind="response", status=200, media="text/html", fields=()):
    block = "\r\n".join([f"HTTP/1.1 {status} X", f"Content-Type: {media}", *headers, "", ""]).encode() + body
    head = ["WARC/1.0", f"WARC-Type: {kind}", f"WARC-Target-URI: <http://site.test{path}>", *fields]
    head += ["Content-Type: application/http; msgtype=response", f"Content-Length: {len(block)}", "", ""]
    return "\r\n".join(head).encode() + block + b"\r\n\r\n"


def read_warc(data, name="site.warc"):
    with TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        return list(map_pages(lambda page: page.document, path, workers=Workers(1)))


def chunked(body):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))


@pytest.fixture
def archive(tmp_path):
    def write(*records, name="site.warc.gz"):
        (tmp_path / name).write_bytes(b"".join(map(gzip.compress, records)))
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(PLUMS), ["Transfer-Encoding: chunked"]),
        (chunked(gzip.compress(PLUMS)), ["Transfer-Encoding: chunked", "Content-Encoding: gzip"]),
        (PLUMS, ["Transfer-Encoding: chunked", "Content-Encoding: gzip"]),
        (gzip.compress(PLUMS[:30]) + gzip.compress(PLUMS[30:]) + b"\r\n", ["Content-Encoding: gzip"]),
        # One uncompressed Brotli block, and then the last, empty one.
        (((len(PLUMS) - 1) << 4 | 1 << 20).to_bytes(3, "little") + PLUMS + b"\3", ["Content-Encoding: br"]),
    ],
)
def test_bodies_as_archivers_store_them(body, headers):
    assert [document.html for document in read_warc(record("/", body, *headers))] == [PLUMS]


def test_only_pages_are_read_and_faults_have_reasons(archive, read):
    found = read(
        archive(
            record("/", kind="request"),
            record("/robots.txt", status=404),
            record("/logo", b"\x89PNG", media="image/png"),
            record("/old", b"", "Location: /", status=301),
            record("/gone", status=404),
            record("/cut", PLUMS[:25], fields=["WARC-Truncated: time"]),
            record("/bomb", gzip.compress(b" " * 33 * 2**20, 1), "Content-Encoding: gzip"),
            record("/long", PLUMS + b" " * 2**20, fields=["WARC-Truncated: length"]),
        )
    )
    reasons = ["redirects to /", "HTTP 404", "only the start", "inflates to over"]
    assert all(reason in each.obstacle.reason for reason, each in zip(reasons, found[:-1], strict=True))
    assert (found[-1].title, found[-1].obstacle) == ("Plums", None)


def test_revisits_take_the_content_of_their_original_in_any_named_file(archive, read):
    def revisit(path, pointer):
        return record(path, b"", kind="revisit", fields=[pointer])

    digest = "WARC-Payload-Digest: sha1:A"
    later = archive(
        revisit("/", digest),
        revisit("/copy", digest),
        revisit("/by-id", "WARC-Refers-To: <urn:uuid:1>"),
        revisit("/lost", "WARC-Payload-Digest: sha1:B"),
        name="later.warc.gz",
    )
    *pages, lost = read(later, archive(record("/", fields=[digest, "WARC-Record-ID: <urn:uuid:1>"])))
    assert [each[:2] for each in pages] == [(f"http://site.test/{path}", "Plums") for path in ("", "copy", "by-id")]
    assert (lost.source, lost.obstacle.kind) == ("http://site.test/lost", ObstacleKind.NOT_FETCHED)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_cut_anywhere_keeps_its_earlier_pages_and_reports_the_cut(pack):
    first, second = pack(record("/a")), pack(record("/b"))
    for end in range(12, len(second) - 4, 7):
        whole, *rest = read_warc(first + second[:end])
        assert whole.html == PLUMS
        assert rest[-1].obstacle
        assert all(document.obstacle or document.html == PLUMS for document in rest)


def test_wet_text_has_its_title_on_the_first_line():
    text = b"Plums\nPlums are fruit."
    head = b"WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: http://a.test/\r\nContent-Type: text/plain\r\n"
    (document,) = read_warc(head + b"Content-Length: %d\r\n\r\n%b\r\n\r\n" % (len(text), text))
    assert (document.title, document.text) == ("Plums", "Plums are fruit.")


def test_remote_archives_are_read_by_a_worker(archive, read):
    path = archive(record("/a"), record("/b"))
    assert read(path.as_uri().replace("site.", "*.")) == read(path)


@given(st.text(min_size=1), st.none() | st.text(min_size=1, max_size=50), st.sampled_from(["html", "text"]))
def test_what_is_written_is_read_back(content, title, form):
    document = Document("http://a.test/x?y=1", "http://a.test/x?y=1", title=title, **{form: content})
    (copy,) = read_warc(warc_record(document, DATE))
    assert (copy.url, copy.title, copy.date) == (document.url, title, "2026-01-02T00:00:00Z")
    assert (copy.html.decode(copy.charset) if form == "html" else copy.text) == content


@given(st.data())
def test_damage_never_raises(data):
    whole = record("/a", chunked(gzip.compress(PLUMS)), "Transfer-Encoding: chunked", "Content-Encoding: gzip") * 2
    start = data.draw(st.integers(len("WARC/"), len(whole) // 2 - 30))
    damaged = whole[:start] + data.draw(st.binary(max_size=8)) + whole[start + 4 :]
    assert all(page.obstacle or page.source.startswith("http") for page in map(read_page, read_warc(damaged)))


def zeroed(data, draw):
    start = draw(st.integers(0, len(data) - 12))
    size = min(draw(st.integers(8, 900)), len(data) - start)
    return data[:start] + bytes(size) + data[start + size :]


def cut(data, draw):
    return data[: draw(st.integers(1, len(data) - 9))]


def mismeasured(data, draw):
    true = int(re.search(rb"Content-Length: (\d+)", data)[1])
    lengths = st.integers(0, true - 3) | st.integers(true + 5, 4000) | st.sampled_from([true + len(data), 10**12])
    return data.replace(b"Length: %d" % true, b"Length: %d" % draw(lengths))


def flipped(data, draw):
    place = draw(st.integers(12, len(data) - 12))
    return data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :]


@pytest.mark.parametrize(
    ("spoil", "stage"),
    [
        *((spoil, stage) for spoil in (zeroed, cut, mismeasured) for stage in ("plain", "before packing")),
        *((spoil, "after packing") for spoil in (zeroed, cut, flipped)),
    ],
)
@settings(max_examples=120)
@given(st.data())
def test_damage_costs_only_the_damaged_records_and_is_reported(spoil, stage, data):
    bodies = [page(f"Plums {number}").encode() for number in range(6)]
    bad = data.draw(st.sets(st.sampled_from(range(6)), min_size=1, max_size=2))
    parts = []
    for number, body in enumerate(bodies):
        part = record(f"/{number}", body)
        part = gzip.compress(part, mtime=1) if stage == "after packing" else part
        part = spoil(part, data.draw) if number in bad else part
        parts.append(gzip.compress(part) if stage == "before packing" else part)
    found = read_warc(b"".join(parts), "site.warc" if stage == "plain" else "site.warc.gz")
    pages = [document.html for document in found if not document.obstacle]
    assert [body for body in pages if body in bodies and bodies.index(body) not in bad] == [
        body for number, body in enumerate(bodies) if number not in bad
    ]
    assert pages == bodies or ObstacleKind.UNREADABLE in [each.obstacle.kind for each in found if each.obstacle]


def test_a_lost_stretch_says_where_it_is():
    first, second = record("/a"), record("/b").replace(b"Content-Length: ", b"Content-Length: 9")
    _, lost, last = read_warc(first + second + record("/c"))
    assert lost.source.endswith("site.warc, after record 1")
    assert "http://site.test/b" in lost.obstacle.reason
    assert f"bytes {len(first):,} to {len(first + second):,}" in lost.obstacle.reason
    assert last.url == "http://site.test/c"


def test_a_page_that_quotes_a_record_is_one_page():
    quoting = Document("http://a.test/", html=b"<pre>" + record("/a") + record("/b") + b"</pre>")
    assert [document.html for document in read_warc(warc_record(quoting, DATE) * 2)] == [quoting.html] * 2


def test_a_record_too_large_to_hold_is_passed():
    film = record("/film", bytes(34 * 2**20), media="video/mp4")
    assert [document.html for document in read_warc(film + record("/a"))] == [PLUMS]


def test_a_long_bad_member_costs_no_later_page():
    noise = gzip.compress(record("/film", random.Random(1).randbytes(3 * 2**20), media="video/mp4"), 1)
    lost, found = read_warc(noise[:-5000] + gzip.compress(record("/a")), "site.warc.gz")
    assert (lost.obstacle.kind, found.html) == (ObstacleKind.UNREADABLE, PLUMS)


def wacz(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as package:
        for name, data in {"datapackage.json": b"{}", **members}.items():
            package.writestr(name, data)
    return file.getvalue()


def test_a_wacz_file_is_read_as_its_archives_are(cli):
    digest = "WARC-Payload-Digest: sha1:A"
    later = gzip.compress(record("/copy", b"", kind="revisit", fields=[digest]))
    data = wacz({"archive/1.warc.gz": later, "archive/2.warc": record("/", fields=[digest])})
    assert [(each.url, each.html) for each in read_warc(data, "site.wacz")] == [
        ("http://site.test/", PLUMS),
        ("http://site.test/copy", PLUMS),
    ]
    assert cli("analyse", "-", "--format", "jsonl", stdin=data).rows[0]["title"] == "Plums"


def test_damage_in_a_wacz_file_costs_no_later_page():
    first, second = gzip.compress(record("/a")), gzip.compress(record("/b"))
    data = wacz({"archive/data.warc.gz": first + second})
    lost, found = read_warc(data.replace(first, first[:40] + bytes(len(first) - 40)), "site.wacz")
    assert lost.source.endswith("site.wacz: archive/data.warc.gz, at its start")
    assert found.url == "http://site.test/b"
    assert "cut short" in read_warc(data[:-30], "site.wacz")[0].obstacle.reason


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (lambda: {"archive/data.warc": bytes(2**26 + 1)}, "200 times its size"),
        (lambda: {"inner.wacz": wacz({})}, "ZIP file of WACZ files"),
    ],
)
def test_the_limits_of_a_wacz_file(members, cause):
    with pytest.raises(AboutnessError, match=cause):
        read_warc(wacz(members(), zipfile.ZIP_DEFLATED), "site.wacz")


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
def test_a_warc_and_a_mirror_made_by_wget_hold_the_pages_of_the_crawl(site, read, tmp_path):
    site.routes = {
        "/": page("Home", links=["about", "item.php?id=3", "style.css"]),
        "/about": Reply([b"<!doctype html><title>Ab", b"out</title>About us"]),
        "/item.php": page("Item"),
        "/style.css": Reply("p {}", headers={"Content-Type": "text/css"}),
    }
    command = ["wget", "-q", "-r", "--no-proxy", "-P", "mirror", "--warc-file=site", site.url]
    subprocess.run(command, cwd=tmp_path, check=False)
    assert read(tmp_path / "site.warc.gz") == read(site.url, crawl=True)
    assert [each.title for each in read(tmp_path / "mirror")] == ["About", "Home", "Item"]


def missed(data):
    return [each.source for each in read_warc(data) if each.obstacle and each.obstacle.is_miss]


@pytest.mark.parametrize(
    ("tail", "count"),
    [(bytes(1), 0), (bytes(10_240), 0), (bytes(300), 1), (bytes(102_400), 1), (bytes(9) + gzip.compress(b""), 1)],
)
def test_zeros_that_pad_a_gzip_file_are_no_damage(tail, count):
    assert len(missed(gzip.compress(record("/a")) + tail)) == count


def test_a_padded_page_is_read(read, tmp_path):
    (path := tmp_path / "plums.html.gz").write_bytes(gzip.compress(PLUMS) + bytes(300))
    assert [each.title for each in read(path)] == ["Plums"]


def test_failures_that_hide_no_page_are_not_missed():
    records = [
        record("/retried", status=503),
        record("/down", status=503),
        record("/retried"),
        record("/retried", b"", status=304),
        record("/beacon", b"", status=204),
        record("/api/me", b"{}", status=401, media="application/json"),
        record("/wp-admin/", b"", "Location: /wp-login.php", status=302),
        record("/gone", b"", kind="revisit", status=404),
    ]
    assert missed(b"".join(records)) == ["http://site.test/down"]
