"""An audit as a project has set it up."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, as_inputs
from aboutness.titles.audit import analyse
from aboutness.titles.baseline import Baseline, file_path
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.ranking.method import Method
from aboutness.titles.reports.summary import Summary
from aboutness.titles.reports.wording import Standing, standing_of
from aboutness.titles.results import TitleResult
from aboutness.titles.settings import Settings


def analyse_project(
    inputs: InputsLike,
    settings: Settings,
    *,
    draft: str | None = None,
    method: Method | None = None,
    profiles: Profiles | None = None,
    concepts: str | os.PathLike[str] | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """`analyse` under a project's settings, with waived and known findings moved to `accepted`."""
    baseline = Baseline.load(settings.baseline) if settings.baseline else Baseline()
    inputs = as_inputs(inputs)
    results = analyse(
        replace(inputs, exclude=(*inputs.exclude, *settings.exclude)),
        threshold=settings.threshold,
        ignore=settings.ignored,
        draft=draft,
        method=method,
        profiles=profiles or _profiles(settings),
        concepts=concepts,
        workers=workers,
        progress=progress,
    )
    return baseline.apply(settings.apply(results))


def _profiles(settings: Settings) -> Profiles:
    """A project's verdicts must not hang on what happens to be stored on one machine."""
    if settings.profile:
        return Profiles.named(settings.profile)
    return Profiles.none() if settings.file else Profiles.stored()


def write_baseline(results: Iterable[TitleResult], path: str | os.PathLike[str]) -> list[TitleResult]:
    """Store the findings of an audit that ran without a baseline, and give its results with them accepted.

    An earlier baseline's entries are kept for pages that could not be judged this time.
    """
    earlier = Baseline.load(path) if Path(path).is_file() and Path(path).stat().st_size else Baseline()
    summary = Summary(whole_site=True)
    results = list(summary.counting(results))
    summary.check_fruitful()
    unseen = {file_path(result) for result in results if standing_of(result) == Standing.NOT_JUDGED}
    baseline = Baseline(Baseline.of(results).known | {known for known in earlier.known if known.path in unseen})
    baseline.save(path)
    return list(baseline.apply(results))
