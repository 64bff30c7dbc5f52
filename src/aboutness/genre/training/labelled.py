"""Reads users' labelled pages: a folder for each genre, JSON Lines, or an hMDS folder."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from aboutness.errors import AboutnessError
from aboutness.genre.records import JUNK
from aboutness.genre.training.examples import unusable
from aboutness.language.words import fold
from aboutness.page import Document, Page, read_page
from aboutness.parallel import Workers, batched
from aboutness.sources import InputsLike, Progress, as_inputs
from aboutness.sources.files.json_lines import BadLine, read_records
from aboutness.sources.files.text import read_text
from aboutness.sources.folders import local_folder
from aboutness.sources.formats import hmds
from aboutness.sources.formats.jsonl import record_document
from aboutness.sources.paths import chooser, is_hidden
from aboutness.sources.shards import documents_of
from aboutness.urls import url_path

Result = TypeVar("Result")
Labelled = tuple[Document, str]

PAGES_PER_TASK = 32
MOST_LABELS = 200
TEXT_SUFFIXES = (".txt", ".md")


def map_labelled(
    function: Callable[[Page, str], Result], inputs: InputsLike, workers: Workers | None, progress: Progress | None
) -> tuple[list[Result], Counter[str]]:
    """The function's result for each page and its label, and how many pages were unusable, by kind."""
    tasks = batched(_read(inputs), PAGES_PER_TASK)
    results: list[Result] = []
    skipped: Counter[str] = Counter()
    for found, left_out in (workers or Workers()).map(partial(_apply, function), tasks):
        results += found
        skipped += left_out
        if progress:
            progress(len(results) + skipped.total(), None)
    if not results:
        raise AboutnessError(f"none of the {skipped.total()} labelled pages can be used: {', '.join(skipped)}")
    return results, skipped


def _apply(function: Callable[[Page, str], Result], task: list[Labelled]) -> tuple[list[Result], Counter[str]]:
    results: list[Result] = []
    skipped: Counter[str] = Counter()
    for document, label in task:
        page = read_page(document)
        if obstacle := unusable(page, label):
            skipped[obstacle.kind.value] += 1
        else:
            results.append(function(page, label))
    return results, skipped


def _read(inputs: InputsLike) -> Iterator[Labelled]:
    inputs = as_inputs(inputs)
    is_chosen = chooser(inputs.include, inputs.exclude)
    labels: set[str] = set()
    for name in inputs.names:
        if isinstance(name, Document):
            raise AboutnessError(f"{name.source} has no label; name a folder or a JSON Lines file")
        found = False
        for document, written in _folder(Path(name)) if Path(name).is_dir() else _records(os.fspath(name)):
            if is_chosen(document.path or url_path(document.url or document.source)):
                found = True
                labels.add(label := _label(written))
                if len(labels) > MOST_LABELS:
                    raise AboutnessError(f"{name}: over the limit of {MOST_LABELS} different labels")
                yield document, label
        if not found:
            raise AboutnessError(
                f"no labelled pages in {name}: expected a folder of pages for each genre, "
                "JSON Lines with a 'genre' field, or an hMDS folder"
            )


def _label(written: str) -> str:
    """Forum post, forum_post and forum-post are one label."""
    return re.sub(r"[\s_]+", "-", fold(written).strip().removesuffix("."))


def _records(name: str) -> Iterator[Labelled]:
    for record in read_records(name):
        if isinstance(record, BadLine):
            raise AboutnessError(record.message)
        place = f"{name}, line {record.number}"
        try:
            yield record_document(record.fields, place), _written_label(record.fields)
        except ValueError as error:
            raise AboutnessError(f"{place}: {error}") from error


def _written_label(fields: dict[str, Any]) -> str:
    label = fields.get("genre", fields.get("label"))
    if not isinstance(label, str | int) or not str(label).strip():
        raise ValueError(f"its 'genre' must be one name; call walls and error pages '{JUNK}'")
    return str(label)


def _folder(folder: Path) -> Iterator[Labelled]:
    if topics := hmds.hmds_topics(folder):
        yield from ((_hmds_page(each), each.genre) for topic in topics for each in topic.sources() if each.genre)
        return
    texts = (
        Document(str(path), path=path.relative_to(folder).as_posix(), text=read_text(path))
        for path in sorted(folder.glob("*/**/*"))
        if path.suffix.lower() in TEXT_SUFFIXES and path.is_file() and not is_hidden(path.relative_to(folder))
    )
    for document in chain(documents_of(local_folder(str(folder))), texts):
        label, separator, _ = (document.path or "").partition("/")
        if not separator:
            raise AboutnessError(f"{document.source} has no label: put each page in a folder named after its genre")
        yield document, label


def _hmds_page(source: hmds.HmdsSource) -> Document:
    """A source as a document. The public release has no pages, so it may have only an address and a title."""
    html = source.html.read_bytes() if source.html else None
    text = next(map(read_text, source.texts.values()), None) if html is None else None
    return Document(source.url, source.url, html=html, text=text, title=source.title)
