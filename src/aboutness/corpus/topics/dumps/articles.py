"""The work of a worker: from a batch of pages to a topic, or a reason, for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from aboutness.corpus.topics.choice import ArticleChoice, name_key
from aboutness.corpus.topics.dumps.header import DumpedWiki
from aboutness.corpus.topics.prose import article_topic, first_hole, lead_of, tidy
from aboutness.corpus.topics.records import Topic, bare_title
from aboutness.corpus.topics.scripts import chosen_wordings, in_one_script
from aboutness.corpus.topics.wikitext.body import body_text
from aboutness.corpus.topics.wikitext.lead import lead_text
from aboutness.corpus.topics.wikitext.lines import split_at_heading
from aboutness.corpus.topics.wikitext.tags import without_comments, without_tags
from aboutness.corpus.topics.wikitext.templates import expand, template_table
from aboutness.errors import AboutnessError
from aboutness.language.words import words

# MediaWiki's own limit is 2 MiB.
LONGEST_WIKITEXT = 2**21
_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[([^\[\]|]*)")


class Unused(StrEnum):
    """Why a page of a dump did not become a topic."""

    NOT_ARTICLE = "not-article"
    REDIRECT = "redirect"
    NOT_CHOSEN = "not-chosen"
    DISAMBIGUATION = "disambiguation"
    LIST = "list"
    NO_LEAD = "no-lead"
    HOLE = "hole"
    LEAD_LENGTH = "lead-length"
    DAMAGED = "damaged"


class UnusedPage(NamedTuple):
    title: str
    reason: Unused
    detail: str = ""
    """Where a redirect leads, or what could not be rendered."""


class Batch(NamedTuple):
    xml: bytes
    highest_draw: float
    """An article with a higher `ArticleChoice.draw` can no longer be in the sample, and need not be rendered."""


@dataclass(frozen=True, slots=True)
class ArticleMaker:
    wiki: DumpedWiki
    choice: ArticleChoice
    titles: frozenset[str] | None
    """As `name_key` gives them."""

    def __call__(self, batch: Batch) -> list[Topic | UnusedPage]:
        return [self._outcome(xml, batch.highest_draw) for xml in _pages(batch.xml)]

    def _outcome(self, xml: bytes, highest_draw: float) -> Topic | UnusedPage:
        try:
            page = ElementTree.fromstring(xml)
            title, revision = page.findtext("title", "").strip(), page.findall("revision")[-1]
            number = int(revision.findtext("id", "0"))
        except (ElementTree.ParseError, IndexError, ValueError):
            return UnusedPage("", Unused.DAMAGED)
        text = revision.findtext("text", "")
        if page.findtext("ns", "0").strip() != "0" or revision.findtext("model", "wikitext") != "wikitext":
            return UnusedPage(title, Unused.NOT_ARTICLE)
        # Old dumps do not mark redirects, or do not say where they lead.
        if (written := _REDIRECT.match(text)) or page.find("redirect") is not None:
            target = next((mark.get("title") for mark in page.iter("redirect")), None) or (written and written[1])
            return UnusedPage(title, Unused.REDIRECT, target or "")
        if self.choice.draw(title) > highest_draw or (self.titles is not None and name_key(title) not in self.titles):
            return UnusedPage(title, Unused.NOT_CHOSEN)
        if not title or len(text) > LONGEST_WIKITEXT:
            return UnusedPage(title, Unused.DAMAGED)
        if reason := self._refusal(title, without_comments(text)):
            return UnusedPage(title, reason)
        return self._topic(title, text, number, revision.findtext("timestamp", ""))

    def _refusal(self, title: str, text: str) -> Unused | None:
        if self.choice.quality and not any(_marker(quality).search(text) for quality in self.choice.quality):
            return Unused.NOT_CHOSEN
        if self.choice.categories and self._categories(text).isdisjoint(map(self._category, self.choice.categories)):
            return Unused.NOT_CHOSEN
        if "__DISAMBIG__" in text or _marker("disambiguation").search(text):
            return Unused.DISAMBIGUATION
        if _list_title().search(title) or _marker("list").search(text):
            return Unused.LIST
        return None

    def _categories(self, text: str) -> set[str]:
        links = (self.wiki.category_link.match(text, opening.end()) for opening in re.finditer(r"\[\[", text))
        return {name_key(link[1]) for link in links if link}

    def _category(self, written: str) -> str:
        return name_key(link[1] if (link := self.wiki.category_link.match(written)) else written)

    def _topic(self, title: str, wikitext: str, revision: int, timestamp: str) -> Topic | UnusedPage:
        language, article = self.wiki.language, self.wiki.article(title, revision, timestamp)
        text, footnotes = without_tags(wikitext)
        lead_markup, body_markup = split_at_heading(text)
        lead = tidy(self._converted(lead_text(self._expanded(lead_markup), self.wiki.category_link)))
        if missing := first_hole(lead):
            return UnusedPage(title, Unused.HOLE, missing)
        summary = lead_of(lead).text
        said, name = words(summary), self._converted(title)
        if not said:
            return UnusedPage(title, Unused.NO_LEAD)
        # A template may write the first sentence, and is then dropped as a box. The lead no longer names its subject.
        if "'''" not in lead_markup and not _is_named(name, summary):
            return UnusedPage(title, Unused.HOLE, "the sentence that names its subject")
        if not self.choice.allows_length(len(said)):
            return UnusedPage(title, Unused.LEAD_LENGTH)
        body = self._converted(body_text(self._expanded(body_markup)))
        try:
            known_as = f"{language}:{title}".removeprefix(":")
            return article_topic(known_as, name, language, article, lead=lead, body=body, footnotes=footnotes)
        except AboutnessError:
            return UnusedPage(title, Unused.LEAD_LENGTH)

    def _expanded(self, markup: str) -> str:
        text = expand(markup, self.wiki.language or "en")
        return chosen_wordings(text, self.wiki.variant) if self.wiki.language == "zh" else text

    def _converted(self, text: str) -> str:
        return in_one_script(text, self.wiki.language, self.wiki.variant)


def _pages(xml: bytes) -> Iterator[bytes]:
    """Each page's XML. They are parsed separately, so that damage loses one page and no entity can be declared."""
    return (b"<page>" + rest.rpartition(b"</page>")[0] + b"</page>" for rest in xml.split(b"<page>")[1:])


def _is_named(title: str, summary: str) -> bool:
    """Whether the first paragraph has a word of the title. Only the first letters are compared, to allow inflection."""
    said = {word[:4] for word in words(summary.partition("\n")[0])}
    return any(word[:4] in said for word in words(bare_title(title)))


@cache
def _marker(kind: str) -> re.Pattern[str]:
    return re.compile(rf"\{{\{{\s*+(?i:{'|'.join(template_table()['pages'][kind])})\s*+[|}}]")


@cache
def _list_title() -> re.Pattern[str]:
    return re.compile("|".join(template_table()["pages"]["list_titles"]))
