"""Which pages belong to the site that a profile was trained on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from aboutness.titles.profiles.pages import LOCAL_HOSTS, LearnedPage
from aboutness.titles.site.statistics import Contribution

# A host that has fewer of the pages is not the site's. A reprinted article may name its first publisher's host.
LEAST_HOST_SHARE = 0.1
# A title part or a link text is usual on this share of the pages, if they are at least this many.
USUAL_SHARE = 0.6
FEWEST_USUAL = 3


@dataclass(frozen=True, slots=True)
class ProfileScope:
    hosts: tuple[str, ...]
    """The commonest first."""
    roots: tuple[str, ...]
    """The addresses of the folders and local servers that were trained on."""
    title_parts: tuple[str, ...]
    """The parts that most of the site's titles have."""
    menu: tuple[str, ...]
    """The link texts that most of the site's pages have."""

    @classmethod
    def of(cls, pages: Sequence[LearnedPage]) -> Self:
        hosts = Counter(page.site for page in pages if _names_site(page.site))
        return cls(
            hosts=tuple(host for host, count in hosts.most_common() if count >= LEAST_HOST_SHARE * len(pages)),
            roots=tuple(sorted({page.root for page in pages} - {""})),
            title_parts=_usual((page.contribution.patterns for page in pages), len(pages)),
            menu=_usual(({link.text for link in page.links()} for page in pages), len(pages)),
        )

    def closeness(self, page: Contribution, links: Iterable[tuple[str, str]]) -> int:
        """0 for a page of another site, and more for one of this site.

        If profiles were trained on both docs/ and docs/api/, a page in docs/api/ gets more from the second.
        """
        if _names_site(page.site):
            return int(page.site in self.hosts)
        root = max((root for root in self.roots if page.address.startswith(root)), key=len, default="")
        if root.startswith("file:"):
            return len(root)
        texts = {text for _, text in links}
        if 2 * len(texts.intersection(self.menu)) < len(self.menu):
            return 0
        has_template = self.title_parts and set(page.patterns).issuperset(self.title_parts)
        return len(root) or int(bool(has_template))

    def is_same_site(self, other: Self) -> bool:
        if self.hosts and other.hosts:
            return self.hosts[0] in other.hosts
        return any(
            root.startswith(known) and (root.startswith("file:") or self.title_parts == other.title_parts)
            for root in self.roots
            for known in other.roots
        )

    @property
    def places(self) -> tuple[str, ...]:
        """The site's hosts or folders, for people to read."""
        return self.hosts or tuple(unquote(root.removeprefix("file://")) for root in self.roots)


def _names_site(host: str) -> bool:
    return bool(host) and host not in LOCAL_HOSTS


def _usual(pages: Iterable[Iterable[str]], count: int) -> tuple[str, ...]:
    uses = Counter(text for page in pages for text in page)
    return tuple(sorted(text for text, pages in uses.items() if pages >= max(USUAL_SHARE * count, FEWEST_USUAL)))
