"""Topics whose summaries the user has: records, text files and hMDS folders."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from unicodedata import normalize

import msgspec

from aboutness.corpus.topics.links import place_links
from aboutness.corpus.topics.records import Article, Citation, FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.sources.files.json_lines import parse_record
from aboutness.sources.files.text import read_text
from aboutness.sources.formats.hmds import HmdsTopic, hmds_topics
from aboutness.sources.paths import is_hidden

TEXT_SUFFIXES = (".txt", ".text", ".md")


def json_topics(text: str, name: str, language: str | None) -> Iterator[Topic | FailedTopic]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            fields = parse_record(line.encode())
        except ValueError as error:
            yield FailedTopic(f"line {number}", f"{name}, line {number}: {error}")
        else:
            if fields is not None:
                yield record_topic(fields, name, number, language)


def record_topic(fields: Mapping[str, object], name: str, number: int, language: str | None) -> Topic | FailedTopic:
    """A record needs a title and a summary. Its id is by default its title."""
    known_as = f"line {number}"
    try:
        known_as = text_field(fields, "id").strip() or known_as
        title, summary = " ".join(text_field(fields, "title").split()), text_field(fields, "summary")
        if missing := [key for key, value in (("title", title), ("summary", summary.strip())) if not value]:
            raise AboutnessError(f"it has no {' and no '.join(missing)}")
        links = fields.get("links") or []
        if not isinstance(links, list) or not all(isinstance(link, str) for link in links):
            raise AboutnessError("its links must be a list of the linked texts")
        own_language = text_field(fields, "language").strip() or language or ""
        known_as = text_field(fields, "id").strip() or title
        article = _article(fields)
        placed, body = place_links(summary, links), text_field(fields, "article_body")
        return Topic(
            known_as, title, summary, own_language, placed, article, body, _citations(fields) if article else ()
        )
    except AboutnessError as error:
        return FailedTopic(known_as, f"{name}, line {number}: {error}")


def _article(fields: Mapping[str, object]) -> Article | None:
    """The attribution in a record that `nuggets` saved. An `article` field of any other shape is ignored."""
    if not isinstance(article := fields.get("article"), dict) or "revision" not in article:
        return None
    try:
        return msgspec.convert(article, Article)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise AboutnessError(f"its article is damaged: {error}") from error


def _citations(fields: Mapping[str, object]) -> tuple[Citation, ...]:
    try:
        return msgspec.convert(fields.get("citations") or (), tuple[Citation, ...])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise AboutnessError(f"its citations are damaged: {error}") from error


def text_field(fields: Mapping[str, object], key: str) -> str:
    value = fields.get(key)
    if value is not None and type(value) not in (str, int):
        raise AboutnessError(f"its {key} must be text")
    # JSON can spell half of a surrogate pair, which is no character.
    return "" if value is None else str(value).encode(errors="replace").decode()


def folder_topics(folder: Path, language: str | None) -> Iterator[Topic | FailedTopic]:
    if stored := hmds_topics(folder):
        return (hmds_topic(topic, language) for topic in stored)
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.suffix.lower() in TEXT_SUFFIXES)
    visible = [name for name in names if not is_hidden(name)]
    if not visible:
        raise AboutnessError(f"{folder}: there are no .txt files in it, and it is not an hMDS folder")
    return (_file_topic(folder, name, language) for name in visible if (folder / name).is_file())


def hmds_topic(stored: HmdsTopic, language: str | None) -> Topic | FailedTopic:
    try:
        return Topic(stored.id, stored.title, stored.summary(), language or stored.language or "")
    except AboutnessError as error:
        return FailedTopic(stored.id, str(error))


def _file_topic(folder: Path, name: Path, language: str | None) -> Topic | FailedTopic:
    # macOS keeps accents apart from their letters in file names, and Linux allows bytes that are no text.
    known_as = normalize("NFC", name.with_suffix("").as_posix().encode(errors="replace").decode())
    title = " ".join(known_as.rpartition("/")[2].replace("_", " ").split())
    try:
        return Topic(known_as, title, read_text(folder / name).strip(), language or "")
    except AboutnessError as error:
        return FailedTopic(known_as, str(error))
