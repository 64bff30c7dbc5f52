"""The first pass of an audit: read every page, and learn what only the whole input can tell."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from aboutness.page import Page
from aboutness.titles.digest import Digest, digest
from aboutness.titles.duplicates import Claim, Duplicates, claim
from aboutness.titles.inbound import InboundLinks
from aboutness.titles.site import Contribution, SiteStatistics, contribution
from aboutness.titles.spool import Spool

if TYPE_CHECKING:
    from aboutness.titles.profiles.profile import Profile
    from aboutness.titles.profiles.store import Profiles
    from aboutness.titles.ranking.concept_table import ConceptTable
    from aboutness.titles.ranking.passages import Passage


class Sighting(NamedTuple):
    """What the coordinating process needs of a page. It passes the rest on unopened."""

    contribution: Contribution
    counts: bool
    """Walls and stubs say nothing of their site."""
    claim: Claim | None
    base: str
    links: list[tuple[str, str]]
    """Plain pairs, which pickle several times as fast as records."""
    sealed: bytes


def sight(page: Page, *, draft: str | None, concepts: ConceptTable | None, with_passage: bool) -> Sighting:
    if draft is not None:
        page = replace(page, title=" ".join(draft.split()), title_count=1)
    if concepts:
        page = concepts.enrich(page)
    found, passage = digest(page), None
    if with_passage and found.evidence:
        from aboutness.titles.ranking.passages import read_passage

        passage = read_passage(page)
    links = [(href, text) for href, text in found.links if not href.startswith("#")]
    sealed = pickle.dumps((found._replace(links=()), passage), pickle.HIGHEST_PROTOCOL)
    return Sighting(contribution(found), found.evidence is not None, claim(found), found.base, links, sealed)


def unseal(sealed: bytes) -> tuple[Digest, Passage | None]:
    contents: tuple[Digest, Passage | None] = pickle.loads(sealed)
    return contents


@dataclass(slots=True)
class Survey:
    """Pages are known by their number in the input."""

    inbound: InboundLinks
    profiles: dict[int, Profile]
    sites: dict[tuple[str, Profile | None], SiteStatistics]
    """A site of one page with no profile has no entry, since a web archive can hold very many."""
    duplicates: Duplicates = field(default_factory=Duplicates)

    def statistics(self, number: int, page: Digest) -> SiteStatistics:
        if (site := self.sites.get((page.site, self.profiles.get(number)))) is None:
            site = SiteStatistics()
            site.add(page)
        return site

    def link_texts(self, number: int, page: Digest) -> tuple[str, ...]:
        profile = self.profiles.get(number)
        return self.inbound[page.address] or (profile.link_texts(page.address) if profile else ())


def survey(sightings: Iterable[Sighting], profiles: Profiles, sealed: Spool[bytes]) -> Survey:
    """Leaves each page's sealed digest in `sealed`."""
    sizes: Counter[tuple[str, Profile | None]] = Counter()
    addresses, picked = set(), {}
    with Spool[Sighting]() as kept:
        for number, sighting in enumerate(sightings):
            sealed.append(sighting.sealed)
            kept.append(sighting._replace(sealed=b""))
            if profile := profiles.pick(sighting.contribution, sighting.links):
                picked[number] = profile
            sizes[sighting.contribution.site, profile] += 1
            addresses.add(sighting.contribution.address)
        sites = {
            (site, profile): profile.statistics(without=addresses) if profile else SiteStatistics()
            for (site, profile), size in sizes.items()
            if profile or size > 1
        }
        found = Survey(InboundLinks(addresses), picked, sites)
        for number, (page, counts, titled, base, links, _) in enumerate(kept):
            found.inbound.add(page.address, base, links)
            if site := sites.get((page.site, picked.get(number))):
                if counts:
                    site.count(page)
                if titled:
                    found.duplicates.add(number, titled)
    found.duplicates.settle()
    return found
