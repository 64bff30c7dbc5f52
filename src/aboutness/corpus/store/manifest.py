"""manifest.json: how a corpus was made and what it holds, without the pages' text."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from aboutness.corpus.records import CorpusSettings, Listing
from aboutness.corpus.store.files import read_versioned
from aboutness.corpus.topics import FailedTopic
from aboutness.errors import AboutnessError
from aboutness.storage import StoredFormat, replacing

MANIFEST = "manifest.json"
CORPUS_FORMAT = StoredFormat("aboutness-corpus", 2)


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that shapes a corpus besides its topics. It holds no path and no key."""

    settings: CorpusSettings
    searches: tuple[str, ...]
    pipeline: str | None = None
    genre_model: str | None = None
    """The SHA-256 of the user's own model."""
    rebuilt_from: str | None = None
    """The SHA-256 of the manifest that this corpus restores."""
    entailment: str | None = None
    """The name of the entailment model that judged the sentences."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    format: str = CORPUS_FORMAT.name
    version: int = CORPUS_FORMAT.version
    made_with: str
    recipe: Recipe
    files: dict[str, str] = field(default_factory=dict)
    """Each file's SHA-256. A manifest for sharing has none."""
    unfinished: tuple[FailedTopic, ...] = ()
    topics: tuple[Listing, ...]

    def __post_init__(self) -> None:
        if not 0 < len({listing.topic.id for listing in self.topics}) == len(self.topics):
            raise ValueError("it must have topics, each with an id of its own")

    @property
    def sources(self) -> int:
        return sum(len(listing.sources) for listing in self.topics)

    @property
    def genres_a_topic(self) -> float:
        return sum(len({source.genre for source in listing.sources}) for listing in self.topics) / len(self.topics)

    @property
    def dropped(self) -> Counter[str]:
        return sum((Counter(listing.dropped) for listing in self.topics), Counter())

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n")


def manifest_path(place: Path) -> Path:
    path = place / MANIFEST if place.is_dir() else place
    if not place.exists():
        raise AboutnessError(f"{place}: no such folder")
    if not path.is_file():
        raise AboutnessError(f"{place} has no {MANIFEST}: it is no corpus, or its build must be run again to finish")
    return path


def read_manifest(place: Path) -> Manifest:
    """`place` is a corpus folder, or a manifest on its own."""
    manifest = read_versioned(manifest_path(place), CORPUS_FORMAT, Manifest)
    if manifest.version == 1:
        # Format 1 asked only that a source have its nugget's words.
        settings = replace(manifest.recipe.settings, least_evidence=0.0)
        return replace(manifest, recipe=replace(manifest.recipe, settings=settings))
    return manifest
