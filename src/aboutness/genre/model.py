"""A genre model: load it, ask it about a page, save it."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from aboutness.genre.evidence import gather
from aboutness.genre.linear import Linear, Vocabulary
from aboutness.genre.records import JUNK, PageGenre
from aboutness.page import Page
from aboutness.storage import replacing

FORMAT = "aboutness-genre-model"
VERSION = 1
SHIPPED = Path(__file__).parent / "data" / "genres.npz"


@dataclass(frozen=True, slots=True)
class GenreModel:
    """A classifier for each view of a page. It pickles, so it can be sent to workers."""

    views: dict[str, Linear]

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> "GenreModel":
        """A model that `save` wrote, or by default the one that comes with the package."""
        return _shipped() if path is None else _read(Path(path))

    def classify(self, page: Page) -> PageGenre:
        """Takes HTML, text, or only an address and a title."""
        document = page.document
        is_hit = document.html is None and document.text is None and document.obstacle is None
        if page.obstacle and not is_hit:
            return PageGenre(page.source, reason=page.obstacle.reason)
        found = self.views["address" if is_hit else "content"].probabilities(gather(page))
        junk = found.pop(JUNK, 0)
        if junk > 0.5:
            return PageGenre(page.source, reason="it looks like a wall, an error page or an empty shell")
        return PageGenre(
            page.source, {g: found[g] / (1 - junk) for g in sorted(found, key=found.__getitem__, reverse=True)}
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write NumPy's archive of arrays, one of which is a JSON header."""
        views = {
            name: {
                "labels": view.labels,
                "bias": view.bias.tolist(),
                "tokens": {kind: list(vocabulary.rows) for kind, vocabulary in view.vocabularies.items()},
            }
            for name, view in self.views.items()
        }
        header = json.dumps({"format": FORMAT, "version": VERSION, "views": views})
        arrays: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8)}
        for name, view in self.views.items():
            for kind, vocabulary in view.vocabularies.items():
                arrays[f"{name}.{kind}"] = np.column_stack([vocabulary.rarity, view.weights[kind]]).astype(np.float16)
        with replacing(Path(path)) as file:
            np.savez_compressed(file, **arrays)


@cache
def _shipped() -> GenreModel:
    return _read(SHIPPED)


def _read(path: Path) -> GenreModel:
    with np.load(path, allow_pickle=False) as arrays:
        header = json.loads(arrays["header"].tobytes())
        return GenreModel({name: _view(name, view, arrays) for name, view in header["views"].items()})


def _view(name: str, view: dict[str, Any], arrays: Any) -> Linear:
    vocabularies, weights = {}, {}
    for kind, tokens in view["tokens"].items():
        table = arrays[f"{name}.{kind}"].astype(np.float32).reshape(len(tokens), 1 + len(view["labels"]))
        vocabularies[kind] = Vocabulary(dict(zip(tokens, range(len(tokens)), strict=True)), table[:, 0].copy())
        weights[kind] = table[:, 1:].copy()
    return Linear(tuple(view["labels"]), vocabularies, weights, np.array(view["bias"], np.float32))
