"""An index on disk: tantivy's files, and a marker with the format's version and those files' checksums."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import tantivy

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.store.files import file_digest, read_versioned
from aboutness.drafts import is_empty
from aboutness.errors import AboutnessError
from aboutness.storage import StoredFormat, replacing

MARKER = "aboutness-index.json"
INDEX_FORMAT = StoredFormat("aboutness-index", 1)


class _IndexMarker(msgspec.Struct):
    format: str = INDEX_FORMAT.name
    version: int = INDEX_FORMAT.version
    files: dict[str, str] = {}
    """The SHA-256 of each data file. tantivy checks none, and a damaged one gives wrong hits or a panic."""


def open_index(folder: Path, *, create: bool = False, check: bool = True) -> tantivy.Index:
    """With `create`, a new or empty folder becomes an index. With `check`, the recorded checksums must match."""
    if (folder / MARKER).is_file():
        marker = read_versioned(folder / MARKER, INDEX_FORMAT, _IndexMarker)
    elif not create:
        raise AboutnessError(f"{folder} is not an index: make one of your pages with `aboutness index`, and name that")
    elif is_empty(folder):
        _save(marker := _IndexMarker(), folder)
    else:
        raise AboutnessError(f"{folder} holds something other than an index: name a new or empty folder")
    # Told to create an index over a damaged one, tantivy would start afresh and delete the data.
    is_new = create and not _data_files(folder)
    with tantivy_errors(folder, writing=is_new):
        if check:
            _verify(marker, folder)
        index = tantivy.Index(_schema(), str(folder)) if is_new else tantivy.Index.open(str(folder))
        index.config_reader("manual")
        return index


def record_checksums(index: tantivy.Index, folder: Path) -> None:
    """Call it once the pages are committed and their writer has finished."""
    try:
        # A writer holds the index's lock, so no file is half written while it is read.
        lock = index.writer(num_threads=1)
    except ValueError as error:
        if "LockBusy" in str(error):
            return  # Another run has begun, and records these files with its own.
        raise
    try:
        _save(_IndexMarker(files={path.name: file_digest(path) for path in _data_files(folder)}), folder)
    finally:
        lock.wait_merging_threads()


def _verify(marker: _IndexMarker, folder: Path) -> None:
    """Checks the files that are both in the marker and in the folder. The two differ after a run that was killed.

    tantivy itself notices when a file that it needs is missing.
    """
    for path in _data_files(folder):
        if path.name in marker.files and file_digest(path) != marker.files[path.name]:
            raise ValueError(f"{path.name} does not match its checksum")


def _data_files(folder: Path) -> list[Path]:
    """The files that never change once written. The others are locks, drafts and lists that each commit rewrites."""
    files = (path for path in sorted(folder.iterdir()) if path.is_file())
    return [path for path in files if not path.name.startswith(".") and path.suffix != ".json"]


def _save(marker: _IndexMarker, folder: Path) -> None:
    with replacing(folder / MARKER) as file:
        file.write(msgspec.json.encode(marker))


def _schema() -> tantivy.Schema:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("address", stored=True, tokenizer_name="raw", index_option="basic")
    # We cut and stem the text ourselves, so that the index and the selection agree on what a word is.
    schema.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    schema.add_unsigned_field("fingerprint", fast=True)
    schema.add_bytes_field("capture", stored=True)
    return schema.build()


@contextmanager
def tantivy_errors(folder: Path, *, writing: bool = False) -> Iterator[None]:
    """tantivy reports a fault, from a full disk to a damaged file, as a ValueError or as a Rust panic."""
    try:
        yield
    except BaseException as error:
        # A panic's class cannot be imported, and is no Exception.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, ValueError | zlib.error | msgspec.DecodeError):
            raise
        cause = " ".join(str(error).split())[:300]
        if "LockBusy" in cause:
            raise SearchUnavailable(f"another process is adding to the index {folder}") from error
        fault = "could not be written, and its disk may be full" if writing else "is damaged"
        raise SearchUnavailable(f"the index {folder} {fault}: {cause}") from error
