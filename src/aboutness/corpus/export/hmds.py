"""Writes the layout of the hMDS corpus, which `sources/formats/hmds.py` describes and reads."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from pathlib import Path

import msgspec

from aboutness.corpus.passages import sentences
from aboutness.corpus.records import Source
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.store.folder import Corpus, Finished
from aboutness.page import Page
from aboutness.sources.formats.hmds import GENRES, LANGUAGE_FOLDERS, UNKNOWN

_HMDS_ID = re.compile(r"D[0-9]{2}T[0-9]{2,9}")
_GENRE_LINES = {genre: f"{number}:{name}" for number, (genre, name) in enumerate(GENRES.items(), 1)}


def write_hmds(corpus: Corpus, folder: Path) -> list[str]:
    """Folders and files are numbered, so no topic's name and no address ever becomes a path."""
    ids = [listing.topic.id for listing in corpus.manifest.topics]
    keeps_ids = all(map(_HMDS_ID.fullmatch, ids))
    lists = defaultdict(list)
    for number, part in enumerate(corpus.parts(), 1):
        topic = part.listing.topic
        name = topic.id if keeps_ids else f"D01T{number:0{max(2, len(str(len(ids))))}}"
        language = LANGUAGE_FOLDERS.get(topic.language) or re.sub("[^a-z]", "", topic.language)[:20] or UNKNOWN
        _write_topic(part, folder / language / name)
        lists[language].append("_".join([name, *topic.title.split()]))
    for language, lines in lists.items():
        _write_lines(folder / language / "topics.txt", lines)
    return []


def _write_topic(part: Finished, folder: Path) -> None:
    entry = part.clean_entry()
    for name in ("input", "metadata", "reference"):
        (folder / name).mkdir(parents=True)
    (folder / "reference" / "summary.raw.txt").write_bytes(entry.summary.encode())
    _write_lines(folder / "reference" / "summary.txt", part.listing.sentences)
    numbers = {nugget.text: number for number, nugget in enumerate(entry.nuggets, 1)}
    _write_lines(folder / "metadata" / "nuggets.txt", (f"{number}:{text}" for text, number in numbers.items()))
    # The layout has no place for the topic's own id, or for the attribution that Wikipedia's licence asks for.
    (folder / "metadata" / "topic.json").write_bytes(msgspec.json.encode({"id": entry.id, "article": entry.article}))
    for place, source in enumerate(entry.sources):
        number, (capture, page) = numbers[source.nugget], part.capture(place).read_cleaned()
        metadata = (
            f"{number}:{capture.archive_url or source.url}",
            source.matched,
            _GENRE_LINES.get(source.genre, ""),
            source.title or UNKNOWN,
            UNKNOWN,
        )
        _write_lines(folder / "metadata" / f"{number}.txt", metadata)
        (folder / "input" / f"{number}.html").write_bytes(_html(capture, page, source))
        if capture.is_pdf:
            (folder / "input" / f"{number}.pdf").write_bytes(capture.body)
        for kind, text in (("A", source.text), ("V", page.visible_text)):
            (folder / "input" / f"{kind}{number}.raw.txt").write_bytes(text.encode())
            _write_lines(folder / "input" / f"{kind}{number}.txt", (sentence for _, sentence in sentences(text)))


def _html(capture: PageCapture, page: Page, source: Source) -> bytes:
    if not capture.is_html:
        body = "".join(f"<p>{escape(line)}</p>\n" for line in source.text.split("\n"))
        return f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(source.title or "")}</title>\n{body}'.encode()
    # The HTTP header overruled the page's wrong charset. In a saved file, only a byte-order mark can do that.
    is_utf8 = (capture.charset or "").lower() == "utf-8" and not capture.body.isascii()
    is_misread = is_utf8 and replace(capture, charset=None).read().text != page.text
    return BOM_UTF8 + capture.body if is_misread else capture.body


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(" ".join(line.split()) + "\n" for line in lines).encode())
