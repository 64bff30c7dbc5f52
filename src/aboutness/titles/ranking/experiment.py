"""The thesis's experiment (sections 5.1.4 and 5.2.4), on any site."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress
from aboutness.titles.method import Method, Metric, Ranker, Reduction, Step, StopWords
from aboutness.titles.profiles.pages import TitledPage, by_language, learn_pages, with_subjects
from aboutness.titles.ranking.calibration import even_sample
from aboutness.titles.ranking.collection import Collection
from aboutness.titles.ranking.metrics import Placing, measure
from aboutness.titles.ranking.trials import trials

FEWEST_PAGES = 10


class ExperimentRow(NamedTuple):
    """Means from 0 to 1. A title that a step leaves with no terms scores 0, so that all rows cover the same pages."""

    language: str
    pages: int
    step: str
    ranker: Ranker
    f1: float
    average_precision: float
    subject_f1: float
    subject_average_precision: float
    """The thesis scores whole titles. These two leave out the site's template."""


@dataclass(frozen=True, slots=True)
class TitleExperiment:
    rows: tuple[ExperimentRow, ...]
    skipped: Counter[str]
    """By reason."""


def evaluate_titles(
    inputs: InputsLike, *, sample: int = 200, workers: Workers | None = None, progress: Progress | None = None
) -> TitleExperiment:
    """Scores up to `sample` pages of each language, each with rankers trained on all the others."""
    if sample < 1:
        raise AboutnessError(f"the sample must be at least 1 page, not {sample}")
    pages, skipped = learn_pages(inputs, workers, progress)
    groups = by_language(with_subjects(pages))
    large = {language: group for language, group in groups.items() if len(group) >= FEWEST_PAGES}
    if not large:
        most = max(map(len, groups.values()))
        raise AboutnessError(f"the experiment needs {FEWEST_PAGES} usable pages in one language, and found {most}")
    skipped["rare-language"] = len(pages) - sum(map(len, large.values()))
    sites = {
        language: (Collection([page.counted for page in group]), even_sample(group, sample))
        for language, group in large.items()
    }
    tasks = [(language, *stage) for language in large for stage in stages(language)]
    rows = (workers or Workers()).map(partial(_rows, sites), tasks)
    return TitleExperiment(tuple(chain.from_iterable(rows)), +skipped)


def stages(language: str) -> Iterator[tuple[str, Method]]:
    """The experiment's rows. A "+" row adds a step to the last "+" row, and an "or" row does that step another way."""
    method = Method(stop_words=StopWords.NONE, reduction=Reduction.NONE, steps=frozenset())
    yield "words", method
    yield "+ stop list", replace(method, stop_words=StopWords.LIST)
    yield "or stop words by frequency", replace(method, stop_words=StopWords.FREQUENCY)
    method = Method(steps=frozenset())
    yield "+ hybrid lemmas", method
    yield "or dictionary lemmas", replace(method, reduction=Reduction.DICTIONARY)
    yield "or Snowball stems", replace(method, reduction=Reduction.SNOWBALL)
    if language == "en":
        yield "or Porter stems", replace(method, reduction=Reduction.PORTER)
    for step in Step:
        method = replace(method, steps=method.steps | {step})
        if step is not Step.COMPOUNDS or language == "de":
            yield f"+ {step}", method


def _rows(
    sites: Mapping[str, tuple[Collection, Sequence[TitledPage]]], task: tuple[str, str, Method]
) -> list[ExperimentRow]:
    language, name, method = task
    site, tried = sites[language]
    wholes, subjects, _ = zip(*trials(tried, method, site, wrong_titles=False), strict=True)
    rows = []
    for ranker in Ranker:
        means = [
            _mean([page.get(ranker) for page in pages], metric)
            for pages in (wholes, subjects)
            for metric in (Metric.F1, Metric.AVERAGE_PRECISION)
        ]
        rows.append(ExperimentRow(language, len(tried), name, ranker, *means))
    return rows


def _mean(placings: Sequence[Placing | None], metric: Metric) -> float:
    return fmean(measure(placing, metric, beta=1) if placing else 0 for placing in placings)
