"""Reads a dump on all cores, keeps the articles that were chosen, and counts the other pages."""

import heapq
import logging
import os
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain

from aboutness.corpus.topics.choice import ArticleChoice, name_key
from aboutness.corpus.topics.dumps.articles import ArticleMaker, Batch, Unused, UnusedPage
from aboutness.corpus.topics.dumps.header import read_header
from aboutness.corpus.topics.dumps.stream import DamagedDump, batches
from aboutness.corpus.topics.records import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.parallel import Workers, cores
from aboutness.sources.files.streams import Stream, is_remote, open_stream
from aboutness.spool import Spool
from aboutness.tallies import listed
from aboutness.terminal import printable

NAMED_HOLES = 5
_BEFORE_THE_DRAW = (Unused.NOT_ARTICLE, Unused.REDIRECT)
_REASONS = {
    Unused.NOT_ARTICLE: "it is not an article",
    Unused.REDIRECT: "it is a redirect that could not be followed; name {!r}",
    Unused.NOT_CHOSEN: "it is not of the category or the quality that was asked for",
    Unused.DISAMBIGUATION: "it is a disambiguation page; name one of the articles that it lists",
    Unused.LIST: "it is a list",
    Unused.NO_LEAD: "it has no lead",
    Unused.HOLE: "a part of its lead cannot be rendered: {}",
    Unused.LEAD_LENGTH: "its lead is too short or too long",
    Unused.DAMAGED: "its page in the dump is damaged",
}


class DumpReader:
    def __init__(self, name: str, choice: ArticleChoice, language: str, workers: Workers, unused: Counter[str]) -> None:
        self._name, self._choice, self._language, self._workers = name, choice, language, workers
        self._unused, self._holes = unused, Counter[str]()
        self._highest_draw = 1.0

    def topics(self, stream: Stream) -> Iterator[Topic | FailedTopic]:
        """The chosen articles, in the dump's order.

        An unusable page is a failure if it was named, and is otherwise counted.
        """
        try:
            found = self._named(stream) if self._choice.titles else self._all(stream)
            is_empty = True
            for topic in self._sampled(found, self._choice.sample) if self._choice.sample else found:
                is_empty = False
                yield topic
        except GeneratorExit:
            self._report()
            raise
        if is_empty:
            raise AboutnessError(
                f"{self._name}: none of its pages can be used ({listed(self._unused) or 'it has none'})"
            )
        self._report()

    def _report(self) -> None:
        log = logging.getLogger("aboutness")
        if self._unused:
            log.warning(f"Pages of the dump not used as topics: {listed(self._unused)}")
        if self._holes:
            commonest = Counter(dict(self._holes.most_common(NAMED_HOLES)))
            log.warning(printable(f"Markup that most often could not be turned into text: {listed(commonest)}"))

    def _all(self, stream: Stream) -> Iterator[Topic | FailedTopic]:
        for page in self._pages(stream, None):
            if not isinstance(page, UnusedPage):
                yield page
            # A worker's `highest_draw` may be out of date. Apply the current one, so that the counts do not depend on
            # the workers.
            elif page.reason not in _BEFORE_THE_DRAW and self._choice.draw(page.title) > self._highest_draw:
                self._unused[Unused.NOT_CHOSEN.value] += 1
            else:
                self._unused[page.reason.value] += 1
                if page.reason is Unused.HOLE:
                    self._holes[page.detail] += 1

    def _named(self, stream: Stream) -> Iterator[Topic | FailedTopic]:
        """The articles in the list of titles. Following redirects takes a second pass, so it is not done for a pipe."""
        wanted = {name_key(title): title for title in self._choice.titles}
        can_follow = os.path.isfile(self._name) or is_remote(self._name)  # noqa: PTH113
        targets: dict[str, str] = {}
        for asked, page in self._find(stream, wanted):
            if isinstance(page, UnusedPage) and page.reason is Unused.REDIRECT and can_follow:
                if name_key(page.detail) not in wanted:
                    targets.setdefault(name_key(page.detail), asked)
            else:
                yield _answer(asked, page)
        if targets:
            with open_stream(self._name) as again:
                yield from (_answer(asked, page) for asked, page in self._find(again, targets))

    def _find(self, stream: Stream, wanted: dict[str, str]) -> Iterator[tuple[str, Topic | FailedTopic | UnusedPage]]:
        """Each wanted page, with the title that asked for it. Reading stops once all are found."""
        left = dict(wanted)
        with closing(self._pages(stream, frozenset(wanted))) as pages:
            for page in pages:
                if isinstance(page, FailedTopic):
                    yield page.id, page
                elif asked := left.pop(name_key(_title(page)), None):
                    yield asked, page
                    if not left:
                        return
        yield from ((asked, FailedTopic(asked, "the dump has no such article")) for asked in left.values())

    def _sampled(self, found: Iterator[Topic | FailedTopic], size: int) -> Iterator[Topic | FailedTopic]:
        """The articles with the lowest draws. Those that may be among them wait on disk."""
        negated: list[float] = []
        with Spool[Topic]() as waiting:
            for topic in found:
                if isinstance(topic, FailedTopic):
                    yield topic
                elif (draw := self._choice.draw(_title(topic))) > self._highest_draw:
                    self._unused[Unused.NOT_CHOSEN.value] += 1
                else:
                    waiting.append(topic)
                    (heapq.heappush if len(negated) < size else heapq.heappushpop)(negated, -draw)
                    # Named articles are all rendered, so that those with a fault are always reported.
                    if len(negated) == size and not self._choice.titles:
                        self._highest_draw = -negated[0]
            self._unused += Counter({Unused.NOT_CHOSEN.value: len(waiting) - len(negated)})
            yield from (topic for topic in waiting if self._choice.draw(_title(topic)) <= -negated[0])

    def _pages(
        self, stream: Stream, titles: frozenset[str] | None
    ) -> Generator[Topic | FailedTopic | UnusedPage, None, None]:
        damage: list[FailedTopic] = []

        def undamaged(xml: Iterator[bytes]) -> Iterator[bytes]:
            """Holds the error back, since raising it here would lose the batches that the workers have not finished."""
            try:
                yield from xml
            except DamagedDump as error:
                damage.append(FailedTopic(os.path.basename(self._name), str(error)))  # noqa: PTH119

        with closing(batches(stream, self._name, self._workers.count or cores())) as xml:
            parts = undamaged(xml)
            first = next(parts, b"")
            maker = ArticleMaker(read_header(first, self._language), replace(self._choice, titles=()), titles)
            jobs = (Batch(part, self._highest_draw) for part in chain([first], parts))
            yield from chain.from_iterable(self._workers.map(maker, jobs))
        yield from damage


def _title(page: Topic | UnusedPage) -> str:
    """The title as the dump has it. A Chinese topic's `title` may have been converted to the other script."""
    return page.id.removeprefix(f"{page.language}:") if isinstance(page, Topic) else page.title


def _answer(asked: str, page: Topic | FailedTopic | UnusedPage) -> Topic | FailedTopic:
    if isinstance(page, UnusedPage):
        return FailedTopic(asked, _REASONS[page.reason].format(page.detail))
    if isinstance(page, Topic) and page.article and name_key(asked) != name_key(_title(page)):
        return replace(page, article=replace(page.article, redirected_from=asked))
    return page
