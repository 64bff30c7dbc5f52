"""Writes an export into a folder of its own, whole or not at all."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aboutness.corpus.export.hmds import write_hmds
from aboutness.corpus.export.huggingface import write_dataset
from aboutness.corpus.records import EXPORT_FORMATS, ExportFormat
from aboutness.corpus.store.files import beside
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.store.manifest import MANIFEST
from aboutness.errors import AboutnessError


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
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise AboutnessError(f"{target} is not empty: name a new folder with --output")
    place = target.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{place.name}.", suffix=".part", dir=place.parent) as scratch:
        draft = Path(scratch) / "export"
        draft.mkdir()
        notes = {"hmds": write_hmds, "huggingface": write_dataset, "manifest": _write_manifest}[format](corpus, draft)
        if place.exists():
            place.rmdir()
        draft.rename(place)
    return ExportResult(target, tuple(notes))


def _write_manifest(corpus: Corpus, folder: Path) -> list[str]:
    """Dropped pages and failures stay private: they can name local files, and are a search engine's results."""
    topics = tuple(replace(listing, dropped_pages={}) for listing in corpus.manifest.topics)
    replace(corpus.manifest, files={}, unfinished=(), topics=topics).save(folder / MANIFEST)
    local = sum(source.url.startswith("file:") for listing in topics for source in listing.sources)
    return [f"sources that are files with no web address, which no one else can rebuild: {local}"] if local else []
