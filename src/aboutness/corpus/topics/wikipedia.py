"""Makes topics of Wikipedia's articles and categories."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice

from aboutness.corpus.topics.addresses import Wanted
from aboutness.corpus.topics.links import article_parts, lead_text, link_texts, place_links
from aboutness.corpus.topics.mediawiki import MediaWiki, Parameters, Refused, Rights, WikiPage, WikiQuery
from aboutness.corpus.topics.records import Article, FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.sources import Network
from aboutness.sources.web import Client

# The most leads that one request may ask for.
BATCH = 20
ARTICLES, CATEGORIES = 0, 14
_LEADS: Parameters = {
    "prop": "extracts|revisions|info|pageprops|extlinks",
    "exintro": 1,
    "explaintext": 1,
    "exlimit": BATCH,
    "rvprop": "ids",
    "inprop": "url",
    "ppprop": "disambiguation",
    "ellimit": 500,
    "meta": "siteinfo",
    "siprop": "rightsinfo",
}


@dataclass(slots=True)
class _Answer:
    """One page's properties can come in several replies."""

    pages: dict[str, WikiPage] = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    rights: Rights = field(default_factory=Rights)

    def add(self, part: WikiQuery) -> None:
        self.rights = part.rightsinfo or self.rights
        self.renames |= {step.source: step.to for step in (*part.normalized, *part.converted, *part.redirects)}
        for page in part.pages.values():
            if (known := self.pages.setdefault(page.title, page)) is not page:
                for name in page.__struct_fields__:
                    if name == "extlinks":
                        known.extlinks += page.extlinks
                    elif getattr(page, name):
                        setattr(known, name, getattr(page, name))

    def page_for(self, wanted: Wanted) -> WikiPage | None:
        if wanted.parameter != "titles":
            return next(iter(self.pages.values()), None)
        title = wanted.value
        # Bounded, since redirects can form a loop.
        for _ in self.renames:
            title = self.renames.get(title, title)
        return self.pages.get(title)


def wikipedia_topics(
    wishes: Iterable[Wanted | FailedTopic], contact: str, network: Network | None
) -> Iterator[Topic | FailedTopic]:
    """A category gives the articles that are directly in it."""
    with Client(network) as client:
        yield from _topics(MediaWiki(client, contact), wishes)


def _topics(wiki: MediaWiki, wishes: Iterable[Wanted | FailedTopic]) -> Iterator[Topic | FailedTopic]:
    def batch_key(wish: Wanted | FailedTopic) -> object:
        return wish.api if isinstance(wish, Wanted) and wish.parameter == "titles" else wish

    for _, group in groupby(wishes, batch_key):
        while batch := list(islice(group, BATCH)):
            yield from (wish for wish in batch if isinstance(wish, FailedTopic))
            if wanted := [wish for wish in batch if isinstance(wish, Wanted)]:
                yield from _batch(wiki, wanted)


def _batch(wiki: MediaWiki, batch: list[Wanted]) -> Iterator[Topic | FailedTopic]:
    api, parameter = batch[0].api, batch[0].parameter
    asked = {**_LEADS, parameter: "|".join(wanted.value for wanted in batch)}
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
        page = answer.page_for(wanted)
        try:
            if page and page.ns == CATEGORIES:
                yield from _topics(wiki, _members(wiki, api, page.title))
            else:
                yield _topic(wiki, wanted, _article(page), answer.rights)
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


def _topic(wiki: MediaWiki, wanted: Wanted, page: WikiPage, rights: Rights) -> Topic:
    """Extracts have no links and no body, and show only the newest revision, so the revision is rendered too."""
    revision = page.revisions[0].revid
    extract = page.extract if wanted.parameter != "revids" else None
    rendered = wiki.render(wanted.api, {"oldid": revision, "prop": "text" if extract else "text|externallinks"})
    paragraphs, body = article_parts(rendered.text.value)
    if not (summary := (extract or lead_text(paragraphs)).strip()):
        raise Refused(f"{page.title!r} has no lead")
    addresses = [link.value for link in page.extlinks] if extract else rendered.externallinks
    article = Article(page.fullurl, revision, rights.text, _absolute(rights.url), _web_addresses(addresses))
    links = place_links(summary, link_texts(paragraphs))
    # As an interlanguage link is written, so that articles of one name in two Wikipedias differ.
    known_as = f"{page.pagelanguage}:{page.title}".removeprefix(":")
    try:
        language = page.pagelanguage.replace("simple", "en")
        return Topic(known_as, page.title, summary, language, links, article, "\n".join(filter(None, body)))
    except AboutnessError as error:
        raise Refused(str(error)) from error


def _web_addresses(addresses: list[str]) -> tuple[str, ...]:
    """The wiki lists links of every scheme, `mailto:` and `ftp:` among them."""
    absolute = dict.fromkeys(map(_absolute, addresses))
    return tuple(address for address in absolute if address.lower().startswith(("http://", "https://")))


def _absolute(address: str) -> str:
    return f"https:{address}" if address.startswith("//") else address
