"""Times each format of report on generated results, and then the HTML report in Chromium."""

import argparse
import runpy
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from aboutness.titles.reports import FORMATS
from training.common import PROJECT

# The tests are no package, so their maker of results is loaded by its path.
site, report = map(runpy.run_path(str(PROJECT / "tests" / "made_results.py")).get, ("site", "report"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reports", description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    count = parser.parse_args().results
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("This benchmark needs `chromium` on the PATH.")
    results = list(site(count))
    for format in FORMATS:
        start = time.process_time()
        size = len(report(results, format))
        print(f"{format}: {time.process_time() - start:.2f} s, {size / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (file := Path(folder, "report.html")).write_text(report(results, "html"), encoding="utf-8")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        steps = {
            "open": lambda: page.goto(file.as_uri()),
            "first search": lambda: page.fill("[name=search]", "pea"),
            "search": lambda: page.fill("[name=search]", "pear"),
            "filter": lambda: page.select_option("[name=standing]", "failed"),
            "accept": lambda: page.get_by_role("button", name="Accept", exact=True).first.click(),
            "clear": lambda: page.click("#clear"),
            "sort by title": lambda: page.click("[data-sort=title]"),
            "sort by address": lambda: page.click("[data-sort=address]"),
        }
        before = 0
        for name, step in steps.items():
            step()
            metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
            print(f"{name}: {metrics['TaskDuration'] - before:.2f} s")
            before = metrics["TaskDuration"]


if __name__ == "__main__":
    main()
