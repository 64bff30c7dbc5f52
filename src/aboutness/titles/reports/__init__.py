"""Writes an audit's results for people and for other programs. Each format is a module with `write`."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath
from typing import TextIO

from aboutness.errors import AboutnessError
from aboutness.titles.results import TitleResult

FORMATS = {
    "text": (".txt", ".log"),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "html": (".html", ".htm"),
    "sarif": (".sarif", ".sarif.json"),
    "earl": (".earl", ".earl.json", ".jsonld"),
}
"""Each format, with the suffixes that stand for it."""


def write_report(results: Iterable[TitleResult], stream: TextIO, format: str = "text") -> None:
    """`jsonl`, `csv` and `earl` write each result as it comes, and hold none."""
    if format not in FORMATS:
        raise AboutnessError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
    import_module(f"{__name__}.{format}").write(results, stream)


def format_of(path: PurePath) -> str:
    """The format that a file's name asks for. With no suffix, it is text."""
    for format, suffixes in FORMATS.items():
        if not path.suffix or path.name.lower().endswith(suffixes):
            return format
    raise AboutnessError(f"{path}: the suffix names no format; add --format with one of {', '.join(FORMATS)}")
