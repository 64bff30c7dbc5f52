"""An audit as a project has set it up."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.sources import Inputs, InputsLike, Progress, as_inputs
from aboutness.sources.files.folders import PAGE_NAME
from aboutness.sources.paths import at_any_depth, root_of
from aboutness.titles.audit import analyse
from aboutness.titles.method import Method
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.project.baseline import Baseline
from aboutness.titles.project.settings import Settings
from aboutness.titles.reports.sections import is_file
from aboutness.titles.reports.summary import Summary
from aboutness.titles.reports.wording import Standing, standing_of
from aboutness.titles.results import TitleResult, file_path
from aboutness.urls import is_address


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
    root = inputs.root or settings.root or baseline.root
    if root is None and _names_only_pages(inputs):
        settings = _at_any_depth(settings)
    results = analyse(
        replace(inputs, exclude=(*inputs.exclude, *settings.exclude), root=root),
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


def _names_only_pages(inputs: Inputs) -> bool:
    names = ("" if isinstance(name, Document) else os.fspath(name) for name in inputs.names)
    return all(PAGE_NAME.fullmatch(name) and not is_address(name) for name in names)


def _at_any_depth(settings: Settings) -> Settings:
    """Nothing says where the site of a file that is named alone begins, so it may be at any folder above it."""
    waivers = (replace(waiver, path=path) for waiver in settings.waivers for path in at_any_depth(waiver.path))
    exclude = (path for pattern in settings.exclude for path in at_any_depth(pattern))
    return replace(settings, waivers=tuple(waivers), exclude=tuple(exclude))


def _profiles(settings: Settings) -> Profiles:
    """A project's verdicts must not hang on what happens to be stored on one machine."""
    if settings.profile:
        return Profiles.named(settings.profile)
    return Profiles.none() if settings.file else Profiles.stored()


def write_baseline(results: Iterable[TitleResult], path: str | os.PathLike[str]) -> list[TitleResult]:
    """Store the findings of an audit that ran without a baseline, and give its results with them accepted.

    An earlier baseline's entries are kept for pages that could not be judged this time, or were not asked for.
    """
    earlier = Baseline.load_if_any(path)
    summary = Summary(whole_site=True)
    results = list(summary.counting(results))
    summary.check_fruitful()
    root = _shared_root(results)
    unseen = {file_path(result) for result in results if standing_of(result) == Standing.NOT_JUDGED}
    if root:
        others = {known.path for known in earlier.known}.difference(map(file_path, results))
        unseen |= {other for other in others if (root / other).is_file()}
    kept = {known for known in earlier.known if known.path in unseen}
    baseline = Baseline(Baseline.of(results).known | kept, root or earlier.root)
    baseline.save(path)
    return list(baseline.apply(results))


def _shared_root(results: Iterable[TitleResult]) -> Path | None:
    """The folder that the paths of these files start from, if they all have the same."""
    roots = {root_of(page.source, page.path) for page in results if is_file(page)}
    return Path(roots.pop()).resolve() if len(roots) == 1 else None
