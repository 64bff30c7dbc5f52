"""Tells a page's own text from the menus around it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import turbohtml
from turbohtml import Element, Node, PlainText

from aboutness.page.lines import is_waiting
from aboutness.page.records import Heading

NOT_TEXT = "svg, iframe, select, textarea, datalist, noembed, noframes, rp, rt"
CHROME = (
    "nav, aside, footer, dialog, body > header, [role=navigation], [role=banner], [role=contentinfo], "
    "[role=complementary], [role=dialog], [role=alertdialog]"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Quotations and lists nested deeper than this take quadratic time, and mean nothing more.
_MARKER = r"[ \t]{0,8}+(?:>|[-*+] |\d{1,9}[.)] )"
_EXCESS_NESTING = re.compile(rf"^((?:{_MARKER}){{32}})(?:{_MARKER})++", re.MULTILINE)
_LAYOUT = PlainText(layout="strict", bullet="")
_PIECE_LENGTH = 2**18
_PIECE = re.compile(rf"(?s:.{{1,{_PIECE_LENGTH}}}).*")

# The densest block is the article on a news page, but only one post of a thread or one part of a manual.
SMALLEST_ARTICLE_SHARE = 0.25
# A page with less text than this has no boilerplate worth looking for.
SHORT_PAGE = 600
MOST_HEADINGS = 200
LONGEST_HEADING = 500
MENU_LINK_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class Content:
    text: str = ""
    visible_text: str = ""
    headings: tuple[Heading, ...] = ()
    tree: Node | None = None
    chrome: tuple[Element, ...] = ()
    body: str = ""
    """The text without the banner, menus and footer."""
    is_html: bool = False


def read_html(tree: turbohtml.Document) -> Content:
    tree.remove(NOT_TEXT)
    marked = tree.select_one("main, [role=main]")
    # A streamed page holds its text in a hidden element, and a placeholder where the text will go.
    if marked and is_waiting(marked.text.strip()) and not marked.closest("[hidden]"):
        _fill(marked, [part for part in tree.select("body > [hidden]") if part.text.strip()])
    headings = _headings(tree)
    # A table's cell is rendered on one line, and old pages hold all their paragraphs in one cell.
    for part in list(tree.iter_elements(("table", "td", "th"))):
        part.tag = "div"
    # A menu that was never closed holds the main content too, so it has to stay.
    chrome = _detach(part for part in tree.select(CHROME) if not part.select_one("main, [role=main]"))
    body = _text(tree)
    visible = "\n".join(filter(None, (body, *map(_text, chrome))))
    return Content(_main_text(tree, marked, body) or visible, visible, headings, tree, chrome, body, is_html=True)


def read_markdown(markdown: str) -> Content:
    """Plain text is Markdown too, once its line ends are kept and its angle brackets are not tags."""
    import pyromark

    safe = without_excess_nesting(markdown.encode(errors="replace").decode().replace("<", "&lt;"))
    tree = turbohtml.parse(pyromark.html("  \n".join(safe.splitlines())), positions=False)
    for code in list(tree.iter_elements("code")):
        code.text = code.text.replace("&lt;", "<")
    headings, visible = _headings(tree), _text(tree)
    menus = _detach(block for block in tree.select("p:has(> a), li:has(> a)") if _is_menu(block))
    body = (menus and _text(tree)) or visible
    return Content(body, visible, headings, tree, menus, body)


def without_excess_nesting(markdown: str) -> str:
    return _EXCESS_NESTING.sub(r"\1", markdown)


def without_permalink(heading: str) -> str:
    """Documentation generators end each heading with a sign that links to it."""
    return heading.rstrip("¶§🔗\uf0c1\u200b ").removesuffix(" #")


def _fill(region: Element, parts: list[Element]) -> None:
    if parts:
        region.clear()
        region.extend(parts)


def _main_text(tree: turbohtml.Document, marked: Element | None, body: str) -> str:
    if len(body) < SHORT_PAGE:
        return body
    article = _densest(marked or tree)
    if len(article) >= max(SMALLEST_ARTICLE_SHARE * len(body), SHORT_PAGE):
        return article
    text = _text(marked) if marked else body
    if len(text) < SHORT_PAGE / 3:
        text, article = body, _densest(tree)
    return article if len(text) >= SHORT_PAGE and len(article) >= SMALLEST_ARTICLE_SHARE * len(text) else text


def _densest(region: Node) -> str:
    return _text(block) if (block := region.main_content()) else ""


def _headings(tree: Node) -> tuple[Heading, ...]:
    headings = []
    for element in islice(tree.iter_elements(_HEADINGS), MOST_HEADINGS):
        if text := without_permalink(" ".join(element.to_text(_LAYOUT).lstrip()[:LONGEST_HEADING].split())):
            headings.append(Heading(int(element.tag[1]), text))
    return tuple(headings)


def _is_menu(block: Element) -> bool:
    linked = sum(len(anchor.text) for anchor in block.iter_elements("a"))
    return linked >= MENU_LINK_SHARE * len(block.text.strip())


def _detach(parts: Iterable[Element]) -> tuple[Element, ...]:
    return tuple(part.extract() for part in list(parts))


def _text(node: Node) -> str:
    text = node.to_text(_LAYOUT)
    if len(text) <= _PIECE_LENGTH:
        return _tidy(text)
    # Millions of short lines, all held at once, would take far more memory than the text.
    return "\n".join(filter(None, (_tidy(piece[0]) for piece in _PIECE.finditer(text))))


def _tidy(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
