"""A trained profile. Each part is unpacked when it is first needed, and the default scorer needs only the smallest."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property
from itertools import starmap
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from aboutness.titles.profiles.file import ProfileFile
from aboutness.titles.profiles.pages import LearnedPage, TitledPage, pack_links
from aboutness.titles.profiles.summary import ProfileSummary
from aboutness.titles.reading.parts import Part
from aboutness.titles.reading.word_counts import PageWords
from aboutness.titles.site.statistics import Contribution, SiteStatistics
from aboutness.urls import marked, unmarked, without_index, without_secrets

# Each has a line for each page, in the same order.
_TITLES, _WORDS, _LINKS = "titles.jsonl", "words.jsonl", "links.jsonl"


class Profile:
    def __init__(self, name: str, archive: ProfileFile) -> None:
        self.name = name
        self._archive = archive if archive.content else archive.loaded()
        self.summary = self._archive.summary()

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (self.name, self._archive)

    def statistics(self, without: Container[str] = ()) -> SiteStatistics:
        """The site's counts, `without` the pages at these addresses, which an audit is about to count afresh."""
        statistics = SiteStatistics()
        for page, _ in self._titles:
            if unmarked(page.address) not in without:
                statistics.count(page)
        return statistics

    def link_texts(self, address: str) -> tuple[str, ...]:
        """The texts of the site's links to this page."""
        return self._link_texts.get(address, ())

    def page_words(self, language: str | None) -> Sequence[PageWords]:
        return self._page_words.get(language, ())

    def pages(self) -> list[LearnedPage]:
        absolute = self._archive.absolute
        page_words = self._read_page_words()
        with self._archive.rows(_LINKS) as rows:
            pages = [
                LearnedPage(absolute(root), tuple(starmap(Part, parts)), page, counted, absolute(base), links)
                for (page, _), counted, (root, parts, base, links) in zip(self._titles, page_words, rows, strict=True)
            ]
            # An older profile may hold secrets, and these pages are about to be stored again.
            return [
                page._replace(
                    root=without_secrets(page.root),
                    base=without_secrets(page.base),
                    packed_links=pack_links(page.links()),
                )
                for page in pages
            ]

    @cached_property
    def _titles(self) -> list[tuple[Contribution, tuple[str, ...]]]:
        with self._archive.rows(_TITLES) as rows:
            return [(self._contribution(page), tuple(link_texts)) for page, link_texts in rows]

    @cached_property
    def _link_texts(self) -> dict[str, tuple[str, ...]]:
        return {unmarked(page.address): texts for page, texts in self._titles}

    @cached_property
    def _page_words(self) -> dict[str | None, list[PageWords]]:
        groups = defaultdict(list)
        for counted in self._read_page_words():
            groups[counted.language].append(counted)
        return groups

    def _read_page_words(self) -> list[PageWords]:
        with self._archive.rows(_WORDS) as rows:
            return [
                PageWords(page.address, language, page.title, words, counts)
                for (page, _), (language, words, counts) in zip(self._titles, rows, strict=True)
            ]

    def _contribution(self, stored: dict[str, Any]) -> Contribution:
        fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
        address = self._archive.absolute(stored["address"])
        if (clean := without_secrets(address)) != address:
            # Release 0.1 stored secrets. The mark keeps apart two pages whose addresses differed only in those.
            address = marked(without_index(clean), repr(stored | {"address": clean}))
        return Contribution(**fields)._replace(address=address)


def write_profile(
    path: Path, summary: ProfileSummary, pages: Sequence[LearnedPage], examples: Sequence[TitledPage]
) -> None:
    archive = ProfileFile(path)
    relative = archive.relative
    members = {
        _TITLES: (
            (page.contribution._asdict() | {"address": relative(page.contribution.address)}, example.link_texts)
            for page, example in zip(pages, examples, strict=True)
        ),
        _WORDS: ((one.counted.language, one.counted.words, one.counted.counts) for one in pages),
        _LINKS: (
            (relative(one.root), list(map(astuple, one.parts)), relative(one.base), one.packed_links) for one in pages
        ),
    }
    archive.write(summary, members)
