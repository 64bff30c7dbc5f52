"""What one page teaches. A profile is a set of these, so it grows, and merges, exactly."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.page import Link, Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.tallies import listed
from aboutness.titles.digest import digest
from aboutness.titles.inbound import InboundLinks
from aboutness.titles.profiles.territory import root_of
from aboutness.titles.ranking.passages import Passage, read_passage
from aboutness.titles.site import Contribution, SiteStatistics, contribution
from aboutness.titles.template import Part


class Lesson(NamedTuple):
    root: str
    parts: tuple[Part, ...]
    contribution: Contribution
    passage: Passage
    base: str
    packed_links: str
    """As JSON, which takes a third of the memory."""

    @property
    def site(self) -> str:
        return self.contribution.site

    @property
    def title(self) -> str:
        return self.passage.title

    def links(self) -> list[Link]:
        return list(map(Link._make, json.loads(self.packed_links)))


class Example(NamedTuple):
    """A page with what the rest of its site says of it."""

    passage: Passage
    subject: str
    link_texts: tuple[str, ...]


def read_lessons(
    inputs: InputsLike, workers: Workers | None, progress: Progress | None
) -> tuple[list[Lesson], Counter[str]]:
    """Also gives how many pages taught nothing, by reason."""
    lessons, skipped = [], Counter[str]()
    for result in map_pages(read_lesson, inputs, workers=workers, progress=progress):
        if isinstance(result, Lesson):
            lessons.append(result)
        else:
            skipped[result] += 1
    if not lessons:
        raise AboutnessError(f"no page has both a title and text to learn from; skipped: {listed(skipped)}")
    distinct = merged(lessons)
    skipped["duplicate"] = len(lessons) - len(distinct)
    return distinct, +skipped


def read_lesson(page: Page) -> Lesson | str:
    """Or the reason why there is none."""
    summary = digest(page)
    if summary.evidence is None:
        return page.obstacle.kind.value if page.obstacle else "no-title"
    # A link to a section names the section, and not the page.
    links = json.dumps([link for link in summary.links if "#" not in link.href], separators=(",", ":"))
    root = root_of(summary, page.document)
    return Lesson(root, summary.parts, contribution(summary), read_passage(page), page.base, links)


def merged(lessons: Iterable[Lesson]) -> list[Lesson]:
    """In order of address. Of two with the same address, or the same title and words, the later is kept."""
    latest = {lesson.passage.address: lesson for lesson in lessons}
    distinct = {(one.title, one.passage.words, one.passage.counts): one for one in latest.values()}
    return sorted(distinct.values(), key=lambda lesson: lesson.passage.address)


def examples_of(lessons: Sequence[Lesson]) -> list[Example]:
    sites: dict[str, SiteStatistics] = defaultdict(SiteStatistics)
    inbound = InboundLinks(lesson.passage.address for lesson in lessons)
    for lesson in lessons:
        sites[lesson.site].count(lesson.contribution)
        inbound.add(lesson.passage.address, lesson.base, lesson.links())
    return [
        Example(one.passage, sites[one.site].template(one).subject, inbound[one.passage.address]) for one in lessons
    ]


def by_language(examples: Iterable[Example]) -> dict[str, list[Example]]:
    """The commonest language first."""
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        groups[example.passage.language or ""].append(example)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
