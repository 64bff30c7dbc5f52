"""An audit as a project has set it up."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.sources import Inputs, InputsLike, Progress, as_inputs
from aboutness.sources.folders import PAGE_NAME
from aboutness.sources.paths import at_any_depth, names_an_asset, root_of
from aboutness.storage import updating
from aboutness.titles.audit import analyse
from aboutness.titles.chosen.titles import TitlesLike
from aboutness.titles.method import Method
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.project.baseline import Baseline
from aboutness.titles.project.settings import Settings
from aboutness.titles.reports.sections import is_file
from aboutness.titles.reports.summary import Summary
from aboutness.titles.results import TitleResult, file_path
from aboutness.urls import is_address, url_path


def analyse_project(
    inputs: InputsLike,
    settings: Settings,
    *,
    draft: str | None = None,
    titles: TitlesLike | None = None,
    method: Method | None = None,
    profiles: Profiles | None = None,
    concepts: str | os.PathLike[str] | None = None,
    count_links: bool = False,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """`analyse` under a project's settings, with waived and known findings moved to `accepted`."""
    inputs = as_inputs(inputs)
    selected, settings, baseline = under_settings(inputs, settings)
    results = analyse(
        selected,
        threshold=settings.threshold,
        ignore=settings.ignored,
        draft=draft,
        titles=titles,
        method=method,
        profiles=profiles or profiles_of(settings),
        concepts=concepts,
        count_links=count_links,
        workers=workers,
        progress=progress,
    )
    return baseline.apply(settings.apply(results), picked=_picks_pages(inputs, selected.root))


def under_settings(inputs: Inputs, settings: Settings) -> tuple[Inputs, Settings, Baseline]:
    """The pages that the settings select, the settings as they apply to those, and their baseline."""
    baseline = Baseline.load(settings.baseline) if settings.baseline else Baseline()
    root = inputs.root or settings.root or baseline.root
    if root is None and _names_only_pages(inputs):
        settings = _at_any_depth(settings)
    return replace(inputs, exclude=(*inputs.exclude, *settings.exclude), root=root), settings, baseline


def _picks_pages(inputs: Inputs, root: str | os.PathLike[str] | None) -> bool:
    """Whether the inputs are only some of a site's pages, by the user's choice."""
    if inputs.include or inputs.exclude or inputs.max_pages or inputs.max_depth is not None:
        return True
    return any(isinstance(name, Document) or _is_part(os.fspath(name), inputs.crawl, root) for name in inputs.names)


def _is_part(name: str, crawl: bool, root: str | os.PathLike[str] | None) -> bool:
    if is_address(name):
        # A crawl from /docs/ covers only that folder. With no crawl, an address is one page unless it is a sitemap's.
        return "/" in url_path(name) if crawl else not names_an_asset(name)
    if root and Path(name).is_dir():
        return Path(root).resolve() in Path(name).resolve().parents
    return bool(PAGE_NAME.fullmatch(name))


def _names_only_pages(inputs: Inputs) -> bool:
    names = ("" if isinstance(name, Document) else os.fspath(name) for name in inputs.names)
    return all(PAGE_NAME.fullmatch(name) and not is_address(name) for name in names)


def _at_any_depth(settings: Settings) -> Settings:
    """The settings with patterns that match from any folder, for files that are named without their site's root."""
    waivers = (replace(waiver, path=path) for waiver in settings.waivers for path in at_any_depth(waiver.path))
    exclude = (path for pattern in settings.exclude for path in at_any_depth(pattern))
    return replace(settings, waivers=tuple(waivers), exclude=tuple(exclude))


def profiles_of(settings: Settings) -> Profiles:
    """With a settings file, stored profiles are not used, so that every machine gives the same verdicts."""
    if settings.profile:
        return Profiles.named(settings.profile)
    return Profiles.none() if settings.file else Profiles.stored()


def write_baseline(results: Iterable[TitleResult], path: str | os.PathLike[str]) -> list[TitleResult]:
    """Store the findings of an audit that ran without a baseline, and give its results with them accepted.

    An earlier baseline's entries are kept for every page that was not judged this time, unless its file is gone.
    """
    # Refuse a file that is no baseline now, and not after a long audit.
    Baseline.load_if_any(path)
    summary = Summary(whole_site=True)
    results = list(summary.counting(results))
    summary.check_fruitful()
    with updating(Path(path)):
        baseline = _brought_up_to_date(Baseline.load_if_any(path), results)
        baseline.save(path)
    return list(baseline.apply(results))


def _brought_up_to_date(earlier: Baseline, results: list[TitleResult]) -> Baseline:
    new, root = Baseline.of(results), _shared_root(results)
    kept = earlier.paths - {path for path, _ in new.pages}
    if root and earlier.root:
        # Drop the entries of deleted files. Those of web pages stay, since this run may just not have reached them.
        kept = {path for path in kept if any(os.path.isfile(top / path) for top in (root, earlier.root))}  # noqa: PTH113
    if not root or (earlier.root and root.is_relative_to(earlier.root)):
        root = earlier.root
    elif not earlier.root and kept and not any(os.path.isfile(root / path) for path in earlier.paths):  # noqa: PTH113
        root = None  # The earlier paths start from somewhere else.
    return earlier.merged(replace(new, root=root), kept, is_part=bool(kept.difference(map(file_path, results))))


def _shared_root(results: Iterable[TitleResult]) -> Path | None:
    """The folder that the paths of these files start from, if they all have the same."""
    roots = {root_of(page.source, page.path) for page in results if is_file(page)}
    return Path(roots.pop()).resolve() if len(roots) == 1 else None
