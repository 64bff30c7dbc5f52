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
        with tarfile.open(data_file(name)) as archive:
            archive.extractall(partial, filter="data")
        partial.rename(folder)
    return folder


def folder_of(name: str) -> Path:
    """A folder given by its path, or else the data set of that name."""
    return Path(name).absolute() if Path(name).is_dir() else unpacked(name)


def records(name: str) -> list[dict[str, Any]]:
    """The lines of `name`.jsonl.xz."""
    with lzma.open(data_file(name)) as lines:
        return list(map(json.loads, lines))


def manifest(name: str) -> list[dict[str, Any]]:
    """A record for each file of an archive of pages. Its `file` is a path under `unpacked(name)`."""
    with (unpacked(name) / "manifest.jsonl").open("rb") as lines:
        return list(map(json.loads, lines))


def data_file(name: str) -> Path:
    """Where a data set is. Without it nothing can go on, so the command stops with one line."""
    for path in (DATA / f"{name}.tar.xz", DATA / f"{name}.jsonl.xz"):
        if path.is_file():
            return path
    raise SystemExit(f"{DATA} lacks the data set '{name}'. Set ABOUTNESS_TRAINING_DATA; docs/models.md lists the sets.")
