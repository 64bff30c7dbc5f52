"""The first pass of an audit: read every page, and learn what only the whole input can tell."""

import pickle
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aboutness.page import Link, Page
from aboutness.titles.digest import digest
from aboutness.titles.duplicates import Claim, Duplicates, claim
from aboutness.titles.inbound import InboundLinks
from aboutness.titles.site import Contribution, SiteStatistics, contribution
from aboutness.titles.spool import Spool


class Sighting(NamedTuple):
    """What the coordinating process needs of a page. It passes the rest on unopened."""

    contribution: Contribution
    counts: bool
    """Walls and stubs say nothing of their site."""
    claim: Claim | None
    base: str
    links: tuple[Link, ...]
    sealed: bytes


def sight(page: Page, draft: str | None) -> Sighting:
    found = digest(page if draft is None else replace(page, title=" ".join(draft.split()), title_count=1))
    sealed = pickle.dumps(replace(found, links=()), pickle.HIGHEST_PROTOCOL)
    return Sighting(contribution(found), found.evidence is not None, claim(found), found.base, found.links, sealed)


@dataclass(slots=True)
class Survey:
    inbound: InboundLinks
    duplicates: Duplicates = field(default_factory=Duplicates)
    sites: dict[str, SiteStatistics] = field(default_factory=dict)
    """Only those of several pages, since a web archive can hold very many sites of one."""


def survey(sightings: Iterable[Sighting], sealed: Spool[bytes]) -> Survey:
    sizes: Counter[str] = Counter()
    addresses = []
    with Spool[Sighting]() as kept:
        for sighting in sightings:
            sealed.append(sighting.sealed)
            kept.append(sighting._replace(sealed=b""))
            sizes[sighting.contribution.site] += 1
            addresses.append(sighting.contribution.address)
        found = Survey(InboundLinks(addresses))
        found.sites = {site: SiteStatistics() for site, size in sizes.items() if size > 1}
        for number, (page, counts, titled, base, links, _) in enumerate(kept):
            found.inbound.add(page.address, base, links)
            if site := found.sites.get(page.site):
                if counts:
                    site.count(page)
                if titled:
                    found.duplicates.add(number, titled)
    found.duplicates.settle()
    return found
