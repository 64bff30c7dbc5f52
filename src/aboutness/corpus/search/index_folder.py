"""An index on disk: tantivy's files, and a marker with the format's version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import tantivy

from aboutness.corpus.search.interface import SearchUnavailable
from aboutness.corpus.store.versions import Stamp, is_empty, read_stamped
from aboutness.errors import AboutnessError
from aboutness.storage import replacing

MARKER = "aboutness-index.json"
STAMP = Stamp("aboutness-index", 1)


def open_index(folder: Path, *, create: bool = False) -> tantivy.Index:
    marker = folder / MARKER
    if marker.is_file():
        read_stamped(marker, STAMP, Stamp)
    elif not create:
        raise AboutnessError(f"{folder} is not an index: make one with `aboutness index INPUT --output {folder}`")
    elif is_empty(folder):
        with replacing(marker) as file:
            file.write(msgspec.json.encode(STAMP))
    else:
        raise AboutnessError(f"{folder} holds something other than an index: name a new or empty folder")
    with tantivy_errors(folder):
        # Without its list of segments, tantivy would start afresh and delete them.
        is_new = create and not any(folder.glob("*.store"))
        index = tantivy.Index(_schema(), str(folder)) if is_new else tantivy.Index.open(str(folder))
        index.config_reader("manual")
        return index


def _schema() -> tantivy.Schema:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("address", stored=True, tokenizer_name="raw", index_option="basic")
    # We cut and stem the text ourselves, so that the index and the selection agree on what a word is.
    schema.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    schema.add_bytes_field("capture", stored=True)
    return schema.build()


@contextmanager
def tantivy_errors(folder: Path) -> Iterator[None]:
    """tantivy reports every fault, from a full disk to a damaged file, as a ValueError."""
    try:
        yield
    except ValueError as error:
        cause = " ".join(str(error).split())[:300]
        if "LockBusy" in cause:
            raise SearchUnavailable(f"another process is adding to the index {folder}") from error
        raise SearchUnavailable(f"the index {folder} is damaged, or its disk is full: {cause}") from error
