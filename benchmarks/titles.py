"""Measures the audit on real sites and on titles that their owners mended, with models that never saw those owners.

Run `python -m training titles` first, which leaves a model for each fold.
"""

import argparse
import logging
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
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


def labelled_pages(check: Checker, site: RealSite) -> list[tuple[str, Answer]]:
    answers = check(unpacked(LABELLED) / site.name, site.fold)
    pages = (row for row in site.rows if row["label"] in ("fair", "wrong", "feed"))
    return [(row["label"], answers.get(row["file"].partition("/")[2], Answer())) for row in pages]


def mended_pages(check: Checker, site: RealSite) -> list[tuple[Answer, Answer | None]]:
    """Before and after. Some owners' new titles are wrong too, and those are left out."""
    if not (rows := [row for row in site.rows if row["kind"] in FAULTS]):
        return []
    with TemporaryDirectory() as scratch:
        copy = partial(shutil.copytree, dst=Path(scratch, "site"), dirs_exist_ok=True)
        old, new = (check(copy(unpacked(MENDED) / state / site.name), site.fold) for state in ("before", "after"))
    return [
        (old.get(row["path"], Answer()), None if row["new_title_flawed"] else new.get(row["path"], Answer()))
        for row in rows
    ]


def site_figures(sites: list[list[tuple[str, Answer]]]) -> Iterator[tuple[str, Iterable[float]]]:
    fair = [answer for site in sites for label, answer in site if label == "fair"]
    caught = [[answer.fails for label, answer in site if label == "wrong"] for site in sites]
    agreed = [[label == "wrong" for label, answer in site if answer.fails] for site in sites]
    yield "Wrong titles that fail, as a mean over sites", map(fmean, filter(None, caught))
    yield "Fair titles that fail", (answer.fails for answer in fair)
    yield "Fair titles left undecided", (answer.verdict not in (Verdict.PASSED, Verdict.FAILED) for answer in fair)
    yield "Failures whose title is wrong", (fmean(site) for site in agreed for _ in site[:FAILURES_A_SITE])


def mending_figures(sites: list[list[tuple[Answer, Answer | None]]]) -> Iterator[tuple[str, Iterable[float]]]:
    pairs = [(old, new) for site in sites for old, new in site if new]
    yield "The old title fails and the mended one does not", (old.fails and not new.fails for old, new in pairs)
    yield "The old title passes", (old.verdict is Verdict.PASSED for site in sites for old, _ in site)
    yield "The mended title fails", (new.fails for _, new in pairs)
    yield (
        "The suggestion is close to the owner's",
        (_is_close(old.suggestion, new.title) for old, new in pairs if old.fails),
    )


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
        print(f"{fmean(values):6.1%}  {name}")


if __name__ == "__main__":
    main()
