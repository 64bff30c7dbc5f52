import shutil

import pytest
from loopback import Reply, page, redirect

from aboutness.page import ObstacleKind
from aboutness.sources import Network

pytest.importorskip("playwright")
pytestmark = pytest.mark.skipif(not (shutil.which("chromium") or shutil.which("google-chrome")), reason="no Chromium")

SCRIPT = {"Content-Type": "text/javascript"}


def shell(code="", src=""):
    script = f'<script src="{src}"></script>' if src else f"<script>{code}</script>"
    return f"<!doctype html><title></title><body>{script}</body>"


def test_a_crawl_sees_what_scripts_write_and_keeps_its_rules(site, other, read):
    app = f"""
        fetch("{other.url}/pixel").catch(() => {{}});
        new WebSocket("{other.url.replace("http", "ws")}/socket");
        fetch("/api", {{method: "POST", body: location.pathname}}).then(reply => reply.text()).then(name => {{
            document.title = name;
            document.body.innerHTML = `<p>All about ${{name}}</p><a href=/b>b</a><a href=/down>c</a><a href=/go>d</a>`;
        }});"""
    site.routes = {
        "/": shell(src="/old.js"),
        "/b": shell(src="/old.js"),
        "/old.js": redirect("/app.js"),
        "/app.js": Reply(app, headers=SCRIPT),
        "/api": lambda request: Reply(f"Café {request.body.decode()}", delay=0.6),
        "/down": shell(src="/down.js"),
        "/down.js": Reply(b"", 503, {"Retry-After": "0"}),
        "/go": shell("location.href = '/b'"),
    }
    # The other host is named too, so its own page gets the header, and the script of the first does not.
    other.routes = {"/plain": page("Plain")}
    network = Network(headers=(("X-Key", "k"),))
    home, _, second, down, stub = read(site.url, other.url + "/plain", crawl=True, render=True, network=network)
    assert (home.title, second.title) == ("Café /", "Café /b")
    assert "All about Café /b" in second.text
    assert "/down.js" in down.obstacle.reason
    assert stub.obstacle.kind is ObstacleKind.REDIRECT
    assert {request.headers["X-Key"] for request in site.requests} == {"k"}
    assert {request.headers["X-Key"] for request in other.requests if request.path == "/pixel"} == {None}
    assert "/socket" not in other.paths


def test_files_get_their_own_scripts_and_no_private_host(site, read, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / ".secret.json").write_text("{}")
    (tmp_path / "app.js").write_text(
        f"fetch('{site.url}/admin').catch(() => {{}}); new Image().src = '{site.url}/image';"
        "fetch('/.secret.json').then(reply => document.title = `Status ${reply.status}`)"
    )
    (tmp_path / "docs" / "a.html").write_text(shell(src="/app.js"))
    (tmp_path / "docs" / "b.html").write_bytes(page("Crème brûlée à Noël", "<script></script>").encode("cp1252"))
    (tmp_path / "docs" / "c.html").write_text(shell("while (true) {}"))
    (tmp_path / "docs" / "d.html").write_text("<p>Only a fragment</p>")
    scripted, plain, endless, fragment = read(tmp_path, render=True, network=Network(timeout=3))
    assert (scripted.title, plain.title) == ("Status 404", "Crème brûlée à Noël")
    assert "did not finish" in endless.obstacle.reason
    assert fragment.obstacle.kind is ObstacleKind.FRAGMENT
    assert not site.requests


def test_hash_routes_are_pages_and_open_shadow_roots_are_text(site, cli):
    app = """
        if (!location.hash) location.hash = "#/plums";
        const fruit = location.hash.slice(2);
        document.title = `Growing ${fruit}`;
        document.body.innerHTML = "<fruit-page><span slot=tip>Thin them in June.</span></fruit-page>";
        const outer = document.querySelector("fruit-page").attachShadow({mode: "open"});
        outer.innerHTML = `<h1>Growing ${fruit}</h1><div></div><slot name=tip></slot><a href="#/pears">More</a>`;
        outer.querySelector("div").attachShadow({mode: "open"}).innerHTML = `<p>Growing ${fruit} takes mulch.</p>`;"""
    site.routes = {"/": shell(src="/app.js"), "/app.js": Reply(app, headers=SCRIPT)}
    stub, *pages = cli("analyse", site.url, "--crawl", "--render", "--format", "jsonl").rows
    assert (stub["verdict"], stub["missed"]) == ("inapplicable", False)
    assert [(row["path"], row["title"]) for row in pages] == [
        ("#/plums", "Growing plums"),
        ("#/pears", "Growing pears"),
    ]
    assert all(row["score"] is not None and "mulch" in row["key_terms"] for row in pages)
