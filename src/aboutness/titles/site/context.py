"""One page with all that its site tells of it."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold
from aboutness.titles.reading.body import SHORTEST_PROSE_LINE
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.mentions import TitleWord
from aboutness.titles.reading.numbers import Conflict, heading_conflict
from aboutness.titles.reading.parts import compared, split
from aboutness.titles.reading.site_names import names_host
from aboutness.titles.site.roles import Role, is_front, own_headlines, role_of
from aboutness.titles.site.shared_titles import FEW_PAGES, Sharing
from aboutness.titles.site.statistics import SiteStatistics, contribution
from aboutness.titles.site.template import Template

# A title and a headline this much alike are one sentence, so their numbers should agree.
ALIKE = 0.25


@dataclass(frozen=True)
class PageContext:
    page: Digest
    site: SiteStatistics
    title: str
    """As much of it as is compared."""
    template: Template
    role: Role
    is_front: bool
    """It is the home page, or a later page of the list on it."""
    headlines: list[Headline]
    """The headings that are the page's own, the likeliest headline first."""
    inbound: tuple[str, ...]
    """What other pages call this one in their links."""
    sharing: Sharing
    inbound_links: int | None = None
    """How many there are, if they were counted."""

    @property
    def key_words(self) -> tuple[str, ...]:
        return self.page.evidence.key_words if self.page.evidence else ()

    @cached_property
    def subject_words(self) -> list[TitleWord]:
        """Without the template and words such as "the"."""
        words, ignored = self.page.evidence.words if self.page.evidence else (), stop_words(self.page.language)
        return [word for word in words if self.template.covers(word.start) and fold(self.written(word)) not in ignored]

    def written(self, word: TitleWord) -> str:
        return self.title[word.start : word.end]

    @property
    def passes_outright(self) -> bool:
        """Whether its score is raised to the passing one, whatever the model says."""
        return self.is_named_by_role or self._is_confirmed

    @property
    def is_named_by_role(self) -> bool:
        """A home page may bear its site's name with any slogan, and a contact page may be called "Contact".

        A bare list may go by its heading, since it has no sentences that could say otherwise.
        """
        # Any folder's index.html looks like a home page when it is audited alone.
        is_home = self.is_front and (self.site.pages > 1 or bool(self.page.location.is_web_root))
        bears_name = is_home and (self.template.subject != self.title or self.site.namesakes(self.page) > FEW_PAGES)
        evidence = self.page.evidence
        is_headed_list = bool(evidence and evidence.measures.line_length < SHORTEST_PROSE_LINE and self.repeats_heading)
        return (bears_name or self.page.customary or is_headed_list) and not self.sharing.rival

    @property
    def _is_confirmed(self) -> bool:
        """Its words are the top heading's, and the text uses them all. A price or a count may stand beside them."""
        if self.sharing.rival or not self.headlines or (line := self.headlines[0]).level > 1 or line.support < 1:
            return False
        said = {word.stem for word in self.subject_words if not word.stem.isdigit()}
        written = {word.stem for word in self.page.evidence.words} if self.page.evidence else set()
        return bool(said) and said <= line.stems.keys() <= written

    @cached_property
    def number_conflict(self) -> Conflict | None:
        """With the headline, or else with the address. If the title is shared, the address alone is proof enough."""
        for line in self.headlines[:1] if self.role is not Role.LISTING else ():
            subject = self.template.subject if line.level == 1 else ""
            if found := heading_conflict(self.title, subject, line.text, alike=line.likeness >= ALIKE):
                return found
        found = self.page.address_conflict
        return found._replace(confirmed=True) if found and (self.sharing.rival or self.sharing.duplicate) else found

    @property
    def repeats_heading(self) -> bool:
        """The page's own headline says what the title says."""
        # On a page alone, a top heading above other headings may well be the site's logo.
        if not self.headlines or (not self.template.subject and len(self.page.headings) > 1):
            return False
        headline = self.headlines[0].text
        beginning = (headline[part.start : part.end] for part in split(headline)[:1])
        return fold(self.template.subject or self.title) in map(fold, (headline, *beginning))


def in_context(
    page: Digest, site: SiteStatistics | None, inbound: tuple[str, ...], sharing: Sharing, links: int | None = None
) -> PageContext:
    """`site` is None for a page that is alone in its site."""
    title = compared(page.title)
    if site is None:
        site = SiteStatistics()
        site.count(contribution(page))
        # With no other titles to show the site's name, the host has to.
        named = (part.names_site or names_host(title[part.start : part.end], page.site) for part in page.parts)
        parts = (structs.replace(part, names_site=name) for part, name in zip(page.parts, named, strict=True))
        page = structs.replace(page, parts=tuple(parts))
    headlines = own_headlines(page.evidence.headlines, site, site.namesakes(page)) if page.evidence else []
    front = is_front(page.location, [part.pattern for part in page.parts], site)
    template = site.template(page, page.location.page_number)
    return PageContext(page, site, title, template, role_of(page, site), front, headlines, inbound, sharing, links)
