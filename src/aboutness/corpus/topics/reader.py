"""Tells the forms of TOPICS apart."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from aboutness.corpus.topics.records import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.language.identify import identify
from aboutness.sources.hmds import hmds_topics, read_text


@dataclass(frozen=True, slots=True)
class Topics:
    """What to read, and how."""

    name: str | os.PathLike[str]
    language: str | None = None
    contact: str | None = None


TopicsLike = Topics | str | os.PathLike[str] | Iterable[Topic]


def read_topics(topics: TopicsLike) -> Iterator[Topic | FailedTopic]:
    """Yield each topic in order, or the reason why it cannot be had."""
    if isinstance(topics, str | os.PathLike):
        topics = Topics(topics)
    if not isinstance(topics, Topics):
        yield from topics
        return
    path = Path(topics.name)
    if not path.is_dir():
        for number, line in enumerate(read_text(path).split("\n"), 1):
            try:
                if line.strip():
                    record = json.loads(line)
                    yield _topic(str(record["id"]), record["title"], record["summary"], topics.language)
            except (ValueError, KeyError) as error:
                yield FailedTopic(f"{path}:{number}", f"{path}:{number}: not a topic: {error}")
    elif found := hmds_topics(path):
        for topic in found:
            try:
                yield _topic(topic.id, topic.title, topic.summary(), topics.language or topic.language)
            except AboutnessError as error:
                yield FailedTopic(topic.id, str(error))
    else:
        for file in sorted(path.glob("*.txt")):
            yield _topic(file.stem, file.stem.replace("_", " "), read_text(file).strip(), topics.language)


def _topic(id: str, title: str, summary: str, language: str | None) -> Topic:
    return Topic(id, title, summary, language or identify(summary) or "en")
