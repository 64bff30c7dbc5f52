"""Which pages belong to the site that a profile was trained on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self
from urllib.parse import unquote, urljoin, urlsplit

if TYPE_CHECKING:
    from aboutness.page import Document
    from aboutness.titles.digest import Digest
    from aboutness.titles.profiles.lessons import Lesson
    from aboutness.titles.site import Contribution

# Every project's preview is served from one of these, so they name no site.
LOCAL_HOSTS = frozenset({"localhost", "127.0.0.1", "::1", "0.0.0.0"})
# A host with less of the pages than this is a stray, such as a syndicated article's canonical address.
LEAST_HOST_SHARE = 0.1
USUAL_SHARE = 0.6
FEWEST_USUAL = 3


@dataclass(frozen=True, slots=True)
class Territory:
    hosts: tuple[str, ...]
    """The commonest first."""
    roots: tuple[str, ...]
    """The addresses of the folders and local servers that were trained on."""
    title_parts: tuple[str, ...]
    menu: tuple[str, ...]
    """Most of the site's pages have these parts in their title, and links with these texts."""

    @classmethod
    def of(cls, lessons: Sequence["Lesson"]) -> Self:
        hosts = Counter(lesson.site for lesson in lessons if _names_site(lesson.site))
        return cls(
            hosts=tuple(host for host, pages in hosts.most_common() if pages >= LEAST_HOST_SHARE * len(lessons)),
            roots=tuple(sorted({lesson.root for lesson in lessons} - {""})),
            title_parts=_usual((lesson.contribution.patterns for lesson in lessons), len(lessons)),
            menu=_usual(({link.text for link in lesson.links()} for lesson in lessons), len(lessons)),
        )

    def claim(self, page: "Contribution", links: Iterable[tuple[str, str]]) -> int:
        """0 for a page of another site. Of two claims, the greater is the closer."""
        if _names_site(page.site):
            return int(page.site in self.hosts)
        root = max((root for root in self.roots if page.address.startswith(root)), key=len, default="")
        if root.startswith("file:"):
            return len(root)
        texts = {text for _, text in links}
        if 2 * len(texts.intersection(self.menu)) < len(self.menu):
            return 0
        is_signed = self.title_parts and set(page.patterns).issuperset(self.title_parts)
        return len(root) or int(bool(is_signed))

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
        """For people to read."""
        return self.hosts or tuple(unquote(root.removeprefix("file://")) for root in self.roots)


def root_of(page: "Digest", document: "Document") -> str:
    """The folder that was named for a file, or the local server that a page came from."""
    if document.url:
        parts = urlsplit(page.address) if page.site in LOCAL_HOSTS else None
        return f"{parts.scheme}://{parts.netloc}/" if parts else ""
    if document.path is None or document.source == "-" or "://" in document.source:
        return ""
    return urljoin(page.address, "./" + "../" * document.path.count("/"))


def _names_site(host: str) -> bool:
    return bool(host) and host not in LOCAL_HOSTS


def _usual(pages: Iterable[Iterable[str]], count: int) -> tuple[str, ...]:
    uses = Counter(text for page in pages for text in page)
    return tuple(sorted(text for text, pages in uses.items() if pages >= max(USUAL_SHARE * count, FEWEST_USUAL)))
