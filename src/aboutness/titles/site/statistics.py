"""What a site's pages have in common."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

from aboutness.language.words import fold
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.parts import Part, compared, is_date, is_page_label, split
from aboutness.titles.site.neighbours import Neighbours
from aboutness.titles.site.template import Template, set_aside
from aboutness.urls import common_folder, page_key

# Two titles that end alike show a template only on a site that has few others.
FEWEST_SHARING = 3
SMALL_SITE_SHARE = 0.5
GAP = "\n"


class Titled(Protocol):
    @property
    def title(self) -> str | None: ...
    @property
    def parts(self) -> tuple[Part, ...]: ...


class Contribution(NamedTuple):
    """The little that one page adds to its site's statistics."""

    site: str
    title: str
    address: str
    patterns: tuple[str, ...]
    fixtures: tuple[str, ...]
    """The patterns that the page's headline lacks. Such a part is likely the site's."""
    title_stems: tuple[str, ...]
    """Each stem, and each pair of neighbouring stems."""
    key_terms: tuple[str, ...]
    headings: tuple[str, ...]
    frames: tuple[str, ...]
    """The title with a gap in place of all but its first part, and of all but its last."""


def contribution(page: Digest) -> Contribution:
    stems, terms = ([word.stem for word in page.evidence.words], page.evidence.terms) if page.evidence else ([], ())
    title, parts = compared(page.title), page.parts
    headings = [line for line in page.evidence.headlines if line.level and not line.is_link] if page.evidence else None
    return Contribution(
        site=page.site,
        title=title,
        address=page.location.address,
        patterns=tuple({part.pattern: None for part in page.parts}),
        fixtures=tuple({part.pattern: None for part in parts if not part.in_headline}),
        title_stems=tuple(dict.fromkeys((*stems, *map(" ".join, pairwise(stems))))),
        key_terms=terms,
        headings=tuple(line.text for line in (page.headings if headings is None else headings)),
        frames=(title[: parts[1].start] + GAP, GAP + title[parts[-2].end :]) if len(parts) > 1 else (),
    )


class Reach(NamedTuple):
    """The pages whose titles have one part."""

    top: str
    """The key of the folder that holds them all."""
    pages: int


@dataclass(eq=False)
class SiteStatistics:
    """Plain counts of pages, the same in whatever order the pages are added."""

    titles: Counter[str] = field(default_factory=Counter)
    patterns: Counter[str] = field(default_factory=Counter)
    """Only of titles that have several parts."""
    fixtures: Counter[str] = field(default_factory=Counter)
    title_stems: Counter[str] = field(default_factory=Counter)
    key_terms: Counter[str] = field(default_factory=Counter)
    headings: Counter[str] = field(default_factory=Counter)
    frames: Counter[str] = field(default_factory=Counter)
    numbered: Counter[str] = field(default_factory=Counter)
    """The folded parts that hold numbers, which their patterns do not tell apart."""
    reaches: dict[str, Reach] = field(default_factory=dict)
    """For each pattern."""
    neighbours: Neighbours = field(default_factory=Neighbours)
    top: str = ""
    """The key of the folder that holds all the pages."""
    pages: int = 0

    def count(self, page: Contribution) -> None:
        key = page_key(page.address)
        self.top = common_folder((key, self.top) if self.pages else (key,))
        self.pages += 1
        self.neighbours.add(page.address, page.title, page.headings)
        self.titles[page.title] += 1
        self.title_stems.update(page.title_stems)
        self.key_terms.update(page.key_terms)
        self.headings.update(page.headings)
        self.frames.update(page.frames)
        if len(page.patterns) > 1:
            self.patterns.update(page.patterns)
            self.fixtures.update(page.fixtures)
            if any("0" in pattern for pattern in page.patterns):
                parts = (part for part in split(page.title) if "0" in part.pattern)
                self.numbered.update({fold(page.title[part.start : part.end]) for part in parts})
        for pattern in page.patterns:
            top, pages = self.reaches.get(pattern, (key, 0))
            self.reaches[pattern] = Reach(
                top if pages and key.startswith(top) else common_folder((key, top)), pages + 1
            )

    def namesakes(self, page: Titled) -> int:
        """How many pages have this page's title, itself included."""
        return self.titles[compared(page.title)]

    def repeats_everywhere(self, heading: str, namesakes: int) -> bool:
        """Whether a heading is the site's, such as its logo or a sidebar's, and not one page's."""
        return self.headings[heading] - namesakes >= FEWEST_SHARING - 1 or self.heads_most_pages(heading)

    def heads_most_pages(self, heading: str) -> bool:
        return self.headings[heading] >= max(SMALL_SITE_SHARE * self.pages, FEWEST_SHARING)

    def template(self, page: Titled, page_number: int | None = None) -> Template:
        """A part belongs to the template if the page shows that it is the site's name, or other titles have it too."""
        title = compared(page.title)
        own = self.namesakes(page) if len({part.pattern for part in page.parts}) > 1 else 0
        counts, fixed = [], []
        for part in page.parts:
            text = title[part.start : part.end]
            alike = max(self.patterns[part.pattern] - own, 0)
            counts.append(max(self.numbered[fold(text)] - own, 0) if "0" in part.pattern else alike)
            # "Issue 12" is template beside an article's headline, and the subject of the page that it heads.
            sharing = counts[-1] if part.in_headline else alike
            numbers = is_date(text) or is_page_label(text, page_number)
            fixed.append(part.names_site or numbers or self._is_fixture(part, sharing))
        if all(fixed) and (rarest := self._subject_among(page, counts, page_number)) is not None:
            fixed[rarest] = False
        return set_aside(title, page.parts, fixed)

    @cached_property
    def usual_template(self) -> Template:
        """What most of the site's titles begin and end with. Ask only once every page is counted."""
        usual = [frame for frame, count in self.frames.items() if count > max(SMALL_SITE_SHARE * self.pages, 1)]
        prefix = next((frame.removesuffix(GAP) for frame in usual if frame.endswith(GAP)), "")
        return Template(prefix, "", next((frame.removeprefix(GAP) for frame in usual if frame.startswith(GAP)), ""))

    def _is_fixture(self, part: Part, sharing: int) -> bool:
        if sharing >= max(SMALL_SITE_SHARE * (self.pages - 1), 1):
            return True
        # A shared part that pages put in their headlines belongs to their subjects, like a product's colour.
        mostly_outside = 2 * self.fixtures[part.pattern] > self.patterns[part.pattern]
        return sharing >= FEWEST_SHARING - 1 and mostly_outside and not part.in_headline

    def _subject_among(self, page: Titled, counts: list[int], page_number: int | None) -> int | None:
        """The subject of a title that is all template, such as "Recipes" in "Recipes | Site": its rarest part."""
        if len(page.parts) == 1 and not page.parts[0].in_headline:
            return None
        texts = (compared(page.title)[part.start : part.end] for part in page.parts)
        unnamed = [
            n for n, text in enumerate(texts) if not (page.parts[n].names_site or is_page_label(text, page_number))
        ]
        rarest = min(unnamed, key=counts.__getitem__, default=None)
        return None if rarest is None or counts[rarest] >= max(SMALL_SITE_SHARE * self.pages, 2) else rarest
