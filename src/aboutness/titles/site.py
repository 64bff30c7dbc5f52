"""What a site's pages have in common."""

from collections import Counter
from dataclasses import dataclass, field
from os.path import commonprefix
from typing import NamedTuple

from aboutness.titles.digest import LONGEST_TITLE, Digest
from aboutness.titles.template import Part, Template, is_date, set_aside

# Two titles that end alike show a template only on a site that has few others.
FEWEST_SHARING = 3
SMALL_SITE_SHARE = 0.5
GAP = "\n"


class Contribution(NamedTuple):
    """The little that one page adds to its site's statistics."""

    site: str
    title: str
    address: str
    patterns: tuple[str, ...]
    title_stems: tuple[str, ...]
    key_terms: tuple[str, ...]
    headings: tuple[str, ...]
    frames: tuple[str, ...]
    """The title with a gap in place of all but its first part, and of all but its last."""


def contribution(page: Digest) -> Contribution:
    words, terms = (page.evidence.words, page.evidence.terms) if page.evidence else ((), ())
    title, parts = (page.title or "")[:LONGEST_TITLE], page.parts
    return Contribution(
        site=page.site,
        title=title,
        address=page.address,
        patterns=tuple({part.pattern: None for part in page.parts}),
        title_stems=tuple({word.stem: None for word in words}),
        key_terms=terms,
        headings=tuple({heading.text: None for heading in page.headings}),
        frames=(title[: parts[1].start] + GAP, GAP + title[parts[-2].end :]) if len(parts) > 1 else (),
    )


@dataclass(slots=True)
class SiteStatistics:
    """Plain counts of pages, the same in whatever order the pages are added."""

    titles: Counter[str] = field(default_factory=Counter)
    patterns: Counter[str] = field(default_factory=Counter)
    """Only of titles that have several parts."""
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
        for pattern in page.patterns:
            self._widen(pattern, page.address)

    def namesakes(self, page: Digest) -> int:
        """How many pages have this page's title, itself included."""
        return self.titles[(page.title or "")[:LONGEST_TITLE]]

    def sharing(self, page: Digest, part: Part) -> int:
        """How many pages with another title than this one's have this part in theirs."""
        own = self.namesakes(page) if len({part.pattern for part in page.parts}) > 1 else 0
        return max(self.patterns[part.pattern] - own, 0)

    def template(self, page: Digest) -> Template:
        """Sets a part aside only on evidence: the page names its site so, or other titles have it too."""
        title = (page.title or "")[:LONGEST_TITLE]
        counts = [self.sharing(page, part) for part in page.parts]
        shared = [count >= min(FEWEST_SHARING - 1, max(SMALL_SITE_SHARE * (self.pages - 1), 1)) for count in counts]
        # A shared part that is in the page's headline is part of its subject, like a product's colour.
        usual = [count >= SMALL_SITE_SHARE * self.pages for count in counts]
        fixed = [
            part.names_site or is_date(title[part.start : part.end]) or (is_shared and (is_usual or not part.in_headline))
            for part, is_shared, is_usual in zip(page.parts, shared, usual, strict=True)
        ]
        if all(fixed) and (rarest := self._subject_among(page, counts)) is not None:
            fixed[rarest] = False
        return set_aside(title, page.parts, fixed)

    def usual_template(self) -> Template:
        """What most of the site's titles begin and end with."""
        usual = [frame for frame, count in self.frames.items() if count > max(SMALL_SITE_SHARE * self.pages, 1)]
        prefix = next((frame.removesuffix(GAP) for frame in usual if frame.endswith(GAP)), "")
        return Template(prefix, "", next((frame.removeprefix(GAP) for frame in usual if frame.startswith(GAP)), ""))

    def _subject_among(self, page: Digest, counts: list[int]) -> int | None:
        """A section's own page is titled with a part that other titles use as a prefix."""
        unnamed = [number for number, part in enumerate(page.parts) if not part.names_site]
        rarest = min(unnamed, key=counts.__getitem__, default=None)
        return None if rarest is None or counts[rarest] >= max(SMALL_SITE_SHARE * self.pages, 2) else rarest

    def _widen(self, pattern: str, address: str) -> None:
        scope = self.scopes.setdefault(pattern, address)
        if not address.startswith(scope):
            self.scopes[pattern] = commonprefix([scope, address])
