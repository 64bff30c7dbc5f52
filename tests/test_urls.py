"""When two addresses are one page, and when two hosts are one site."""

import subprocess
import sys
from unicodedata import normalize
from urllib.parse import quote

import pytest
from hypothesis import given, seed, strategies as st

from aboutness.urls import (
    host_key,
    host_of,
    is_address,
    page_key,
    resolve,
    split_host,
    text_without_secrets,
    url_path,
    without_index,
    without_secrets,
)

HOSTS = st.sampled_from(["a.test", "b.test", "docs.a.test", "a.test:8080"])
FOLDERS = st.lists(st.text("abé中 /?%2F", min_size=1, max_size=4), max_size=3).map(tuple)
QUERIES = st.sampled_from(["", "?page=1", "?page=2", "?next=/index.html"])
PAGES = st.tuples(HOSTS, FOLDERS, QUERIES)


def spelling(draw, page):
    """One of the many ways to write a page's address."""
    host, folders, query = page

    def either(*choices):
        return draw(st.sampled_from(choices))

    scheme, port = either(("http", ""), ("http", ":80"), ("https", ""), ("HTTPS", ":443"))
    origin = f"{scheme}://{either('', 'ada:secret@')}{either('', 'www.')}{either(host, host.upper())}"
    names = (normalize(either("NFC", "NFD"), name) for name in folders)
    escaped = (
        either(quote(name, safe=""), "".join(quote(c, safe="") if c.isascii() else c for c in name)) for name in names
    )
    path = "/" + "".join(f"{name}/" for name in escaped) + either("", "index.html", "index.htm")
    return f"{origin}{'' if ':' in host else port}{path}{query}{either('', '#top')}"


@seed(1)
@given(st.data(), PAGES, PAGES)
def test_addresses_share_a_key_only_when_they_are_one_page(data, page, other):
    key = page_key(spelling(data.draw, page))
    assert page_key(spelling(data.draw, page)) == key
    assert (page_key(spelling(data.draw, other)) == key) == (other == page)
    assert host_key(spelling(data.draw, page)) == page[0]


@seed(2)
@given(st.lists(st.sampled_from(["http://", "www.", "a", ".", "xn--", "é", *"/:@[]%?#1 "])).map("".join))
def test_a_malformed_address_raises_nothing(address):
    for function in (page_key, host_key, url_path, without_index, is_address, without_secrets, text_without_secrets):
        function(address)
    resolve("https://a.test/", address)
    assert len(split_host(host_of(address) or "")) == 3


@pytest.mark.parametrize(
    ("one", "other"),
    [("/a", "/a/"), ("/a/", "/A/"), ("/index.php", "/"), ("/a%2Fb", "/a/b"), ("/a%3Fb", "/a?b"), ("/%E9", "/%E8")],
)
def test_what_a_server_may_tell_apart_stays_apart(one, other):
    assert page_key(f"https://a.test{one}") != page_key(f"https://a.test{other}")


def test_an_index_page_is_its_folder_unless_it_has_a_query():
    assert without_index("https://a.test/b/index.html") == "https://a.test/b/"
    assert without_index("https://a.test/?next=/index.html") == "https://a.test/?next=/index.html"


@pytest.mark.parametrize(
    ("host", "parts"),
    [
        ("news.bbc.co.uk", (["news"], "bbc", ["co", "uk"])),
        ("example.org.", ([], "example", ["org"])),
        ("ada.github.io", ([], "ada", ["github", "io"])),
        ("health.nsw.edu.au", ([], "health", ["nsw", "edu", "au"])),
        ("shop.xn--55qx5d.cn", ([], "shop", ["xn--55qx5d", "cn"])),
        ("gov.uk", ([], "gov", ["uk"])),
        ("docs.a.test", (["docs"], "a", ["test"])),
        ("localhost", ([], "localhost", [])),
        ("192.0.2.1", ([], "192.0.2.1", [])),
    ],
)
def test_a_host_is_cut_at_its_public_suffix(host, parts):
    assert split_host(host) == parts


def test_the_list_of_suffixes_loads_only_when_needed():
    code = "import sys, aboutness.urls; print('publicsuffixlist' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b"False"


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://ada:p@ss@a.test/x", "https://a.test/x"),
        ("https://ada:p/s#s@a.test/x", "https://a.test/x"),
        ("https://t0ken@a.test", "https://a.test"),
        ("//ada:pw@a.test/", "//a.test/"),
        ("s3://id:pw@bucket/a.html", "s3://bucket/a.html"),
        ("https://a.test/?access_token=a", "https://a.test/"),
        ("/a?API-Key=a&page=2&client_secret=b;c#top", "/a?page=2#top"),
        ("/a?x=1&amp;PHPSESSID=a&amp;y=2", "/a?x=1&amp;y=2"),
        ("/a?X-Amz-Credential=a&X-Amz-Signature=b&sig=c&user%5Bpassword%5D=d", "/a"),
        ("/a?key=9f8a7b6c5d4e3f&sid=0123456789abcdef", "/a"),
        ("/a?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "/a"),
        ("/a;jsessionid=A1?x=1", "/a?x=1"),
        ("/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "/a.aspx"),
        ("/api_key/9f8a7b6c5d4e3f/a", "/api_key/hidden/a"),
        ("/a#access_token=a&x=1", "/a#x=1"),
        ("/#/a?token=a", "/#/a"),
        ("/login?next=%2Fa%3Ftoken%3Da%26x%3D1", "/login?next=%2Fa%3Fx%3D1"),
        ("/login?next=/a?token=a", "/login?next=/a"),
        ("https://b.test/web/2020/http://ada:pw@a.test/", "https://b.test/web/2020/http://a.test/"),
    ],
)
def test_secrets_are_taken_out(address, shown):
    assert without_secrets(address) == without_secrets(shown) == shown
    assert text_without_secrets(f'see "{address}", or {address}.') == f'see "{shown}", or {shown}.'


@pytest.mark.parametrize(
    "address",
    [
        "https://a.test:8080/@ada?mail=ada@b.test",
        "https://a.test/?key=annual-report-2024&sid=12&code=FR&session=2019&author=ada&pageToken=9f8a7b6c5d4e3f",
        "https://a.test/?state=North%20Dakota",
        "https://a.test/docs/token/getting-started-in-2024?q=token&&x#signature",
        "https://a.test/wiki/Token_(disambiguation)?",
        "abfs://container@account/a.html",
        "mailto:ada@a.test",
    ],
)
def test_an_ordinary_address_is_left_as_it_is(address):
    assert without_secrets(address) == address
