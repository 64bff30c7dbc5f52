"""What a page's markup shows: the tag groups and links of the thesis's figure 6-13, and structured data."""

from collections.abc import Iterator
from itertools import islice

from aboutness.genre.features.scales import graded
from aboutness.language.words import words
from aboutness.page import Page
from aboutness.urls import host_of

MOST_ELEMENTS = 5000
MOST_LINKS = 150

_TAG_GROUPS = {
    "formatting": "abbr acronym address b basefont bdo big blockquote center cite code del dfn em font "
    "h1 h2 h3 h4 h5 h6 i ins kbd pre q s samp small strike strong style sub sup tt u var",
    "structure": "br caption col colgroup dd dir div dl dt frame hr li menu ol p span tbody tfoot thead tr ul",
    "objects": "applet img object param script",
    "interaction": "button fieldset form input isindex label legend",
    "navigation": "a area link base",
    **{tag: tag for tag in ("article", "blockquote", "code", "img", "li", "sup", "time", "tr")},
}
_TAGS = {group: tags.split() for group, tags in _TAG_GROUPS.items()}


def markup_bags(page: Page) -> dict[str, list[str]]:
    tags = page.markup.tag_counts(MOST_ELEMENTS)
    total = tags.total() or 1
    measures = {group: sum(tags[tag] for tag in members) / total for group, members in _TAGS.items()}
    texts = " ".join(text[:100] for text in islice(page.markup.texts("a[href]"), MOST_LINKS))
    host = host_of(page.url)
    hrefs = list(islice(page.markup.attributes("a[href]", "href"), MOST_LINKS))
    outward = sum(href.startswith(("http", "//")) and not (host and host in href) for href in hrefs)
    measures["outward"] = outward / (len(hrefs) or 1)
    measures["inward"] = (len(hrefs) - outward) / (len(hrefs) or 1)
    measures["linked-text"] = len(texts) / (len(page.visible_text) or 1)
    # Markdown has a few of HTML's tags, in other proportions.
    form = "text" if page.document.html is None else "html"
    return {
        "markup": [f"{form}:{token}" for token in graded(measures)],
        "links": words(texts[:2000]),
        "declared": list(_declared(page)),
    }


def _declared(page: Page) -> Iterator[str]:
    """What the page says it is: schema.org types in JSON-LD, microdata or RDFa, Open Graph, and its software."""
    for kind in page.markup.declared_types(MOST_LINKS):
        yield f"type:{kind.rpartition('/')[2].rpartition(':')[2].lower()}"
    for name in ("og:type", "generator"):
        yield from (f"{name}:{word}" for word in words(page.meta.get(name, "")[:100])[:1])
    # Such as citation_doi, article:author and product:price.
    yield from {f"meta:{name.replace('_', ':').replace('.', ':').partition(':')[0][:40]}" for name in page.meta}
