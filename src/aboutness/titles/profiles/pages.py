"""What a profile keeps of each page. It keeps no totals, so training in steps gives the same as training at once."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from aboutness.errors import AboutnessError
from aboutness.page import Document, Link, Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.tallies import listed
from aboutness.titles.reading.digest import Digest, digest
from aboutness.titles.reading.parts import Part
from aboutness.titles.reading.word_counts import PageWords, read_words
from aboutness.titles.site.links import InboundLinks, PageLinks
from aboutness.titles.site.statistics import Contribution, SiteStatistics, contribution
from aboutness.urls import marked, text_without_secrets, without_secrets

# Every project's preview is served from one of these, so they name no site.
LOCAL_HOSTS = frozenset({"localhost", "127.0.0.1", "::1", "0.0.0.0"})


class LearnedPage(NamedTuple):
    root: str
    """The address of the folder or local server that it was read from, or ""."""
    parts: tuple[Part, ...]
    contribution: Contribution
    counted: PageWords
    base: str
    packed_links: str
    """Its links as JSON, which takes a third of the memory of a list."""

    @property
    def site(self) -> str:
        return self.contribution.site

    @property
    def title(self) -> str:
        return self.counted.title

    def links(self) -> list[Link]:
        return list(map(Link._make, json.loads(self.packed_links)))


class TitledPage(NamedTuple):
    """A page with its title's subject, and the texts of the links to it. Finding those takes the whole site."""

    counted: PageWords
    subject: str
    link_texts: tuple[str, ...]


def learn_pages(
    inputs: InputsLike, workers: Workers | None, progress: Progress | None
) -> tuple[list[LearnedPage], Counter[str]]:
    """The pages that can be learned from, and the number of the others, by reason."""
    pages, skipped = [], Counter[str]()
    for result in map_pages(learn_page, inputs, workers=workers, progress=progress):
        if isinstance(result, LearnedPage):
            pages.append(result)
        else:
            skipped[result] += 1
    if not pages:
        raise AboutnessError(f"no page has both a title and text to learn from; skipped: {listed(skipped)}")
    distinct = merged(pages)
    skipped["duplicate"] = len(pages) - len(distinct)
    return distinct, +skipped


def learn_page(page: Page) -> LearnedPage | str:
    """The page's record, or the reason for skipping it."""
    summary = digest(page)
    if summary.evidence is None:
        return page.obstacle.kind.value if page.obstacle else "no-title"
    # A link to a section names the section, and not the page.
    links = pack_links(Link(href, text) for href, text in summary.links if "#" not in href)
    root, share, counted = _root_of(summary, page.document), contribution(summary), read_words(page)
    if page.had_secret:
        address = marked(share.address, counted.title + counted.words)
        share, counted = share._replace(address=address), counted._replace(address=address)
    return LearnedPage(root, summary.parts, share, counted, page.base, links)


def pack_links(links: Iterable[Link]) -> str:
    return json.dumps(list(map(_without_secrets, links)), separators=(",", ":"))


@lru_cache(maxsize=2**12)
def _without_secrets(link: Link) -> Link:
    """Cached, since pages share their menus."""
    return Link(without_secrets(link.href), text_without_secrets(link.text))


def _root_of(page: Digest, document: Document) -> str:
    """The folder that was named for a file, or the local server that a page came from."""
    if document.url:
        parts = urlsplit(page.location.address) if page.site in LOCAL_HOSTS else None
        return f"{parts.scheme}://{parts.netloc}/" if parts else ""
    return "" if document.source == "-" else page.location.origin


def merged(pages: Iterable[LearnedPage]) -> list[LearnedPage]:
    """The pages without duplicates, in order of address.

    Of two with the same address, or the same title and words, the later is kept.
    """
    latest = {page.counted.address: page for page in pages}
    distinct = {(one.title, one.counted.words, one.counted.counts): one for one in latest.values()}
    return sorted(distinct.values(), key=lambda page: page.counted.address)


def with_subjects(pages: Sequence[LearnedPage]) -> list[TitledPage]:
    sites: dict[str, SiteStatistics] = defaultdict(SiteStatistics)
    inbound = InboundLinks([page.counted.address for page in pages])
    for page in pages:
        sites[page.site].count(page.contribution)
    inbound.add(inbound.resolve(PageLinks(page.counted.address, page.base, page.links()) for page in pages))
    inbound.settle()
    return [
        TitledPage(one.counted, sites[one.site].template(one).subject, inbound[one.counted.address]) for one in pages
    ]


def by_language(examples: Iterable[TitledPage]) -> dict[str, list[TitledPage]]:
    """The commonest language first."""
    groups: dict[str, list[TitledPage]] = defaultdict(list)
    for example in examples:
        groups[example.counted.language or ""].append(example)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
