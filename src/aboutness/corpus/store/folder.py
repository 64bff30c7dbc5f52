"""The files of a finished corpus: writing them, and reading them back."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from aboutness.corpus.records import Entry, Listing
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.store.files import file_digest
from aboutness.corpus.store.manifest import MANIFEST, Manifest, Recipe, manifest_path, read_manifest
from aboutness.corpus.topics import FailedTopic
from aboutness.errors import AboutnessError
from aboutness.storage import replacing
from aboutness.urls import without_secrets

ENTRIES = "corpus.jsonl"
PAGES = "pages.warc.gz"
# Format 1 stored a score and no verdict. Its manual called a sentence supported from this score on.
SUPPORTED_IN_FORMAT_1 = 0.7


class Finished(NamedTuple):
    """A finished topic's part of the manifest, of corpus.jsonl and of the WARC file."""

    listing: Listing
    line: bytes
    warc: bytes

    def entry(self) -> Entry:
        row = msgspec.json.decode(self.line, type=dict[str, Any])
        row["sentences"] = [_with_verdict(each) for each in msgspec.convert(row.get("sentences"), list[dict[str, Any]])]
        return msgspec.convert(row, Entry)

    def clean_entry(self) -> Entry:
        """The entry, without the passwords and keys that an older corpus may have in its addresses."""
        entry = self.entry()
        return replace(entry, sources=tuple(replace(one, url=without_secrets(one.url)) for one in entry.sources))

    def capture(self, place: int) -> PageCapture:
        sources = self.listing.sources
        start = sum(source.record_length for source in sources[:place])
        return PageCapture.from_warc(self.warc[start : start + sources[place].record_length], sources[place])


def _with_verdict(sentence: dict[str, Any]) -> dict[str, Any]:
    return {"supported": msgspec.convert(sentence.get("score"), float) >= SUPPORTED_IN_FORMAT_1} | sentence


class Corpus:
    """A built corpus. Iterating over it gives the entries, one at a time.

    Unless `check` is off, a corpus whose files do not have the manifest's hashes is refused.
    """

    def __init__(self, folder: str | os.PathLike[str], *, check: bool = True) -> None:
        self.folder = manifest_path(Path(folder)).parent
        self.manifest = read_manifest(Path(folder))
        if not self.manifest.files:
            raise AboutnessError(f"{folder} is a manifest without pages: fetch them with `aboutness corpus rebuild`")
        if check and (fault := next(self.file_faults(), None)):
            raise AboutnessError(f"{fault}; `aboutness corpus verify` tells more")

    @classmethod
    def open(cls, folder: str | os.PathLike[str], *, check: bool = True) -> "Corpus":
        """The same as `Corpus(folder)`."""
        return cls(folder, check=check)

    def __iter__(self) -> Iterator[Entry]:
        return (topic.clean_entry() for topic in self.parts())

    def file_faults(self) -> Iterator[str]:
        for name in (ENTRIES, PAGES):
            if not (path := self.folder / name).is_file():
                yield f"{path} is missing"
            elif file_digest(path) != self.manifest.files.get(name):
                yield f"{path} has changed since it was built"

    def parts(self) -> Iterator[Finished]:
        with (self.folder / ENTRIES).open("rb") as lines, (self.folder / PAGES).open("rb") as pages:
            size = os.fstat(pages.fileno()).st_size
            for listing in self.manifest.topics:
                length = sum(source.record_length for source in listing.sources)
                yield Finished(listing, lines.readline(), pages.read(max(0, min(length, size))))


def write_corpus(
    folder: Path, recipe: Recipe, topics: Iterable[Finished], unfinished: Sequence[FailedTopic]
) -> Manifest:
    listings = []
    with replacing(folder / ENTRIES) as lines, replacing(folder / PAGES) as pages:
        for topic in topics:
            lines.write(topic.line)
            pages.write(topic.warc)
            listings.append(topic.listing)
    manifest = Manifest(
        made_with=f"aboutness {version('aboutness')}",
        recipe=recipe,
        files={name: file_digest(folder / name) for name in (ENTRIES, PAGES)},
        unfinished=tuple(unfinished),
        topics=tuple(listings),
    )
    manifest.save(folder / MANIFEST)
    return manifest
