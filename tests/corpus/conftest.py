import json
import os
import shutil
from pathlib import Path

import pytest
from spacy_pipelines import english, pipelines  # noqa: F401

from aboutness.corpus.report import report_corpus
from aboutness.corpus.search.index_writer import index_pages
from aboutness.corpus.topics import Topic
from aboutness.parallel import Workers

EXAMPLES = Path(__file__).parents[2] / "examples" / "corpus"
VERSION_1 = Path(__file__).parent / "v1"


@pytest.fixture(autouse=True)
def no_real_services(monkeypatch):
    """A test that forgets its mock fails on this, which is no address, and reaches no one."""
    for name in ("SEARXNG_URL", "BRAVE_API_URL", "WAYBACK_URL"):
        monkeypatch.setenv(name, "not-set-by-the-test")
    for name in ("BRAVE_API_KEY", "WAYBACK_ACCESS_KEY", "WAYBACK_SECRET_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def topics():
    rows = map(json.loads, (EXAMPLES / "topics.jsonl").read_bytes().splitlines())
    return [Topic(row["id"], row["title"], row["summary"]) for row in rows]


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "index"
    index_pages(EXAMPLES / "pages", folder, workers=Workers(1))
    return folder


@pytest.fixture
def corpus(tmp_path):
    """A copy of the example corpus, as format version 1 stored it."""
    return shutil.copytree(VERSION_1 / "corpus", tmp_path / "corpus")


@pytest.fixture
def stored_index(tmp_path):
    return shutil.copytree(VERSION_1 / "index", tmp_path / "index")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("put Chromium on the PATH")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as opened:
        yield opened


@pytest.fixture
def show_report(browser):
    """Opens a corpus's report, and sees that it raises no error."""
    complaints = []

    def show(folder, **options):
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(report_corpus(folder).as_uri())
        return page

    yield show
    assert not complaints
