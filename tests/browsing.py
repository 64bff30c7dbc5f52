"""Opens HTML reports in a real browser."""

import os
import shutil

import pytest
from made_results import report
from playwright.sync_api import sync_playwright


def require(found, cure):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(cure)


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    require(executable, "put Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report from a file, and sees that it raises no error and asks for nothing else."""
    pages, complaints = [], []

    def show(results=None, language="en", **options):
        """Without results, it opens the report that is in the test's folder."""
        file = tmp_path / "report.html"
        if results is not None:
            file.write_text(report(results, "html", language=language), encoding="utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
        page.goto(file.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert not complaints


def column(page, selector):
    return page.locator(f"#rows {selector}").all_text_contents()
