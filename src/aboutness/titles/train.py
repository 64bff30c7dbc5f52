"""Learns a site's profile (section 7.1)."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress
from aboutness.sources.destination import apart_from
from aboutness.storage import updating
from aboutness.titles.method import Method
from aboutness.titles.profiles.file import ProfileFile
from aboutness.titles.profiles.pages import LearnedPage, TitledPage, by_language, learn_pages, merged, with_subjects
from aboutness.titles.profiles.profile import write_profile
from aboutness.titles.profiles.scope import ProfileScope
from aboutness.titles.profiles.store import name_for, open_profile, stored_path
from aboutness.titles.profiles.summary import Calibration, LanguageSummary, ProfileSummary
from aboutness.titles.ranking.calibration import FEWEST_PAGES, calibrate, even_sample
from aboutness.titles.ranking.collection import Collection
from aboutness.titles.ranking.trials import trials

# The rankers are compared on this many pages of a language, which is enough to tell them apart.
PAGES_TRIED = 100


@dataclass(frozen=True, slots=True)
class Training:
    name: str
    path: Path
    summary: ProfileSummary
    learned: int
    """The pages of this run, some of which the profile may have had already."""
    earlier: int
    """The pages that it keeps from earlier runs."""
    skipped: Counter[str]
    """By reason."""


def train(
    inputs: InputsLike,
    *,
    name: str | None = None,
    output: str | os.PathLike[str] | None = None,
    replace: bool = False,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Training:
    """Store the profile under `name`, which by default is the site's, or write it to the file `output`.

    A profile that is there already is extended, unless `replace` is set. A page that it has is replaced.
    """
    if name is not None and output is not None:
        raise AboutnessError("a profile goes under a name or into a file, not both")
    path = Path(output) if output is not None else None if name is None else stored_path(name)
    inputs = apart_from(inputs, path)
    if path and path.exists() and not (replace and path.is_file()):
        # Refuse a damaged profile now, and not after a long crawl.
        ProfileFile(path).summary()
    new, skipped = learn_pages(inputs, workers, progress)
    # The lock is taken only now, so that another run need not wait while pages are read.
    with updating(path or stored_path("new")):
        path = path or stored_path(name_for(ProfileScope.of(new)))
        name = path.stem if output is None else path.name
        pages = merged([*open_profile(name, path).pages(), *new]) if path.exists() and not replace else new
        summary = _write(path, pages, workers or Workers())
    return Training(name, path, summary, len(new), len(pages) - len(new), skipped)


def _write(path: Path, pages: Sequence[LearnedPage], workers: Workers) -> ProfileSummary:
    examples = with_subjects(pages)
    groups = by_language(examples)
    large = {code: group for code, group in groups.items() if len(group) >= FEWEST_PAGES}
    calibrations = dict(zip(large, workers.map(_calibration, large.values()), strict=True))
    languages = {code: LanguageSummary(len(group), calibrations.get(code)) for code, group in groups.items()}
    summary = ProfileSummary(ProfileScope.of(pages), languages)
    write_profile(path, summary, pages, examples)
    return summary


def _calibration(examples: Sequence[TitledPage]) -> Calibration | None:
    site = Collection([example.counted for example in examples])
    return calibrate(trials(even_sample(examples, PAGES_TRIED), Method(), site))
