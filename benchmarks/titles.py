"""Measures the audit on real sites and on titles that their owners mended, with models that never saw those owners.

Run `python -m training titles` first, which leaves a model for each fold.
"""

import argparse
import logging
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aboutness import Verdict, Workers, analyse, map_pages
from aboutness.language.words import words
from training.common import unpacked
from training.titles.held_out import use_models_without
from training.titles.real_sites import LABELLED, MENDED, RealSite, real_sites

FAULTS = ("other-page", "detail", "placeholder", "typo")
CLOSE = 0.8
# A few sites hold most of the wrong titles, so none counts for more failures than this.
FAILURES_A_SITE = 5


class Answer(NamedTuple):
    verdict: Verdict | None = None
    title: str | None = None
    suggestion: str | None = None

    @property
    def fails(self) -> bool:
        return self.verdict is Verdict.FAILED


Figure = tuple[str, list[float]]
"""A name, and the values of which it is the mean."""
Checker = Callable[[Path, int], dict[str, Answer]]
"""From a site's folder and its fold to the answer for each path."""


def audit(folder: Path, fold: int) -> dict[str, Answer]:
    use_models_without(fold)
    return {one.path: Answer(one.verdict, one.title, one.suggestion) for one in analyse(folder, workers=Workers(1))}


def crawler_rules(folder: Path, fold: int) -> dict[str, Answer]:
    """What site crawlers check: a missing or repeated title fails."""
    titles = dict(map_pages(lambda page: (page.document.path, page.title), folder, workers=Workers(1)))
    uses = Counter(titles.values())
    return {
        path: Answer(Verdict.PASSED if title and uses[title] == 1 else Verdict.FAILED, title)
        for path, title in titles.items()
    }


class Mending(NamedTuple):
    kind: str
    old: Answer
    new: Answer | None
    """Some owners' new titles are wrong too, and those are left out."""

    @property
    def is_told(self) -> bool:
        return self.old.fails and not self.new.fails


def labelled_pages(check: Checker, site: RealSite) -> list[tuple[dict[str, str], Answer]]:
    answers = check(unpacked(LABELLED) / site.name, site.fold)
    pages = (row for row in site.rows if row["label"] in ("fair", "wrong", "feed"))
    return [(row, answers.get(row["file"].partition("/")[2], Answer())) for row in pages]


def mended_pages(check: Checker, site: RealSite) -> list[Mending]:
    if not (rows := [row for row in site.rows if row["kind"] in FAULTS]):
        return []
    with TemporaryDirectory() as scratch:
        copy = partial(shutil.copytree, dst=Path(scratch, "site"), dirs_exist_ok=True)
        old, new = (check(copy(unpacked(MENDED) / state / site.name), site.fold) for state in ("before", "after"))
    return [
        Mending(row["kind"], old.get(path, Answer()), None if row["new_title_flawed"] else new.get(path, Answer()))
        for path, row in ((row["path"], row) for row in rows)
    ]


def site_figures(sites: list[list[tuple[dict[str, str], Answer]]]) -> Iterator[Figure]:
    fair = [answer for site in sites for row, answer in site if row["label"] == "fair"]
    caught = [[answer.fails for row, answer in site if row["label"] == "wrong"] for site in sites]
    agreed = [[row["label"] == "wrong" for row, answer in site if answer.fails] for site in sites]
    yield "Wrong titles that fail, as a mean over sites", [fmean(site) for site in caught if site]
    yield "Fair titles that fail", [answer.fails for answer in fair]
    yield "Fair titles left undecided", [answer.verdict not in (Verdict.PASSED, Verdict.FAILED) for answer in fair]
    yield "Failures whose title is wrong", [fmean(site) for site in agreed for _ in site[:FAILURES_A_SITE]]
    groups = defaultdict(list)
    for row, answer in chain.from_iterable(sites):
        groups[f"  Pages that fail: {row['label']}, {row['kind'] or row['role']}"].append(answer.fails)
    yield from sorted(groups.items())


def mending_figures(sites: list[list[Mending]]) -> Iterator[Figure]:
    every = list(chain.from_iterable(sites))
    pairs = [one for one in every if one.new]
    failed = [one for one in pairs if one.old.fails]
    yield "The old title fails and the mended one does not", [one.is_told for one in pairs]
    yield from ((f"  {kind}", [one.is_told for one in pairs if one.kind == kind]) for kind in FAULTS)
    yield "The old title passes", [one.old.verdict is Verdict.PASSED for one in every]
    yield "The mended title fails", [one.new.fails for one in pairs]
    yield "The suggestion is close to the owner's", [_is_close(one.old.suggestion, one.new.title) for one in failed]
    yield "There is no suggestion", [not one.old.suggestion for one in failed]


def _is_close(suggestion: str | None, title: str | None) -> bool:
    ours, theirs = set(words(suggestion or "")), set(words(title or ""))
    return bool(ours) and 2 * len(ours & theirs) >= CLOSE * (len(ours) + len(theirs))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.titles", description=__doc__)
    parser.add_argument("data", choices=(LABELLED, MENDED))
    parser.add_argument("--fold", type=int, choices=range(5), help="default: all five")
    parser.add_argument("--crawler", action="store_true", help="measure the rules of site crawlers instead")
    options = parser.parse_args()

    logging.disable(logging.WARNING)
    judge, figures = (labelled_pages, site_figures) if options.data == LABELLED else (mended_pages, mending_figures)
    sites = [site for site in real_sites() if site.data_set == options.data and options.fold in (None, site.fold)]
    answers = Workers().map(partial(judge, crawler_rules if options.crawler else audit), sites)
    for name, values in figures(list(answers)):
        if values:
            print(f"{fmean(values):6.1%} of {len(values):5}  {name}")


if __name__ == "__main__":
    main()
