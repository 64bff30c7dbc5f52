"""Finds the data sets that the shipped models learn from."""

import json
import lzma
import os
import tarfile
import tempfile
import zlib
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
# docs/models.md lists the sets that this folder must hold.
DATA = Path(os.environ.get("ABOUTNESS_TRAINING_DATA") or PROJECT.parent / "shared" / "data")
SCRATCH = Path(tempfile.gettempdir()) / "aboutness-data"
FOLDS = 5


def fold_of(name: str) -> int:
    """The cross-validation fold of a topic or a site, which is the same in every run."""
    return zlib.crc32(name.encode()) % FOLDS


def unpacked(name: str) -> Path:
    """The folder that holds the files of `name`.tar.xz."""
    folder = SCRATCH / name
    if not folder.is_dir():
        partial = SCRATCH / f"{name}.part"
        with tarfile.open(_file(f"{name}.tar.xz")) as archive:
            archive.extractall(partial, filter="data")
        partial.rename(folder)
    return folder


def records(name: str) -> list[dict[str, Any]]:
    """The lines of `name`.jsonl.xz."""
    with lzma.open(_file(f"{name}.jsonl.xz")) as lines:
        return list(map(json.loads, lines))


def manifest(name: str) -> list[dict[str, Any]]:
    """A record for each file of an archive of pages. Its `file` is a path under `unpacked(name)`."""
    with (unpacked(name) / "manifest.jsonl").open("rb") as lines:
        return list(map(json.loads, lines))


def _file(name: str) -> Path:
    if not (DATA / name).is_file():
        raise SystemExit(f"{DATA} has no {name}. Set ABOUTNESS_TRAINING_DATA; docs/models.md says what the set is.")
    return DATA / name
