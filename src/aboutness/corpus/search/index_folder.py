"""An index on disk: tantivy's files, and a marker with the format's version."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

import msgspec
import tantivy

from aboutness.corpus.search.interface import SearchUnavailable
from aboutness.corpus.store.files import Stamp, is_empty, read_stamped
from aboutness.errors import AboutnessError
from aboutness.storage import replacing

MARKER = "aboutness-index.json"
STAMP = Stamp("aboutness-index", 1)
_BLOCK = 2**20


class _Segment(msgspec.Struct):
    segment_id: UUID


class _Meta(msgspec.Struct):
    segments: list[_Segment]


class _Footer(msgspec.Struct):
    crc: int


def open_index(folder: Path, *, create: bool = False, check: bool = True) -> tantivy.Index:
    marker = folder / MARKER
    if marker.is_file():
        read_stamped(marker, STAMP, Stamp)
    elif not create:
        raise AboutnessError(f"{folder} is not an index: make one of your pages with `aboutness index`, and name that")
    elif is_empty(folder):
        with replacing(marker) as file:
            file.write(msgspec.json.encode(STAMP))
    else:
        raise AboutnessError(f"{folder} holds something other than an index: name a new or empty folder")
    # Without its list of segments, tantivy would start afresh and delete them.
    is_new = create and not any(folder.glob("*.store"))
    with tantivy_errors(folder, writing=is_new):
        if check and not is_new:
            _check_sums(folder)
        index = tantivy.Index(_schema(), str(folder)) if is_new else tantivy.Index.open(str(folder))
        index.config_reader("manual")
        return index


def _check_sums(folder: Path) -> None:
    """tantivy ends each file with JSON that has its CRC, the JSON's length and a magic number, but reads no CRC.

    Searching a damaged file gives wrong hits or a panic.
    """
    if not (folder / "meta.json").is_file():
        raise ValueError("it has no meta.json")
    for segment in msgspec.json.decode((folder / "meta.json").read_bytes(), type=_Meta).segments:
        for path in folder.glob(f"{segment.segment_id.hex}.*"):
            with path.open("rb") as file:
                end = file.seek(max(0, path.stat().st_size - 8))
                size = file.seek(max(0, end - min(int.from_bytes(file.read(4), "little"), _BLOCK)))
                expected, found = msgspec.json.decode(file.read(end - size), type=_Footer).crc, 0
                file.seek(0)
                for start in range(0, size, _BLOCK):
                    found = zlib.crc32(file.read(min(_BLOCK, size - start)), found)
            if found != expected:
                raise ValueError(f"{path.name} does not match its checksum")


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
    """tantivy reports every fault, from a full disk to a damaged file, as a ValueError."""
    try:
        yield
    except (ValueError, msgspec.DecodeError) as error:
        cause = " ".join(str(error).split())[:300]
        if "LockBusy" in cause:
            raise SearchUnavailable(f"another process is adding to the index {folder}") from error
        fault = "could not be written, and its disk may be full" if writing else "is damaged"
        raise SearchUnavailable(f"the index {folder} {fault}: {cause}") from error
