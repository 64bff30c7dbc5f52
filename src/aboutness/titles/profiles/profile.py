"""A trained profile. Each part is unpacked when it is first needed, and the default scorer needs only the smallest."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aboutness.titles.profiles.archive import Archive, Summary
from aboutness.titles.profiles.lessons import Example, Lesson
from aboutness.titles.ranking.passages import Passage
from aboutness.titles.site import Contribution, SiteStatistics
from aboutness.titles.template import Part

if TYPE_CHECKING:
    from aboutness.titles.ranking.collection import Collection

# With fewer pages in a language, the shipped counts say more than the site's own.
FEWEST_PAGES = 3

# Each has a line for each page, in the same order.
_TITLES, _WORDS, _LINKS = "titles.jsonl", "words.jsonl", "links.jsonl"


class Profile:
    def __init__(self, name: str, archive: Archive) -> None:
        self.name = name
        self._archive = archive if archive.content else archive.loaded()
        self.summary = self._archive.summary()
        self._collections: dict[str | None, Collection] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (self.name, self._archive)

    def statistics(self, without: Container[str] = ()) -> SiteStatistics:
        """Leave out the addresses of pages that are about to be added again."""
        statistics = SiteStatistics()
        for page, _ in self._titles:
            if page.address not in without:
                statistics.count(page)
        return statistics

    def link_texts(self, address: str) -> tuple[str, ...]:
        """What the site's other pages call this one."""
        return self._link_texts.get(address, ())

    def collection(self, language: str | None) -> "Collection | None":
        if len(self._passages.get(language, ())) < FEWEST_PAGES:
            return None
        if language not in self._collections:
            from aboutness.titles.ranking.collection import Collection

            self._collections[language] = Collection(self._passages[language])
        return self._collections[language]

    def lessons(self) -> list[Lesson]:
        absolute = self._archive.absolute
        passages = self._read_passages()
        with self._archive.rows(_LINKS) as rows:
            return [
                Lesson(absolute(root), tuple(map(Part._make, parts)), page, passage, absolute(base), links)
                for (page, _), passage, (root, parts, base, links) in zip(self._titles, passages, rows, strict=True)
            ]

    @cached_property
    def _titles(self) -> list[tuple[Contribution, tuple[str, ...]]]:
        with self._archive.rows(_TITLES) as rows:
            return [(self._contribution(page), tuple(link_texts)) for page, link_texts in rows]

    @cached_property
    def _link_texts(self) -> dict[str, tuple[str, ...]]:
        return {page.address: texts for page, texts in self._titles}

    @cached_property
    def _passages(self) -> dict[str | None, list[Passage]]:
        groups = defaultdict(list)
        for passage in self._read_passages():
            groups[passage.language].append(passage)
        return groups

    def _read_passages(self) -> list[Passage]:
        with self._archive.rows(_WORDS) as rows:
            return [
                Passage(page.address, language, page.title, words, counts)
                for (page, _), (language, words, counts) in zip(self._titles, rows, strict=True)
            ]

    def _contribution(self, stored: dict[str, Any]) -> Contribution:
        fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
        return Contribution(**fields)._replace(address=self._archive.absolute(stored["address"]))


def write_profile(path: Path, summary: Summary, lessons: Sequence[Lesson], examples: Sequence[Example]) -> None:
    archive = Archive(path)
    relative = archive.relative
    members = {
        _TITLES: (
            (lesson.contribution._asdict() | {"address": relative(lesson.contribution.address)}, example.link_texts)
            for lesson, example in zip(lessons, examples, strict=True)
        ),
        _WORDS: ((one.passage.language, one.passage.words, one.passage.counts) for one in lessons),
        _LINKS: ((relative(one.root), one.parts, relative(one.base), one.packed_links) for one in lessons),
    }
    archive.write(summary, members)
