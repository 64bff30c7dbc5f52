"""Times a whole default audit beside the two scripts in peers.py, each as a process, in turn."""

import argparse
import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.cost import ABOUTNESS, COST_HEADINGS, PRINTED, Cost, measure
from training.common import folder_of

SETS = ("wcxb-dev", "site-debian-docs", "real-sites")
PEERS = ("coverage", "usual")
# Redirects and empty pages have no score. A program that leaves out more has not done the work.
LEAST_SCORED = 0.75


def command_of(program: str, folder: Path, python: Path | None) -> list[str]:
    if program in PEERS:
        return [str(python.absolute()), "-I", str(Path(__file__).with_name("peers.py")), program, str(folder)]
    return [*ABOUTNESS, "analyse", str(folder), "--format", "jsonl"]


def scoring(command: list[str]) -> tuple[Cost, dict[str, float]]:
    """What it cost, and the score of each file that got one."""
    with TemporaryDirectory() as scratch:
        cost = measure(command, Path(scratch))
        rows = map(json.loads, Path(scratch, PRINTED).read_bytes().splitlines())
    return cost, {row["source"]: row["score"] for row in rows if row["score"] is not None}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("python", type=Path, help="a Python that has resiliparse, trafilatura and scikit-learn")
    parser.add_argument("sets", nargs="*", default=SETS, help="folders or data sets (default: %(default)s)")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--rounds", type=int, default=3, help="the median counts (default: %(default)s)")
    options = parser.parse_args()

    for folder in [folder_of(name) for name in options.sets]:
        pages = sum(file.is_file() for file in folder.rglob("*.htm*"))
        runs = {program: [] for program in ("aboutness", *options.peers)}
        for _ in range(options.rounds):
            for program, costs in runs.items():
                cost, scores = scoring(command_of(program, folder, options.python))
                if len(scores) < LEAST_SCORED * pages:
                    raise SystemExit(f"{program} scored only {len(scores)} of the {pages} pages in {folder}")
                costs.append(cost)
        medians = {program: Cost(*map(median, zip(*costs, strict=True))) for program, costs in runs.items()}
        print(f"{f'{folder.name}, {pages:,} pages':32} {COST_HEADINGS} {'times our wall':>15}")
        for program, cost in medians.items():
            print(f"{program:32} {cost} {cost.wall / medians['aboutness'].wall:15.2f}", flush=True)


if __name__ == "__main__":
    main()
