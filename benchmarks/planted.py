"""Plants wrong titles in real pages, and counts those that score higher than the lowest 5% of the real titles.

Each set is audited by the model that never saw it, so run `python -m training titles` first.
"""

import argparse
import logging
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aboutness import Document, Workers, analyse, read_page
from benchmarks.inputs.faults import Case, Planter, markup
from benchmarks.speed import command_of, scoring
from training.common import manifest, unpacked
from training.titles.held_out import use_models_without
from training.titles.page_sets import FOLDS

FOLD_OF = {name: fold for fold, names in enumerate(FOLDS) for name in names}
PAGES_A_SITE = 400
FALSE_ALARMS = 0.05


class Scored(NamedTuple):
    form: str
    program: str
    kind: str
    score: float


def sites(data_set: str) -> Iterator[list[Case]]:
    """A `multi-` set is one group of pages from many sites."""
    listed = defaultdict(list)
    for row in manifest(data_set):
        listed[row.get("site") or data_set].append(row)
    for site, rows in listed.items():
        chance = random.Random(site)
        pages = [read_page(_document(data_set, row)) for row in chance.sample(rows, min(len(rows), PAGES_A_SITE))]
        yield Planter(pages, one_site=data_set.startswith("site-")).cases(chance)


def _document(data_set: str, row: dict[str, str]) -> Document:
    html = (unpacked(data_set) / row["file"]).read_bytes()
    return Document(row["file"], html=html, charset="utf-8" if row.get("utf8") else None)


def scored(python: Path | None, data_set: str) -> list[Scored]:
    found = []
    for cases in sites(data_set):
        use_models_without(FOLD_OF[data_set])
        for form in ("intact", "headless"):
            with TemporaryDirectory() as folder:
                files = {Path(folder, case.page.source): case for case in cases}
                for file, case in files.items():
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(markup(case, headless=form == "headless"))
                scores = {"aboutness": {page.source: page.score for page in analyse(folder, workers=Workers(1))}}
                if python:
                    _, scores["coverage"] = scoring(command_of("coverage", Path(folder), python))
            for program, given in scores.items():
                found += [
                    Scored(form, program, case.kind, _counted(given.get(str(file)), case))
                    for file, case in files.items()
                    if case.kind
                ]
    return found


def _counted(score: float | None, case: Case) -> float:
    """No score counts against the program: as an alarm for a fair title, and as a miss for a fault."""
    return score if score is not None else -inf if case.kind == "fair" else inf


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.planted", description=__doc__)
    parser.add_argument("python", nargs="?", type=Path, help="a Python that has resiliparse, to compare with peers.py")
    parser.add_argument("--sets", nargs="+", choices=FOLD_OF, default=list(FOLD_OF))
    options = parser.parse_args()

    logging.disable(logging.WARNING)
    groups = defaultdict(lambda: defaultdict(list))
    for found in Workers().map(partial(scored, options.python), options.sets):
        for one in found:
            groups[one.form, one.program][one.kind].append(one.score)
    for (form, program), faults in groups.items():
        fair = sorted(faults.pop("fair"))
        threshold = fair[int(FALSE_ALARMS * len(fair))]
        missed = {kind: [score >= threshold for score in scores] for kind, scores in sorted(faults.items())}
        every = [is_missed for kind in missed.values() for is_missed in kind]
        kinds = ", ".join(f"{kind} {fmean(values):.1%}" for kind, values in missed.items())
        print(f"{form:9}{program:10} {len(fair)} fair; missed {fmean(every):.1%} of {len(every)} faults ({kinds})")


if __name__ == "__main__":
    main()
