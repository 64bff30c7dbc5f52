"""Times every command and its call in the Python API, on a small input and a large one.

Fifty pages come with one topic. Only `corpus archive` is left out, because its time is the Wayback Machine's.
"""

import argparse
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aboutness.corpus.nuggets import prepare_pipeline
from benchmarks.cost import ABOUTNESS, COST_HEADINGS, measure
from benchmarks.inputs.labelled import write_labelled
from benchmarks.inputs.sites import FORMS, site_pages
from benchmarks.inputs.topics import PAGES_A_TOPIC, write_topics
from training.common import folder_of


class Job(NamedTuple):
    """Both forms may name an `{input}`, and write to `out`."""

    arguments: str
    call: str


JOBS = {
    "analyse": Job("analyse {site} --format jsonl", "analyse({site})"),
    "analyse-html": Job("analyse {site} --format html", "write_report(aboutness.analyse({site}), sys.stdout, 'html')"),
    "fix": Job("fix {files}", "plan_fixes({files}).diff()"),
    "train": Job("train {site} -o out", "train({site}, output='out')"),
    "profiles": Job("profiles", "list_profiles()"),
    "keywords": Job("keywords {site}", "keywords({site})"),
    "genre": Job("genre {site}", "classify_genres({site})"),
    "genre-train": Job("genre {labelled} --train -o out", "train_genres({labelled}).model.save('out')"),
    "nuggets": Job("nuggets {dump} --pipeline {pipeline}", "extract_nuggets({dump}, pipeline={pipeline})"),
    "index-html": Job("index {site} -o out", "index_pages({site}, 'out')"),
    "index": Job("index {wet} -o out", "index_pages({wet}, 'out')"),
    "build": Job(
        "corpus build {dump} --search citations --search {index} --pipeline {pipeline} -o out",
        "build_corpus({dump}, 'out', search=['citations', {index}], pipeline={pipeline})",
    ),
    "check": Job("corpus check {build}", "check_corpus({build})"),
    "report": Job("corpus report {build} -o out", "report_corpus({build}, 'out')"),
    "verify": Job("corpus verify {build}", "verify_corpus({build})"),
    "export": Job("corpus export {build} --format hmds -o out", "export_corpus({build}, 'out', format='hmds')"),
    "rebuild": Job("corpus rebuild {build} --search {index} -o out", "rebuild_corpus({build}, 'out', search={index})"),
    "evaluate-titles": Job("evaluate titles {site}", "evaluate_titles({site})"),
    "evaluate-nuggets": Job(
        "evaluate nuggets {export} --pipeline {pipeline}", "evaluate_nuggets({export}, pipeline={pipeline})"
    ),
    "evaluate-genres": Job("evaluate genres {labelled}", "evaluate_genres({labelled})"),
}
PROGRAM = """\
import sys, collections.abc, aboutness
if isinstance(result := aboutness.{}, collections.abc.Iterator):
    collections.deque(result, maxlen=0)
"""


class Bench(dict[str, str | list[str]]):
    """The inputs of one size, by name. Each is made when it is first needed, and a job's output is named after it."""

    def __init__(self, folder: Path, site: Path, form: str, pages: int) -> None:
        self.folder, self.site, self.form, self.pages = folder, site, form, pages

    def __missing__(self, name: str) -> str | list[str]:
        if name in JOBS:
            self.run(name, "command")
        elif name in ("dump", "wet"):
            self["dump"], self["wet"] = write_topics(max(1, self.pages // PAGES_A_TOPIC), self.folder)
        elif name in FORMS:
            self[name] = str(FORMS[name](site_pages(self.site, self.pages), self.folder))
        elif name == "labelled":
            self[name] = str(write_labelled(self.pages, self.folder))
        else:
            self[name] = self[self.form] if name == "site" else prepare_pipeline("en")
        return self[name]

    def run(self, name: str, way: str) -> None:
        job, place = JOBS[name], self.folder / f"{name}-{way}"
        if way == "command":
            command = list(ABOUTNESS)
            for word in job.arguments.split():
                value = self[word[1:-1]] if word.startswith("{") else word
                command += [value] if isinstance(value, str) else value
        else:
            call = re.sub(r"{(\w+)}", lambda field: repr(self[field[1]]), job.call)
            command = [sys.executable, "-c", PROGRAM.format(call)]
        place.mkdir()
        cost = measure(command, place)
        self.setdefault(name, str(place / "out"))
        written = sum(path.stat().st_size for path in place.rglob("*") if path.is_file())
        print(f"{name:17}{way:8}{self.pages:8} {cost} {written / 2**20:10.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--ways", nargs="+", choices=("command", "api"), default=["command", "api"])
    parser.add_argument("--pages", nargs="+", type=int, default=[50, 2000], help="default: %(default)s")
    parser.add_argument("--site", default="site-debian-docs", help="a folder or a data set (default: %(default)s)")
    parser.add_argument("--form", choices=FORMS, default="files", help="how the site is stored")
    options = parser.parse_args()

    site = folder_of(options.site)
    print(f"{'job':17}{'way':8}{'pages':>8} {COST_HEADINGS} {'written MB':>10}")
    for pages in options.pages:
        with TemporaryDirectory() as folder:
            bench = Bench(Path(folder), site, options.form, pages)
            # In the table's order, so that no job has been run already for the sake of another.
            for name in filter(options.jobs.__contains__, JOBS):
                for way in options.ways:
                    bench.run(name, way)


if __name__ == "__main__":
    main()
