"""Runs each job as a process of its own, so that start-up and memory count. Needs Linux or macOS."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import benchmarks
from benchmarks.inputs import FORMS, count_pages, write_input

COMMAND = (sys.executable, "-m", "aboutness")
JOBS = {
    "analyse": (*COMMAND, "analyse", "{input}", "--format", "jsonl"),
    "api": (sys.executable, "-c", "import sys, aboutness\nfor _ in aboutness.analyse(sys.argv[1]): pass", "{input}"),
    "train": (*COMMAND, "train", "{input}", "--output", "{output}"),
    "keywords": (*COMMAND, "keywords", "{input}"),
    "genre": (*COMMAND, "genre", "{input}", "--format", "jsonl"),
    "index": (*COMMAND, "index", "{input}", "--output", "{output}"),
}
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def measure(command: list[str], scratch: Path) -> str:
    environment = os.environ | {"ABOUTNESS_HOME": str(scratch / "home")}
    with (scratch / "errors").open("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment, cwd=scratch)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        errors.seek(0)
        if os.waitstatus_to_exitcode(status) not in (0, 1) or "Traceback" in errors.read():
            errors.seek(0)
            raise SystemExit(errors.read())
    return f"{wall:8.2f} {usage.ru_utime + usage.ru_stime:8.2f} {usage.ru_maxrss / MEGABYTE:10.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    parser.add_argument("--pages", nargs="+", type=int, help="default: one page, the folder's, and ten times those")
    options = parser.parse_args()

    print(f"{'job':9}{'input':6}{'pages':>8} {'wall s':>8} {'CPU s':>8} {'largest MB':>10}")
    # A child's peak memory starts at its parent's, so the pages are held in another process.
    with multiprocessing.Pool(1) as helper:
        count = helper.apply(count_pages, [options.folder])
        for form in options.forms:
            for size in options.pages or (1, count, 10 * count):
                with TemporaryDirectory() as name:
                    scratch = Path(name)
                    source = helper.apply(write_input, [options.folder, form, size, scratch])
                    for job in options.jobs:
                        command = [part.format(input=source, output=scratch / job) for part in JOBS[job]]
                        print(f"{job:9}{form:6}{size:8} {measure(command, scratch)}", flush=True)


if __name__ == "__main__":
    main()
