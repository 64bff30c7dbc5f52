"""What a site's pages have in common."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple, Protocol

from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.parts import Part, compared, is_date
from aboutness.titles.site.template import Template, set_aside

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
    """The patterns that the page's headline lacks."""
    title_stems: tuple[str, ...]
    """And each pair of neighbours."""
    key_terms: tuple[str, ...]
    headings: tuple[str, ...]
    frames: tuple[str, ...]
    """The title with a gap in place of all but its first part, and of all but its last."""


def contribution(page: Digest) -> Contribution:
    stems, terms = ([word.stem for word in page.evidence.words], page.evidence.terms) if page.evidence else ([], ())
    title, parts = compared(page.title), page.parts
    return Contribution(
        site=page.site,
        title=title,
        address=page.address,
        patterns=tuple({part.pattern: None for part in page.parts}),
        fixtures=tuple({part.pattern: None for part in parts if not part.in_headline}),
        title_stems=tuple(dict.fromkeys((*stems, *map(" ".join, pairwise(stems))))),
        key_terms=terms,
        headings=tuple({heading.text: None for heading in page.headings}),
        frames=(title[: parts[1].start] + GAP, GAP + title[parts[-2].end :]) if len(parts) > 1 else (),
    )


@dataclass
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
    scopes: dict[str, str] = field(default_factory=dict)
    """For each pattern, how the addresses of all the pages that use it begin."""
    pages: int = 0

    def add(self, page: Digest) -> None:
        if page.evidence:
            self.count(contribution(page))

    def count(self, page: Contribution) -> None:
        self.pages += 1
        self.titles[page.title] += 1
        self.title_stems.update(page.title_stems)
        self.key_terms.update(page.key_terms)
        self.headings.update(page.headings)
        self.frames.update(page.frames)
        if len(page.patterns) > 1:
            self.patterns.update(page.patterns)
            self.fixtures.update(page.fixtures)
        for pattern in page.patterns:
            self._widen(pattern, page.address)

    def namesakes(self, page: Titled) -> int:
        """How many pages have this page's title, itself included."""
        return self.titles[compared(page.title)]

    def sharing(self, page: Titled, part: Part) -> int:
        """How many pages with another title than this one's have this part in theirs."""
        own = self.namesakes(page) if any(other.pattern != part.pattern for other in page.parts) else 0
        return max(self.patterns[part.pattern] - own, 0)

    def template(self, page: Titled) -> Template:
        """Sets a part aside only on evidence: the page names its site so, or other titles have it too."""
        title = compared(page.title)
        counts = [self.sharing(page, part) for part in page.parts]
        fixed = [
            part.names_site or is_date(title[part.start : part.end]) or self._is_fixture(part, count)
            for part, count in zip(page.parts, counts, strict=True)
        ]
        if all(fixed) and (rarest := self._subject_among(page, counts)) is not None:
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

    def _subject_among(self, page: Titled, counts: list[int]) -> int | None:
        """A section's own page is titled with a part that other titles use as a prefix, beside the site's name."""
        if len(page.parts) == 1 and not page.parts[0].in_headline:
            return None
        unnamed = [number for number, part in enumerate(page.parts) if not part.names_site]
        rarest = min(unnamed, key=counts.__getitem__, default=None)
        return None if rarest is None or counts[rarest] >= max(SMALL_SITE_SHARE * self.pages, 2) else rarest

    def _widen(self, pattern: str, address: str) -> None:
        scope = self.scopes.setdefault(pattern, address)
        if not address.startswith(scope):
            self.scopes[pattern] = commonprefix([scope, address])  # noqa: RUF071 - these are URLs
