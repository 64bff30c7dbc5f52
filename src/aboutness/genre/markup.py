"""What a page's markup shows: the tag groups and links of the thesis's figure 6-13, and structured data."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from aboutness.genre.scales import graded
from aboutness.language.words import words
from aboutness.page import Page
from aboutness.urls import host_of

MOST_ELEMENTS = 5000
MOST_LINKS = 150
LONGEST_JSON = 20_000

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
# The JSON on real pages is often malformed, and its types can be read without parsing it.
_JSON_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"([\w:/.]{1,80})"')


def markup_bags(page: Page) -> dict[str, list[str]]:
    if page.tree is None:
        return {}
    tags = Counter(map(attrgetter("tag"), islice(page.tree.iter_elements(), MOST_ELEMENTS)))
    total = tags.total() or 1
    measures = {group: sum(tags[tag] for tag in members) / total for group, members in _TAGS.items()}
    anchors = list(islice(page.select("a[href]"), MOST_LINKS))
    texts = " ".join(anchor.text[:100] for anchor in anchors)
    host = host_of(page.url)
    hrefs = [anchor.attr("href") or "" for anchor in anchors]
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
    for element in islice(page.select("script[type='application/ld+json'], [itemtype], [typeof]"), MOST_LINKS):
        if element.tag == "script":
            kinds = _JSON_TYPE.findall(element.text[:LONGEST_JSON])
        else:
            kinds = (element.attr("itemtype") or element.attr("typeof") or "")[:200].split()
        yield from (f"type:{kind.rpartition('/')[2].rpartition(':')[2].lower()}" for kind in kinds)
    for name in ("og:type", "generator"):
        yield from (f"{name}:{word}" for word in words(page.meta.get(name, "")[:100])[:1])
    # Such as citation_doi, article:author and product:price.
    yield from {f"meta:{name.replace('_', ':').replace('.', ':').partition(':')[0][:40]}" for name in page.meta}
