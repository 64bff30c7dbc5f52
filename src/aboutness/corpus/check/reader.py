"""Reads summaries with their sources from JSON Lines."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from aboutness.corpus.check.records import SourcedSummary
from aboutness.corpus.store.folder import ENTRIES
from aboutness.corpus.topics import FailedTopic
from aboutness.corpus.topics.local import text_field
from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.sources.files.json_lines import BadLine, read_records

# The names that the sources have in our corpus, in our export, in WCEP and in Multi-News.
SOURCE_FIELDS = ("sources", "documents", "articles", "document")
MULTI_NEWS_SEPARATOR = "|||||"


def read_summaries(file: str | os.PathLike[str]) -> Iterator[SourcedSummary | FailedTopic]:
    """`file` may be a corpus's folder."""
    name = os.fspath(Path(file, ENTRIES) if Path(file).is_dir() else file)
    for record in read_records(name):
        known_as = f"line {record.number}"
        if isinstance(record, BadLine):
            yield FailedTopic(known_as, record.message)
            continue
        try:
            known_as = text_field(record.fields, "id").strip() or known_as
            summary, title, language = (text_field(record.fields, key) for key in ("summary", "title", "language"))
            yield SourcedSummary(known_as, summary, _sources(record.fields), title, language.strip())
        except AboutnessError as error:
            yield FailedTopic(known_as, f"{name}, line {record.number}: {error}")


def _sources(fields: Mapping[str, object]) -> list[Document | str]:
    key = next((key for key in SOURCE_FIELDS if fields.get(key) is not None), None)
    if key is None:
        raise AboutnessError("it has no 'sources'")
    if isinstance(listed := fields[key], str):
        return [text for text in text_field(fields, key).split(MULTI_NEWS_SEPARATOR) if text.strip()]
    if not isinstance(listed, list):
        raise AboutnessError(f"its {key} must be a list")
    return [_source(each, number) for number, each in enumerate(listed, 1)]


def _source(given: object, number: int) -> Document:
    named = given if isinstance(given, dict) else {"text": given}
    fields = {key.strip().lower(): value for key, value in named.items()}
    try:
        url, title, html, text = (text_field(fields, key) or None for key in ("url", "title", "html", "text"))
    except AboutnessError as error:
        raise AboutnessError(f"source {number}: {error}") from error
    return Document(url or f"source {number}", url, title=title, html=html, text=None if html else text)
