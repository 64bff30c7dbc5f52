"""Tells the forms of TOPICS apart."""

import logging
import os
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from aboutness.corpus.topics.addresses import Wanted, api_of, is_wiki_address, wanted_by, without_password
from aboutness.corpus.topics.choice import ArticleChoice
from aboutness.corpus.topics.languages import language_code
from aboutness.corpus.topics.records import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.parallel import Workers
from aboutness.sources import Network
from aboutness.sources.files.json_lines import Record, refuse_plain_json
from aboutness.sources.files.text import opened, text_of
from aboutness.terminal import printable

# Each language has its own word for "Category". One letter is a Windows drive, and a slash starts remote storage.
_CATEGORY = re.compile(r"[^:/\\.]{2,}:[^:/\\]")
_CONTACT = re.compile(r"(?:\w@|https?://|\bwww\.)[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Topics:
    """What to read, and how."""

    name: str | os.PathLike[str]
    """A file such as a dump, a folder, `-` for standard input, a Wikipedia address, or `Category:` and a name."""
    language: str | None = None
    """The language of summaries that state none, and of the Wikipedia in which titles are looked up."""
    contact: str | None = None
    """Your email or web address, which Wikimedia asks of every program. By default $ABOUTNESS_CONTACT."""
    wiki: str | None = None
    """A MediaWiki site, or its api.php, in which to look titles up instead of Wikipedia."""
    max_topics: int | None = None
    """Stop after this many that can be used."""
    choice: ArticleChoice = field(default_factory=ArticleChoice)
    """Which articles of a dump to take."""

    def __post_init__(self) -> None:
        if self.max_topics is not None and self.max_topics < 1:
            raise AboutnessError(f"the number of topics must be at least 1, not {self.max_topics}")


TopicsLike = Topics | str | os.PathLike[str] | Iterable[Topic]


def read_topics(
    topics: TopicsLike,
    network: Network | None = None,
    *,
    workers: Workers | None = None,
    unused: Counter[str] | None = None,
) -> Iterator[Topic | FailedTopic]:
    """Yield each topic in order, or the reason why it cannot be had.

    A dump is read by the `workers`, and `unused` counts its pages that did not become topics, by reason. It raises only
    when the topics as a whole cannot be read: there are none, or Wikipedia does not answer.
    """
    if isinstance(topics, str | os.PathLike):
        topics = Topics(topics)
    if not isinstance(topics, Topics):
        yield from _distinct(topics, None)
        return
    with closing(_named(topics, network, workers or Workers(), Counter() if unused is None else unused)) as found:
        yield from _distinct(found, topics.max_topics)


def _distinct(found: Iterable[Topic | FailedTopic], most: int | None) -> Iterator[Topic | FailedTopic]:
    revisions: dict[str, int | None] = {}
    for topic in found:
        if isinstance(topic, FailedTopic):
            yield topic
        elif not topic.summary.strip():
            yield FailedTopic(topic.id, "its summary is empty")
        elif topic.id not in revisions:
            revisions[topic.id] = topic.article.revision if topic.article else None
            yield topic
        elif topic.article and topic.article.revision == revisions[topic.id]:
            # Not an error: categories overlap, and two titles may redirect to one article.
            logging.getLogger("aboutness").warning(printable(f"{topic.id} is listed again, and is used once"))
        else:
            yield FailedTopic(topic.id, "an earlier topic has the same id")
        if len(revisions) == most:
            return


def _named(
    topics: Topics, network: Network | None, workers: Workers, unused: Counter[str]
) -> Generator[Topic | FailedTopic, None, None]:
    from aboutness.corpus.topics.dumps.stream import is_dump
    from aboutness.corpus.topics.local import folder_topics

    name = os.fspath(topics.name)
    # os.path, unlike pathlib, answers False for an address that is too long to be a file's name.
    if not os.path.exists(name) and (is_wiki_address(name) or _CATEGORY.match(name)):  # noqa: PTH110
        found = _from_wikipedia(topics, [wanted_by(name, _default_api(topics))], network)
    elif os.path.isdir(name):  # noqa: PTH112
        found = folder_topics(Path(name), _language(topics))
    elif name != "-" and not re.search(r"[./\\]", name) and not os.path.exists(name):  # noqa: PTH110
        raise AboutnessError(f"{name}: No such file or folder; to name an article, give its URL or a file of titles")
    else:
        with opened(name) as stream:
            if is_dump(stream):
                from aboutness.corpus.topics.dumps.reader import DumpReader

                yield from DumpReader(name, topics.choice, _variant(topics), workers, unused).topics(stream)
                return
            found = _in_text(text_of(stream, name), topics, network)
    if topics.choice != ArticleChoice():
        raise AboutnessError(
            f"{without_password(name)} is not a MediaWiki XML dump, and the options that choose articles need one"
        )
    yield from found


def _in_text(text: str, topics: Topics, network: Network | None) -> Iterator[Topic | FailedTopic]:
    from aboutness.corpus.topics.lists import list_rows
    from aboutness.corpus.topics.local import json_topics, record_topic
    from aboutness.sources.formats.tables import HEADER_WITHIN

    name = os.fspath(topics.name)
    refuse_plain_json(text, name)
    openings = [line[0] for line in islice(re.finditer(r"\S.*", text), HEADER_WITHIN)]
    if any(line.startswith("{") for line in openings) or ".jsonl" in Path(name).suffixes:
        found = json_topics(text, name, _language(topics)) if openings else None
    elif (rows := list(list_rows(text, name))) and "summary" in rows[0].fields:
        found = (record_topic(row.fields, name, row.number, _language(topics)) for row in rows)
    else:
        api = _default_api(topics)
        found = _from_wikipedia(topics, [_wanted_in(row, name, api) for row in rows], network) if rows else None
    if found is None:
        raise AboutnessError(f"{name}: there are no topics in it")
    return found


def _language(topics: Topics) -> str | None:
    return language_code(topics.language) if topics.language else None


def _variant(topics: Topics) -> str:
    """The language with any script or region, as MediaWiki writes it."""
    return (topics.language or "").strip().lower().replace("_", "-")


def _default_api(topics: Topics) -> str:
    # These Wikipedias are not named by a plain language code.
    is_edition = re.fullmatch(r"simple|zh-(yue|min-nan|classical)|be-tarask|[a-z]{3}-[a-z]{3,4}", topics.language or "")
    return api_of(topics.wiki, topics.language if is_edition else _language(topics))


def _wanted_in(row: Record, name: str, api: str) -> Wanted | FailedTopic:
    written = row.fields.get("url") or row.fields.get("title", "")
    try:
        return wanted_by(written, api, row.fields.get("revision", ""))
    except AboutnessError as error:
        return FailedTopic(
            without_password(written)[:80] or f"line {row.number}", f"{name}, line {row.number}: {error}"
        )


def _from_wikipedia(
    topics: Topics, requests: list[Wanted | FailedTopic], network: Network | None
) -> Iterator[Topic | FailedTopic]:
    if len(failures := [request for request in requests if isinstance(request, FailedTopic)]) == len(requests):
        return iter(failures)
    if not (contact := (topics.contact or os.environ.get("ABOUTNESS_CONTACT", "")).strip()):
        raise AboutnessError(
            f"{without_password(os.fspath(topics.name))} names Wikipedia articles, and Wikipedia asks who is "
            "fetching them: give your email or web address with --contact, or set ABOUTNESS_CONTACT"
        )
    if not _CONTACT.search(contact):
        raise AboutnessError(
            f"the contact {contact[:60]!r} is no email or web address; "
            "Wikipedia asks for one such as you@example.org or https://example.org/you"
        )
    from aboutness.corpus.topics.wikipedia import wikipedia_topics

    return wikipedia_topics(requests, contact, _variant(topics), network)
