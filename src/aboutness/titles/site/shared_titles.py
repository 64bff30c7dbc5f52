"""Finds the pages of a site that share a title, and which of them the title fits best."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from msgspec import Struct, structs

from aboutness.language.words import fold
from aboutness.page import ObstacleKind
from aboutness.sources.paths import folder_language, without_edition
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.location import Location, share_spelt, spelt
from aboutness.titles.site.roles import is_front, is_listing, own_headlines
from aboutness.titles.site.statistics import SiteStatistics
from aboutness.urls import page_key, without_index

# Two pages with this share of their lines in common, under one headline, are copies.
COPY_LIKENESS = 0.75
RIVALS_TRIED = 30
# A title belongs to a page that it fits this well, and by this much better than another.
OWNING_FIT, OWNING_LEAD = 0.9, 0.25
SAME_WORDS = 0.95
FEW_PAGES = 3
NAMED = 0.5

# A long index is often cut by letter, as members_b.html under the heading "B".
_NUMBERED_NAME = re.compile(r"[-_](?:\d+|[a-z])(?=\.\w+$|/?$)")


class Claim(Struct, frozen=True):
    """What is needed of a page to weigh it against others with its title."""

    path: str
    location: Location
    language: str | None
    site_language: str | None
    """Which translation of the site it belongs to, if known. Detection often errs on a short page."""
    patterns: tuple[str, ...]
    headlines: tuple[Headline, ...]
    names_kind: bool
    """The title is the customary name of such a page, as "Archives" is."""
    is_listing: bool
    text_fit: float
    terms: str
    """Its key terms, separated by spaces."""
    fingerprint: bytes
    identity: str | None
    """Pages that declare themselves one page have the same. None for a page that asks not to be indexed."""


class Fit(NamedTuple):
    """How well a title fits one page, each from 0 to 1."""

    headline: float
    name: float
    text: float
    home: float

    @property
    def total(self) -> float:
        return self.headline + self.name + self.text / 2 + self.home


class Rival(NamedTuple):
    """Of the other pages with a page's title, copies aside, the one that the title fits best."""

    path: str
    fit: Fit
    own_fit: Fit
    pages: int
    """How many different pages have the title."""
    same_lines: float
    same_terms: float
    same_headline: bool
    same_name: bool
    """In another folder, as versions and translations are."""
    same_language: bool
    next_headline: float
    """The title's likeness to the page's first heading that the rival lacks, or -1 if it has none."""

    @property
    def is_owner(self) -> bool:
        return _owns(self.fit, self.own_fit)


class Duplicate(NamedTuple):
    group: int
    others: int
    example: str
    are_editions: bool
    """They are all one page, in the versions or translations of a site."""
    is_owner: bool
    """The others have taken this page's title."""


class Sharing(NamedTuple):
    rival: Rival | None = None
    duplicate: Duplicate | None = None
    """Set even for fair copies, unless they declare one canonical address: search engines see duplicates."""
    series: int = 0
    """On the second page of a series with one title, its length."""


class _Member(Struct, frozen=True):
    """A page among its namesakes. They may be all the pages of a large site, so little is kept of each."""

    number: int
    claim: Claim
    """Without its headlines and patterns, which the other fields sum up."""
    fit: Fit
    headings: str
    """All of them, one to a line."""
    own_headings: tuple[tuple[str, float], ...]
    """Those that are the page's own, the likeliest headline first, each with its likeness to the title."""
    support: float
    """The share of its headline that its text uses."""

    @property
    def headline(self) -> str:
        return self.own_headings[0][0] if self.own_headings else ""

    @property
    def series(self) -> tuple[str, str]:
        """The same for the pages of one list: /page/2/ after /, or news-2.html after news.html under one headline."""
        name = without_index(_NUMBERED_NAME.sub("", self.claim.location.first_page))
        return name, fold(self.headline) if len(spelt(self.headline)) > 1 else ""


def claim(page: Digest) -> Claim | None:
    if not page.parts or (page.obstacle and page.obstacle.kind is not ObstacleKind.NO_TEXT):
        return None
    found = page.evidence
    declared = min(page.alternates) if page.alternates else page.canonical or page.location.address
    return Claim(
        path=_shown_path(page),
        location=page.location,
        language=page.language,
        site_language=_site_language(page),
        patterns=tuple(part.pattern for part in page.parts),
        headlines=tuple(structs.replace(line, stems={}) for line in found.headlines if line.level) if found else (),
        names_kind=page.customary,
        is_listing=is_listing(page),
        text_fit=found.measures.text_fit if found else 0,
        terms=" ".join(found.terms) if found else "",
        fingerprint=found.fingerprint if found else b"",
        identity=None if page.noindex else page_key(declared),
    )


def _site_language(page: Digest) -> str | None:
    """A folder such as /it/ may be about something else, so the page has to agree with it."""
    named = folder_language(page.path)
    return named if named and named == page.language else page.declared_language


def _shown_path(page: Digest) -> str:
    """A record with no address is shown by its file's name and line, without the auditor's private folders."""
    return PurePath(page.path).name if page.path == page.source and not page.location.origin else page.path


def share_out(
    title: str, numbers: Sequence[int], claims: Iterable[Claim], site: SiteStatistics, groups: Iterator[int]
) -> dict[int, Sharing]:
    """For the pages with these `numbers`, which all have the title. `groups` gives numbers to groups of duplicates."""
    letters = spelt(title)
    members = [_member(*page, letters, site, len(numbers)) for page in zip(numbers, claims, strict=True)]
    ranked = sorted(members, key=lambda member: (-member.fit.total, member.claim.path))
    pages = len({member.headline or member.claim.fingerprint for member in members})
    series = Counter(member.series for member in members)
    # If the home page has the title, the others took it from there, even if it fits one of them better.
    homes = [member for member in ranked if member.fit.home and not _rival(member, ranked, pages, series)]
    ranked = homes[:1] + [member for member in ranked if member not in homes[:1]]
    found = {member.number: Sharing(_rival(member, ranked, pages, series)) for member in members}
    for lists in _lists_by_language(members):
        group = next(groups) if len(lists) > 1 else 0
        paths = {first.claim.path for first, *_ in lists}
        are_editions = len(paths) > 1 and len(set(map(without_edition, paths))) == 1
        rivals = (found[first.number].rival for first, *_ in lists)
        taken_from = Counter(rival.path for rival in rivals if rival and rival.is_owner)
        for first, *later in lists:
            if later:
                found[later[0].number] = found[later[0].number]._replace(series=1 + len(later))
            if group:
                example = lists[first is lists[0][0]][0].claim.path
                is_owner = taken_from[first.claim.path] == len(lists) - 1
                duplicate = Duplicate(group, len(lists) - 1, example, are_editions, is_owner)
                found[first.number] = found[first.number]._replace(duplicate=duplicate)
    return found


def _member(number: int, claim: Claim, title: str, site: SiteStatistics, namesakes: int) -> _Member:
    """`title` is as an address would spell it."""
    headings, is_home = own_headlines(claim.headlines, site, namesakes), is_front(claim.location, claim.patterns, site)
    name = 0 if is_home else share_spelt(claim.location.name, title)
    likeness, support = (headings[0].likeness, headings[0].support) if headings else (0, 0)
    return _Member(
        number,
        structs.replace(claim, headlines=(), patterns=()),
        Fit(likeness, name, claim.text_fit, is_home),
        "\n".join(line.text for line in claim.headlines),
        tuple((line.text, line.likeness) for line in headings),
        support,
    )


def _rival(member: _Member, ranked: list[_Member], pages: int, series: Counter[tuple[str, str]]) -> Rival | None:
    """None for the title's owner, so that a page never fails because others copied its title."""
    other = next((other for other in islice(ranked, RIVALS_TRIED) if not _may_share(member, other, series)), None)
    # A site's name fits many pages, so the home page loses its title only to a page whose file is named for it.
    is_outdone = other and pages <= FEW_PAGES and other.fit.name >= NAMED and _owns(other.fit, member.fit)
    if other is None or (member.fit.home and not is_outdone):
        return None
    # A title on many pages is more likely the site's than one page's, unless that page is headed with it.
    if _owns(member.fit, other.fit) and (member.fit.headline >= SAME_WORDS or pages <= FEW_PAGES):
        return None
    ours, theirs = member.claim, other.claim
    shared = other.headings.split("\n")
    return Rival(
        path=theirs.path,
        fit=other.fit,
        own_fit=member.fit,
        pages=pages,
        same_lines=_same_lines(ours, theirs),
        same_terms=_overlap(set(ours.terms.split(" ")), set(theirs.terms.split(" "))),
        same_headline=bool(member.headline) and member.headline == other.headline,
        same_name=ours.location.name == theirs.location.name,
        same_language=ours.language == theirs.language,
        next_headline=next((likeness for text, likeness in member.own_headings if text not in shared), -1),
    )


def _owns(fit: Fit, other: Fit) -> bool:
    leads = fit.total >= max(other.total + OWNING_LEAD, OWNING_FIT)
    return leads and (bool(fit.home) or fit.headline >= other.headline)


def _may_share(first: _Member, second: _Member, series: Counter[tuple[str, str]]) -> bool:
    """Whether two pages are one page, copies, versions, home pages or lists of one kind."""
    ours, theirs = first.claim, second.claim
    here, there = ours.location, theirs.location
    if here.first_page == there.first_page or (ours.names_kind and theirs.names_kind and here.names_listing):
        return True
    # People keep old home pages beside the new one, under any name that starts like its own.
    if (first.fit.home or here.name.startswith("index")) and second.fit.home:
        return True
    # Some generators number a list's pages news-2.html. A page that was made from a copy may be so named too.
    if first.series == second.series and (ours.is_listing or (first.headline and series[first.series] >= FEW_PAGES)):
        return True
    if first.headline != second.headline:
        return False
    is_version = bool(first.headline) and here.name == there.name
    # Two sections may each have an "Options" page, if that is what this one is headed with and speaks of.
    is_subject = first.fit.headline >= SAME_WORDS and first.support >= SAME_WORDS
    is_namesake = is_subject and here.folders != there.folders
    return is_version or is_namesake or _same_lines(ours, theirs) >= COPY_LIKENESS


def _same_lines(first: Claim, second: Claim) -> float:
    return _overlap(set(array("I", first.fingerprint)), set(array("I", second.fingerprint)))


def _overlap(first: Set[object], second: Set[object]) -> float:
    return len(first & second) / (len(first | second) or 1)


def _lists_by_language(members: list[_Member]) -> Iterator[list[list[_Member]]]:
    """For each language, the pages that a search engine would list, with those of one series together."""
    known = Counter(filter(None, (member.claim.site_language for member in members)))
    # A page whose language is unknown goes with most of the others.
    usual = max(sorted(known), key=known.__getitem__, default=None)
    originals: dict[tuple[str | None, str], _Member] = {}
    for member in sorted(members, key=_reading_order):
        identity, language = member.claim.identity, member.claim.site_language or usual
        if identity and ((language, identity) not in originals or identity == page_key(member.claim.location.address)):
            originals[language, identity] = member
    languages: dict[str | None, dict[object, list[_Member]]] = defaultdict(lambda: defaultdict(list))
    firsts = {member.claim.location.first_page for member in members if member.claim.location.page_number}
    for (language, _), member in originals.items():
        first = member.claim.location.first_page
        languages[language][first if first in firsts else member.series].append(member)
    return (list(lists.values()) for lists in languages.values())


def _reading_order(member: _Member) -> tuple[int, int, str]:
    return member.claim.location.page_number or 0, len(member.claim.path), member.claim.path
