"""Makes topics of Wikipedia's articles and categories."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from aboutness.corpus.topics.addresses import Wanted
from aboutness.corpus.topics.languages import wiki_language
from aboutness.corpus.topics.mediawiki import MediaWiki, Parameters, Refused, Rights, WikiPage, WikiQuery
from aboutness.corpus.topics.prose import article_topic, first_hole, tidy
from aboutness.corpus.topics.records import Article, FailedTopic, Topic
from aboutness.corpus.topics.rendered import rendered_article
from aboutness.corpus.topics.scripts import in_one_script
from aboutness.errors import AboutnessError
from aboutness.parallel import batched
from aboutness.sources import Network
from aboutness.sources.web import Client

# The most titles that one request may name.
BATCH = 50
ARTICLES, CATEGORIES = 0, 14
_FACTS: Parameters = {
    "prop": "revisions|info|pageprops",
    "rvprop": "ids",
    "inprop": "url",
    "ppprop": "disambiguation",
    "meta": "siteinfo",
    "siprop": "rightsinfo",
}


@dataclass(slots=True)
class _Answer:
    """The replies to one query, merged, since a page's properties can come in several."""

    pages: dict[str, WikiPage] = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    redirects: set[str] = field(default_factory=set)
    rights: Rights = field(default_factory=Rights)

    def add(self, part: WikiQuery) -> None:
        self.rights = part.rightsinfo or self.rights
        self.renames |= {step.source: step.to for step in (*part.normalized, *part.converted, *part.redirects)}
        self.redirects.update(step.source for step in part.redirects)
        for page in part.pages.values():
            if (known := self.pages.setdefault(page.title, page)) is not page:
                for name in page.__struct_fields__:
                    if getattr(page, name):
                        setattr(known, name, getattr(page, name))

    def page_for(self, wanted: Wanted) -> tuple[WikiPage | None, str | None]:
        """The page, and the title that was asked for if that is a redirect."""
        if wanted.parameter != "titles":
            return next(iter(self.pages.values()), None), next(iter(self.redirects), None)
        title, is_redirect = wanted.value, False
        # Bounded, since redirects can form a loop.
        for _ in self.renames:
            title, is_redirect = self.renames.get(title, title), is_redirect or title in self.redirects
        return self.pages.get(title), wanted.value if is_redirect else None


def wikipedia_topics(
    requests: Iterable[Wanted | FailedTopic], contact: str, variant: str, network: Network | None
) -> Iterator[Topic | FailedTopic]:
    """A category gives the articles that are directly in it."""
    with Client(network) as client:
        yield from _topics(MediaWiki(client, contact), requests, variant)


def _topics(wiki: MediaWiki, requests: Iterable[Wanted | FailedTopic], variant: str) -> Iterator[Topic | FailedTopic]:
    def batch_key(request: Wanted | FailedTopic) -> object:
        return request.api if isinstance(request, Wanted) and request.parameter == "titles" else request

    for _, group in groupby(requests, batch_key):
        for batch in batched(group, BATCH):
            yield from (request for request in batch if isinstance(request, FailedTopic))
            if wanted := [request for request in batch if isinstance(request, Wanted)]:
                yield from _batch(wiki, wanted, variant)


def _batch(wiki: MediaWiki, batch: list[Wanted], variant: str) -> Iterator[Topic | FailedTopic]:
    api, parameter = batch[0].api, batch[0].parameter
    asked = {**_FACTS, parameter: "|".join(wanted.value for wanted in batch)}
    if parameter != "revids":
        # Chinese titles are stored in one script and may be written in the other.
        asked |= {"redirects": 1, "converttitles": 1}
    answer = _Answer()
    try:
        for part in wiki.query(api, asked):
            answer.add(part)
    except Refused as error:
        yield from (FailedTopic(wanted.known_as, str(error)) for wanted in batch)
        return
    for wanted in batch:
        page, redirect = answer.page_for(wanted)
        try:
            if page and page.ns == CATEGORIES:
                yield from _topics(wiki, _members(wiki, api, page.title), variant)
            else:
                found = _article(page)
                revision, rights = found.revisions[0].revid, answer.rights
                article = Article(found.fullurl, revision, rights.text, _absolute(rights.url), (), redirect)
                yield _topic(found, article, wiki.render(api, revision), variant)
        except Refused as error:
            yield FailedTopic(wanted.known_as, str(error))


def _members(wiki: MediaWiki, api: str, category: str) -> list[Wanted]:
    asked: Parameters = {"list": "categorymembers", "cmtitle": category, "cmnamespace": ARTICLES, "cmlimit": 500}
    titles = [page.title for part in wiki.query(api, asked) for page in part.categorymembers if page.ns == ARTICLES]
    if not titles:
        raise Refused("no article is directly in this category; name its subcategories, if it has any")
    return [Wanted(api, "titles", title, title) for title in titles]


def _article(page: WikiPage | None) -> WikiPage:
    if page is None or page.missing is not None or page.invalid is not None:
        raise Refused("the wiki has no such article")
    if page.ns != ARTICLES:
        raise Refused(f"{page.title!r} is not an article")
    if "disambiguation" in page.pageprops:
        raise Refused(f"{page.title!r} is a disambiguation page; name one of the articles that it lists")
    if not page.revisions:
        raise Refused("the wiki gave no revision of it")
    return page


def _topic(page: WikiPage, article: Article, html: str, variant: str) -> Topic:
    """The topic in a revision's rendered HTML."""
    language = wiki_language(page.pagelanguage)
    lead, body, footnotes, addresses = rendered_article(html, variant)
    title, lead, body = (in_one_script(text, language, variant) for text in (page.title, lead, body))
    if missing := first_hole(lead := tidy(lead)):
        raise Refused(f"a part of its lead cannot be rendered: {missing}")
    # The id is written as "en:Paris", so that articles of one name in two Wikipedias differ.
    known_as = f"{page.pagelanguage}:{page.title}".removeprefix(":")
    article = replace(article, external_links=tuple(addresses))
    try:
        topic = article_topic(known_as, title, language, article, lead=lead, body=body, footnotes=footnotes)
    except AboutnessError as error:
        raise Refused(str(error)) from error
    if not topic.summary:
        raise Refused(f"{page.title!r} has no lead")
    return topic


def _absolute(address: str) -> str:
    return f"https:{address}" if address.startswith("//") else address
