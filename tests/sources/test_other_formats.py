"""MHTML is read, and what is no page is refused by name."""

import base64
import bz2
import gzip
import io
import quopri
import random
import tarfile
import zipfile

import pytest
from loopback import Reply, page

from aboutness import AboutnessError
from aboutness.page import ObstacleKind

SUMMER = page("L'été des prunes").replace("<title>", '<meta charset="utf-8"><title>').encode()


def part(body, *headers):
    return "\r\n".join([*headers, "", ""]).encode() + body


def multipart(*parts, kind="related", boundary="b", more=""):
    body = b"".join(b"--%b\r\n%b\r\n" % (boundary.encode(), each) for each in parts) + b"--%b--\r\n" % boundary.encode()
    return part(body, "MIME-Version: 1.0", f'Content-Type: multipart/{kind};\r\n\tboundary="{boundary}"{more}')


HTML = "Content-Type: text/html"
FRAME = part(page("A frame").encode(), HTML)
QUOTED = part(quopri.encodestring(SUMMER), HTML, "Content-Transfer-Encoding: quoted-printable")


@pytest.mark.parametrize(
    "data",
    [
        multipart(QUOTED, FRAME),
        multipart(part(base64.encodebytes(SUMMER), HTML, "Content-Transfer-Encoding: BASE64")).replace(b"\r", b""),
        multipart(part(SUMMER.decode().encode("cp1252"), f"{HTML}; charset=windows-1252")),
        multipart(FRAME, part(SUMMER, HTML, "Content-ID: <root>"), more='; start="<root>"'),
        multipart(multipart(part(b"Plums", "Content-Type: text/plain"), QUOTED, kind="alternative", boundary="bb")),
        multipart(QUOTED, FRAME)[:-40],
        b"MIME-Version: 1.0\r\n" + QUOTED,
    ],
    ids=["quoted", "base64", "charset", "start", "alternative", "cut after the page", "one part"],
)
def test_an_mhtml_file_is_its_page(read, tmp_path, data):
    (path := tmp_path / "saved.mht").write_bytes(data)
    assert [each[:3] for each in read(path)] == [(str(path), "L'été des prunes", None)]


def nested(depth):
    return multipart(nested(depth - 1), boundary=f"b{depth}") if depth else QUOTED


@pytest.mark.parametrize(("data", "cause"), [(nested(5), "nested over the limit"), (nested(1)[:-40], "cut short")])
def test_a_bad_mhtml_file_has_a_reason(read, tmp_path, data, cause):
    (path := tmp_path / "saved").write_bytes(data)
    ((_, _, obstacle, _),) = read(path)
    assert obstacle.kind is ObstacleKind.UNREADABLE and cause in obstacle.reason


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        package.writestr("index.html", SUMMER)
    return file.getvalue()


def tarred():
    member = tarfile.TarInfo("index.html")
    member.size = len(SUMMER)
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as package:
        package.addfile(member, io.BytesIO(SUMMER))
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (gzip.compress(b"filedesc://a.arc 0.0.0.0 20080430204825 text/plain 9\n1 0 x\n\n" + SUMMER), "an ARC archive"),
        (bz2.compress(b'<mediawiki xml:lang="en"><page><title>Plum</title></page>'), "a MediaWiki XML dump"),
        (zipped(), "a ZIP file"),
        (tarred(), "a tar file"),
        (gzip.compress(gzip.compress(SUMMER)), "compressed data"),
        (b"ZIM\x04\x05\0\0\0" + SUMMER, "a ZIM archive"),
        (b" CDX N b a m s k r M S V g\n", "a CDX index"),
        (multipart(QUOTED, kind="mixed"), "an email message"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_holds_pages_that_cannot_be_read_is_refused_by_name(read, tmp_path, data, name):
    (path := tmp_path / "input").write_bytes(data)
    with pytest.raises(AboutnessError, match=f"input: this is {name}, not a page; "):
        read(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7\n" + SUMMER, "a PDF file"), (b"x" + random.Random(1).randbytes(3000), "binary data")],
    ids=["PDF", "noise"],
)
def test_another_kind_of_file_is_a_result_that_says_so(read, tmp_path, data, cause):
    (path := tmp_path / "input").write_bytes(data)
    assert cause in read(path)[0].obstacle.reason


def test_a_live_body_may_have_several_gzip_members(site, read):
    body = gzip.compress(SUMMER[:40]) + gzip.compress(b"") + gzip.compress(SUMMER[40:])
    site.routes = {"/": Reply(body, headers={"Content-Type": "text/html", "Content-Encoding": "gzip"})}
    assert [each.title for each in read(site.url)] == ["L'été des prunes"]


def test_mhtml_files_in_a_folder_are_pages(read, tmp_path):
    for name, data in {"a.html": SUMMER, "b.MHT": multipart(QUOTED), "c.mhtml": multipart()}.items():
        (tmp_path / name).write_bytes(data)
    *sound, cut = read(tmp_path)
    assert [each.title for each in sound] == ["L'été des prunes"] * 2
    assert cut.obstacle.is_miss
