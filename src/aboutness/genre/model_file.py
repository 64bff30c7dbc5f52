"""The model file: NumPy's archive of arrays, one of which holds a JSON header."""

import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from aboutness.errors import AboutnessError
from aboutness.genre.linear import LinearClassifier, Vocabulary
from aboutness.genre.records import JUNK
from aboutness.storage import StoredFormat, replacing

FORMAT = StoredFormat("aboutness-genre-model", 1)
MAX_MODEL_BYTES = 512 * 2**20

ModelParts = tuple[tuple[str, ...], dict[str, LinearClassifier], float]
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, AttributeError, RuntimeError, OSError)


def write_model(path: Path, genres: tuple[str, ...], views: dict[str, LinearClassifier], family_weight: float) -> None:
    described = {
        name: {
            "labels": view.labels,
            "bias": view.bias.tolist(),
            "tokens": {kind: list(vocabulary.rows) for kind, vocabulary in view.vocabularies.items()},
        }
        for name, view in views.items()
    }
    # The file calls the family weight "sway".
    header = {
        "format": FORMAT.name,
        "version": FORMAT.version,
        "genres": genres,
        "sway": family_weight,
        "views": described,
    }
    arrays: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for name, view in views.items():
        for kind, vocabulary in view.vocabularies.items():
            arrays[f"{name}.{kind}"] = np.column_stack([vocabulary.rarity, view.weights[kind]]).astype(np.float16)
    with replacing(path) as file:
        np.savez_compressed(file, **arrays)


def read_model(path: Path) -> ModelParts:
    try:
        file = path.open("rb")
    except OSError as error:
        raise AboutnessError(f"cannot read the genre model {path}: {error.strerror}") from error
    try:
        with file, NpzFile(file, allow_pickle=False) as arrays:
            return _parts(path, arrays)
    except (*_DAMAGE, MemoryError) as error:
        raise AboutnessError(f"{path} is damaged or is no genre model; 'aboutness genre --train' makes one") from error


def _parts(path: Path, arrays: Any) -> ModelParts:
    if sum(member.file_size for member in arrays.zip.infolist()) > MAX_MODEL_BYTES:
        raise AboutnessError(f"{path} unpacks to over the limit of {MAX_MODEL_BYTES >> 20} MiB for a genre model")
    header = json.loads(arrays["header"].tobytes())
    FORMAT.check(path, header["format"], header["version"])
    genres, family_weight = tuple(map(str, header["genres"])), float(header["sway"])
    views = {name: _view(name, view, arrays) for name, view in header["views"].items()}
    numbers = [
        np.array(family_weight),
        *(part for view in views.values() for part in (view.bias, *view.weights.values())),
    ]
    has_known_labels = all({*view.labels} <= {*genres, JUNK} for view in views.values())
    if not has_known_labels or not all(np.isfinite(part).all() for part in numbers):
        raise ValueError("its parts do not agree")
    return genres, views, family_weight


def _view(name: str, view: dict[str, Any], arrays: Any) -> LinearClassifier:
    labels = tuple(view["labels"])
    vocabularies, weights = {}, {}
    for kind, tokens in view["tokens"].items():
        table = arrays[f"{name}.{kind}"].reshape(len(tokens), 1 + len(labels)).astype(np.float32)
        vocabularies[kind] = Vocabulary(dict(zip(tokens, range(len(tokens)), strict=True)), table[:, 0])
        weights[kind] = np.ascontiguousarray(table[:, 1:])
    return LinearClassifier(labels, vocabularies, weights, np.array(view["bias"], np.float32).reshape(len(labels)))
