"""Reads a document as a browser with scripts turned on would, short of running them."""

import re
from dataclasses import dataclass, field, replace

import turbohtml
from turbohtml import Element, Namespace

from aboutness.language.identify import declared_code, identify
from aboutness.messages import message
from aboutness.page.content import Content, read_html, read_markdown
from aboutness.page.formats import other_format
from aboutness.page.limits import (
    LONGEST_GIVEN_TITLE,
    MAX_MARKUP_BYTES,
    MAX_PAGE_BYTES,
    excess_of_markdown,
    excess_of_text,
    fit_to_parse,
    over,
)
from aboutness.page.markup import Markup
from aboutness.page.obstacles import find_obstacle, is_whole_page, obstacle_of
from aboutness.page.pdf import read_pdf
from aboutness.page.records import Document, Obstacle, ObstacleKind, Page
from aboutness.page.templates import place_streamed_parts, shadow_roots, show_shadow_roots
from aboutness.urls import file_url, resolve

# Some script shells, such as Discourse forums, carry their whole text in noscript.
SHORTEST_FALLBACK = 2000
MOST_ALTERNATES = 300
LONGEST_HEAD_VALUE = 20_000
LONGEST_RELATIONS = 200

_PAGE_OPENING = re.compile(rb"(\xef\xbb\xbf)?(\s|<\?xml[^>]*>|(?><!--.*?-->))*+<(!doctype\s+html|html)", re.I | re.S)
_RELATIONS = ("canonical", "prev", "next")
_ASCII_SPACE = re.compile(r"[ \t\n\f\r]+")


@dataclass(slots=True)
class _Head:
    titles: list[Element] = field(default_factory=list)
    meta: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    alternates: list[str] = field(default_factory=list)
    base: str = ""
    refresh: tuple[float, str] | None = None


def read_page(document: Document) -> Page:
    """Bad content raises nothing: it gives a page whose `obstacle` says what is wrong."""
    if obstacle := document.obstacle or _refusal(document):
        return _refused(document, obstacle)
    if document.html is not None:
        html = fit_to_parse(document.html)
        if isinstance(html, Obstacle):
            return _refused(document, html)
        # A very large page is kept without its embedded images, since storing or cleaning it makes a copy.
        return _from_html(replace(document, html=html) if len(document.html) > MAX_MARKUP_BYTES else document, html)
    if document.pdf is not None:
        return _from_pdf(document, document.pdf)
    content = read_markdown(document.text) if document.text else Content()
    return _assemble(document, _Head(), content, declared=None, obstacle=None)


def opens_as_page(data: bytes) -> bool:
    """Whether the bytes start as a whole HTML page does, for when no name or header tells."""
    return bool(_PAGE_OPENING.match(data))


def _refused(document: Document, obstacle: Obstacle) -> Page:
    return Page(document, title=document.title and document.title[:LONGEST_GIVEN_TITLE], obstacle=obstacle)


def _refusal(document: Document) -> Obstacle | None:
    size = len(document.html or document.text or document.pdf or "")
    if size > MAX_PAGE_BYTES:
        return over("limit.page", MAX_PAGE_BYTES >> 20)
    if len(document.title or "") > LONGEST_GIVEN_TITLE:
        return over("limit.title", LONGEST_GIVEN_TITLE)
    if document.html is None and (excess := excess_of_markdown(document.text or "")):
        return excess
    if document.html is not None and not size:
        return Obstacle(ObstacleKind.UNREADABLE, message("obstacle.empty"))
    return other_format(document.html or document.text or "")


def _from_pdf(document: Document, data: bytes) -> Page:
    if isinstance(found := read_pdf(data), Obstacle):
        return _refused(document, found)
    content = Content(found.text, found.text, body=found.text)
    page = _assemble(document, _Head(meta={"date": found.created}), content, declared=None, obstacle=None)
    return replace(page, title=page.title or found.title)


def _from_html(document: Document, html: bytes | str, *, scripting: bool = True) -> Page:
    try:
        # The parser would hide shadow roots from its own text and searches.
        tree = turbohtml.parse(
            html,
            encoding=document.charset,
            detect_encoding=True,
            scripting=scripting,
            allow_declarative_shadow_roots=False,
        )
    except LookupError:
        # Browsers ignore a header that names no known encoding.
        return _from_html(replace(document, charset=None), html)
    if excess := excess_of_text(html, tree):
        return _refused(document, excess)
    unseen = list(tree.iter_elements(("template", "noscript"))) if scripting else tree.select("template, noscript meta")
    templates = [element for element in unseen if element.tag == "template"]
    place_streamed_parts(tree, templates)
    shadows = shadow_roots(templates)
    for element in unseen:
        element.extract()
    head = _read_head(tree)
    is_fragment = not head.titles and document.title is None and not is_whole_page(tree)
    # Only now, since a title or a meta element in a shadow root is not the document's.
    show_shadow_roots(shadows)
    root = tree.root
    declared = root and (root.attr("lang") or root.attr("xml:lang"))
    content = read_html(tree)
    if (
        scripting
        and not content.text
        and sum(len(one.text) for one in unseen if one.tag == "noscript") >= SHORTEST_FALLBACK
    ):
        # Two trees at once could pass the limit on memory.
        del tree, root, head, content, unseen, templates, shadows, element
        return _from_html(document, html, scripting=False)
    obstacle = obstacle_of(ObstacleKind.FRAGMENT) if is_fragment else None
    return _assemble(document, head, content, declared or head.meta.get("content-language"), obstacle)


def _read_head(tree: turbohtml.Document) -> _Head:
    """Browsers honour these elements in the body too. Of two that say the same thing, the first counts."""
    head, may_refresh = _Head(), False
    for element in tree.iter_elements(("title", "meta", "link", "base")):
        attribute = element.attr
        match element.tag:
            case "meta":
                if name := attribute("property") or attribute("name") or attribute("http-equiv"):
                    head.meta.setdefault(name.lower(), (attribute("content") or "")[:LONGEST_HEAD_VALUE])
                    may_refresh = may_refresh or attribute("http-equiv") is not None
            case "link":
                for relation in (attribute("rel") or "")[:LONGEST_RELATIONS].lower().split():
                    if relation in _RELATIONS:
                        head.links.setdefault(relation, _href(element))
                    if relation == "alternate" and attribute("hreflang"):
                        head.alternates.append(_href(element))
            case "base":
                head.base = head.base or _href(element)
            case _ if element.namespace is Namespace.HTML:
                head.titles.append(element)
    head.refresh = tree.meta_refresh() if may_refresh else None
    return head


def _href(element: Element) -> str:
    return (element.attr("href") or "")[:LONGEST_HEAD_VALUE]


def _assemble(
    document: Document, head: _Head, content: Content, declared: str | None, obstacle: Obstacle | None
) -> Page:
    title = head.titles[0].text if head.titles else document.title
    if title is not None:
        title = _ASCII_SPACE.sub(" ", title).strip(" ")
    base = document.url or file_url(document.source)
    base = (head.base and resolve(base, head.base)) or base
    canonical, previous, following = (
        resolve(base, href) if (href := head.links.get(relation)) else None for relation in _RELATIONS
    )
    return Page(
        document,
        title=title,
        title_line=head.titles[0].source_line if head.titles else None,
        title_count=len(head.titles),
        language=identify(content.text or title or "", declared),
        text=content.text,
        visible_text=content.visible_text,
        headings=content.headings,
        base=base,
        canonical=canonical,
        alternates=tuple(filter(None, (resolve(base, href) for href in head.alternates[:MOST_ALTERNATES]))),
        noindex=not {"noindex", "none"}.isdisjoint(re.split(r"[\s,]+", head.meta.get("robots", "").lower())),
        previous=previous,
        next=following,
        meta=head.meta,
        obstacle=obstacle or find_obstacle(title, content, head.refresh),
        markup=Markup(content.tree, content.chrome),
        declared_language=declared_code(declared),
    )
