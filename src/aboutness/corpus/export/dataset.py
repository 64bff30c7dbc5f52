"""Splits in JSON Lines with a dataset card, as the Hugging Face `datasets` library loads them."""

import json
from collections import defaultdict
from pathlib import Path

import msgspec
from msgspec import inspect

from aboutness.corpus.export.card import TopicFigures, card, measured
from aboutness.corpus.export.examples import examples
from aboutness.corpus.export.settings import SPLITS, ExportSettings
from aboutness.corpus.nuggets.records import Nugget
from aboutness.corpus.records import Entry, SentenceSupport, Source, supported_share
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.topics import Article

_PLAIN_COLUMNS = {
    **dict.fromkeys(("id", "title", "language", "summary"), str),
    **dict.fromkeys(("documents", "urls"), list[str]),
    "support": float,
    "article": Article,
}
_ALL_COLUMNS = _PLAIN_COLUMNS | {"nuggets": list[Nugget], "sentences": list[SentenceSupport], "sources": list[Source]}
_UNEXPORTED = "external_links"
_TYPE_NAMES = {inspect.IntType: "int64", inspect.FloatType: "float64", inspect.BoolType: "bool"}


def write_dataset(corpus: Corpus, folder: Path, settings: ExportSettings, *, is_plain: bool) -> list[str]:
    columns = _PLAIN_COLUMNS if is_plain else _ALL_COLUMNS
    notes, figures = list[str](), defaultdict[str, list[TopicFigures]](list)
    (folder / "data").mkdir()
    for split, entry, _ in examples(corpus, settings, notes):
        row = _row(entry)
        append_line(folder / "data" / f"{split}.jsonl", json.dumps({name: row[name] for name in columns}))
        figures[split].append(measured(entry))
    # Left to infer them, the library fails on a split in which a list is always empty or a field always null.
    features = [{"name": name, **_feature(inspect.type_info(kind))} for name, kind in columns.items()]
    splits = {name: figures[name] for name in SPLITS if name in figures}
    (folder / "README.md").write_bytes(card(splits, features, settings, corpus.manifest.made_with).encode())
    return notes


def append_line(path: Path, line: str) -> None:
    with path.open("ab") as file:
        file.write(f"{line}\n".encode())


def _row(entry: Entry) -> dict[str, object]:
    row: dict[str, object] = msgspec.to_builtins(entry)
    if isinstance(article := row["article"], dict):
        del article[_UNEXPORTED]
    return row | {
        "documents": [source.text for source in entry.sources],
        "urls": [source.url for source in entry.sources],
        "support": round(supported_share(entry.sentences), 4),
    }


def _feature(kind: inspect.Type) -> dict[str, object]:
    """A type as a card declares it."""
    match kind:
        case inspect.UnionType():
            return _feature(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
        case inspect.DataclassType():
            fields = (field for field in kind.fields if field.name != _UNEXPORTED)
            return {"struct": [{"name": field.name, **_feature(field.type)} for field in fields]}
        case inspect.CollectionType():
            (item,) = _feature(kind.item_type).values()
            return {"list": item}
    return {"dtype": _TYPE_NAMES.get(type(kind), "string")}
