import shutil
import ssl
import subprocess

import pytest
from loopback import page, redirect, serve

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For 127.0.0.1 alone, signed by itself, with its key beside it."""
    file = tmp_path_factory.mktemp("tls") / "site.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*request.split(), "-keyout", file.with_suffix(".key"), "-out", file], check=True, capture_output=True
    )
    return file


@pytest.fixture
def secure(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    with serve({"/": page("Pear trees", links=["/plums"]), "/plums": page("Plum trees")}, context) as server:
        yield server


def test_a_crawl_follows_a_site_to_https_once_its_certificate_is_trusted(cli, site, secure, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    site.routes["/"] = redirect(secure.url, 301)
    run = cli("analyse", site.url, "--crawl", "--format", "jsonl")
    assert [(row["source"], row["title"]) for row in run.rows] == [
        (f"{secure.url}/", "Pear trees"),
        (f"{secure.url}/plums", "Plum trees"),
    ]


def test_an_unknown_certificate_is_refused_before_anything_is_sent(cli, secure):
    run = cli("analyse", secure.url, "--ignore-robots", "--header", "Authorization: Bearer secret")
    assert (run.status, secure.requests) == (2, [])
    assert "the certificate of 127.0.0.1 is not trusted" in run.stderr


def test_a_trusted_certificate_for_another_host_is_refused(cli, secure, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    run = cli("analyse", secure.url.replace("127.0.0.1", "localhost"))
    assert (run.status, secure.requests) == (2, [])
    assert "the certificate of localhost is not trusted" in run.stderr


def test_on_macos_the_roots_of_certifi_are_trusted(read, secure, certificate, monkeypatch):
    certifi = pytest.importorskip("certifi")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    assert [each.title for each in read(secure.url)] == ["Pear trees"]
