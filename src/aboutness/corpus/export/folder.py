"""Writes an export into a folder of its own, whole or not at all."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aboutness.corpus.export.dataset import write_dataset
from aboutness.corpus.export.hmds import write_hmds
from aboutness.corpus.export.qrels import write_qrels
from aboutness.corpus.export.settings import EXPORT_FORMATS, ExportFormat, ExportSettings
from aboutness.corpus.records import ListedSource
from aboutness.corpus.search.local_index import open_indexes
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
    """Warnings for the user, such as how many topics were left out."""


def export_corpus(
    folder: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    format: ExportFormat,
    settings: ExportSettings | None = None,
    indexes: Sequence[str | os.PathLike[str]] = (),
) -> ExportResult:
    """`output` must be new or empty. By default it is the corpus's own name with the format after it.

    `indexes` are those that the corpus was built from, which give `qrels` the text of its negatives.
    """
    settings = settings or ExportSettings()
    _check(format, settings, bool(indexes))
    corpus = Corpus(folder)
    opened = open_indexes(indexes)
    target = Path(output) if output else beside(corpus.folder, format)
    _require_empty(target)
    place = target.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    # An existing folder is filled, not replaced: it may be a mount point, or its parent may be read-only.
    is_new = not place.exists()
    with draft_in(place.parent if is_new else place) as draft:
        draft.mkdir()
        match format:
            case "huggingface" | "jsonl":
                notes = write_dataset(corpus, draft, settings, is_plain=format == "jsonl")
            case "qrels":
                notes = write_qrels(corpus, draft, settings, opened)
            case "hmds":
                notes = write_hmds(corpus, draft)
            case "manifest":
                notes = _write_manifest(corpus, draft)
        if is_new:
            draft.rename(place)
        else:
            with updating(place / MANIFEST):
                _require_empty(target)
                _move_contents(draft, place)
    return ExportResult(target, tuple(notes))


def _check(format: ExportFormat, settings: ExportSettings, has_indexes: bool) -> None:
    if format not in EXPORT_FORMATS:
        raise AboutnessError(f"the format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    if format in ("hmds", "manifest") and settings != ExportSettings():
        raise AboutnessError(f"{format} holds the whole corpus: to cut, shuffle or split it, export another format")
    if format == "qrels" and (settings.max_words or settings.seed is not None):
        raise AboutnessError(
            "qrels takes neither --max-words nor --seed, since all its queries share one set of documents"
        )
    if has_indexes and format != "qrels":
        raise AboutnessError("only the qrels format reads an index")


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
    """Writes a manifest for sharing.

    Dropped pages and failures are left out, since they can name local files and would republish a search engine's
    results.
    """
    topics = tuple(
        replace(listing, dropped_pages={}, sources=tuple(map(_cleaned, listing.sources)))
        for listing in corpus.manifest.topics
    )
    replace(corpus.manifest, files={}, unfinished=(), topics=topics).save(folder / MANIFEST)
    local = sum(source.url.startswith("file:") for listing in topics for source in listing.sources)
    return [f"sources that are files with no web address, which no one else can rebuild: {local}"] if local else []


def _cleaned(source: ListedSource) -> ListedSource:
    """Without the passwords and keys that an older corpus may have in its addresses."""
    archive_url = source.archive_url and without_secrets(source.archive_url)
    return replace(source, url=without_secrets(source.url), archive_url=archive_url)
