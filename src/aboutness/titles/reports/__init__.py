"""Writes an audit's results for people and for other programs. Each format is a module with `write`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TextIO

from aboutness.errors import AboutnessError
from aboutness.messages import ENGLISH, catalogue
from aboutness.titles.results import TitleResult

FORMATS = {
    "text": (".txt", ".log"),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "html": (".html", ".htm"),
    "markdown": (".md", ".markdown"),
    "sarif": (".sarif", ".sarif.json"),
    "github": (),
    "earl": (".earl", ".earl.json", ".jsonld"),
}
"""Each format, with the suffixes that stand for it."""


def write_report(
    results: Iterable[TitleResult], stream: TextIO, format: str = "text", *, language: str = ENGLISH
) -> None:
    """`jsonl`, `csv` and `earl` write each result as it comes, and hold none."""
    if format not in FORMATS:
        raise AboutnessError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
    words = catalogue(language)
    import_module(f"{__name__}.{format}").write((result.translated(language) for result in results), stream, words)


def formats_of(paths: Sequence[Path], asked: str | None) -> dict[Path, str]:
    """Each output's format. With several outputs, a known suffix counts before the format that was `asked` for."""
    if asked and len(paths) == 1:
        return {paths[0]: asked}
    return {path: _format_of(path, asked) for path in paths}


def _format_of(path: Path, asked: str | None) -> str:
    for format, suffixes in FORMATS.items():
        if path.name.lower().endswith(suffixes):
            return format
    if asked or not path.suffix:
        return asked or "text"
    raise AboutnessError(f"{path}: the suffix names no format; add --format with one of {', '.join(FORMATS)}")
