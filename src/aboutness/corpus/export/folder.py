"""Writes an export into a folder of its own, whole or not at all."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from aboutness.corpus.export.hmds import write_hmds
from aboutness.corpus.export.huggingface import write_dataset
from aboutness.corpus.records import EXPORT_FORMATS, ExportFormat, ListedSource
from aboutness.corpus.store.files import beside
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.store.manifest import MANIFEST
from aboutness.drafts import draft_in, is_empty
from aboutness.errors import AboutnessError
from aboutness.storage import updating
from aboutness.urls import without_secrets


@dataclass(frozen=True, slots=True)
class ExportResult:
    folder: Path
    notes: tuple[str, ...]
    """What the user should know of it."""


def export_corpus(
    folder: str | os.PathLike[str], output: str | os.PathLike[str] | None = None, *, format: ExportFormat
) -> ExportResult:
    """`output` must be new or empty. By default it is the corpus's own name with the format after it."""
    if format not in EXPORT_FORMATS:
        raise AboutnessError(f"the format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    corpus = Corpus(folder)
    target = Path(output) if output else beside(corpus.folder, format)
    _require_empty(target)
    place = target.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    # A folder that exists is filled and not replaced: it may be a mount point, or have a parent that is not ours.
    is_new = not place.exists()
    with draft_in(place.parent if is_new else place) as draft:
        draft.mkdir()
        notes = {"hmds": write_hmds, "huggingface": write_dataset, "manifest": _write_manifest}[format](corpus, draft)
        if is_new:
            draft.rename(place)
        else:
            with updating(place / MANIFEST):
                _require_empty(target)
                _move_contents(draft, place)
    return ExportResult(target, tuple(notes))


def _require_empty(folder: Path) -> None:
    if not is_empty(folder):
        raise AboutnessError(f"{folder} is not empty: name a new folder with --output")


def _move_contents(draft: Path, folder: Path) -> None:
    moved = []
    try:
        for path in sorted(draft.iterdir()):
            moved.append(path.rename(folder / path.name))
    except BaseException:
        for path in moved:
            path.rename(draft / path.name)
        raise


def _write_manifest(corpus: Corpus, folder: Path) -> list[str]:
    """Dropped pages and failures stay private: they can name local files, and are a search engine's results."""
    topics = tuple(
        replace(listing, dropped_pages={}, sources=tuple(map(_cleaned, listing.sources)))
        for listing in corpus.manifest.topics
    )
    replace(corpus.manifest, files={}, unfinished=(), topics=topics).save(folder / MANIFEST)
    local = sum(source.url.startswith("file:") for listing in topics for source in listing.sources)
    return [f"sources that are files with no web address, which no one else can rebuild: {local}"] if local else []


def _cleaned(source: ListedSource) -> ListedSource:
    """An older corpus may have secrets in its addresses."""
    archive_url = source.archive_url and without_secrets(source.archive_url)
    return replace(source, url=without_secrets(source.url), archive_url=archive_url)
