"""Cuts HTML, Markdown or plain text into lines, each with what its markup tells of it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import turbohtml
from turbohtml import Element, Node, PlainText, Text

from aboutness.page.cleaning.markdown import markdown_to_html, without_leftovers
from aboutness.page.content import CHROME, NOT_TEXT

_CONTROLS = (
    "button, label, figcaption, noscript, template, video, audio, .sr-only, .screen-reader-text, .visually-hidden"
)
# What authors call the parts around an article, in a class or an id.
_SURROUNDINGS = re.compile(
    r"(?<![a-z])(?:cookies?|consent|gdpr|newsletter|subscribe|signup|share|sharing|social|related|recommended|promo"
    r"|advert\w*|ads?|breadcrumbs?|sidebar|footer|menu|nav|navbar|modal|popup|caption|toc|editsection)(?![a-z])"
)
# A wrapper of the whole article may have such a name too, as in "has-sidebar".
LARGEST_SURROUNDING_SHARE = 0.3
# The densest part of a thread or a manual is only one post or one section.
LEAST_ARTICLE_SHARE = 0.5
# A longer row lays out a page, and is no record.
LONGEST_ROW = 500
_CELL_SEPARATOR = " | "

# Unicode keeps these for a program's own use. Each pair is put around elements, so that it shows in their text.
_LINK, _HEADING, _CODE, _ROW, _ARTICLE = "\ufdd0\ufdd2\ufdd4\ufdd6\ufdd8"
_CLOSING = {mark: chr(ord(mark) + 1) for mark in (_LINK, _HEADING, _CODE, _ROW, _ARTICLE)}
_MARK_OR_LINE_END = re.compile("([\ufdd0-\ufdd9\n])")
_ALL = ""
# Controls, zero-width spaces, soft hyphens and the glyphs of icon fonts.
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ue000-\uf8ff]")
_TWO_WORDS = re.compile("[A-Za-z\u00c0-\u04ff]{4}")
_LAYOUT = PlainText(layout="strict", bullet="")


class Block(NamedTuple):
    text: str
    linked: float = 0
    """The share of its text that is in links."""
    is_heading: bool = False
    is_code: bool = False
    is_row: bool = False
    in_article: bool | None = None
    """Whether it is in the densest part of the page. None where the markup does not tell."""


def html_blocks(tree: Node) -> list[Block]:
    """It changes the tree."""
    _prune(tree)
    densest = tree.main_content()
    articles = [densest] if densest and _length(densest) >= LEAST_ARTICLE_SHARE * _length(tree) else []
    _mark(articles, _ARTICLE)
    return list(_blocks(tree, has_article=bool(articles)))


def markdown_blocks(markdown: str) -> list[Block]:
    tree = turbohtml.parse(markdown_to_html(markdown), positions=False)
    tree.remove(f"{NOT_TEXT}, {CHROME}")
    for part in list(tree.iter_elements(("table", "td", "th"))):
        part.tag = "div"
    _prune(tree)
    _restore_spaces(tree)
    return [block for block in map(_without_markdown, _blocks(tree)) if block.text]


def plain_blocks(text: str) -> list[Block]:
    return [Block(line) for line in map(_tidy, text.split("\n")) if line]


def _without_markdown(block: Block) -> Block:
    if block.is_code and "](http" not in block.text:
        return block
    text = without_leftovers(block.text)
    # What is left of a link that Markdown did not accept is still a link.
    linked = max(block.linked, 1 - len(text) / len(block.text)) if "](" in block.text else block.linked
    return Block(text, linked, block.is_heading, is_row=block.is_row or block.text.startswith("|"))


def _restore_spaces(tree: Node) -> None:
    """Converters drop the spaces around links and emphasis. One letter after a link is its plural."""
    for part in tree.select("a, em, strong"):
        before, after, text = part.previous_sibling, part.next_sibling, part.text
        if before is not None and _TWO_WORDS.fullmatch(before.text[-2:] + text[:2]):
            part.insert_before(Text(" "))
        if after is not None and _TWO_WORDS.fullmatch(text[-2:] + after.text[:2]):
            part.insert_after(Text(" "))


def _prune(tree: Node) -> None:
    tree.remove("head, script, style")
    limit = LARGEST_SURROUNDING_SHARE * _length(tree)
    named = (part for part in tree.select("body [class], body [id]") if _is_named_as_surrounding(part))
    densest = tree.main_content()
    wrappers = [densest, *densest.ancestors] if densest else []
    for part in [*tree.select(_CONTROLS), *named]:
        if _length(part) <= limit and part not in wrappers and not part.closest("p, pre") and not part.select_one("h1"):
            part.extract()


def _is_named_as_surrounding(part: Element) -> bool:
    return bool(_SURROUNDINGS.search(f"{part.attr('class') or ''} {part.attr('id') or ''}"[:500].lower()))


def _length(part: Node) -> int:
    return sum(map(len, part.stripped_strings))


def _blocks(tree: Node, *, has_article: bool = False) -> Iterator[Block]:
    rows = [row for row in tree.select("tr:not(:has(tr, pre))") if _length(row) <= LONGEST_ROW]
    _mark(rows, _ROW)
    # A heading often links to itself.
    _mark(tree.select('a[href]:not(:is(h1, h2, h3, h4, h5, h6) a[href^="#"])'), _LINK)
    _mark(tree.select("h1, h2, h3, h4, h5, h6"), _HEADING)
    _mark(tree.select("pre"), _CODE)
    around: list[str] = []
    line, sizes = "", Counter[str]()
    for piece in _MARK_OR_LINE_END.split(tree.to_text(_LAYOUT) + "\n"):
        if piece in _CLOSING:
            around.append(piece)
        elif piece in _CLOSING.values():
            del around[-1:]
        elif piece:
            line += piece
            for mark in {_ALL, *around}:
                sizes[mark] += len(piece.strip())
        if line and _ROW not in around and piece in ("\n", _CLOSING[_ROW]):
            if cells := list(filter(None, map(_tidy, line.split("\n")))):
                yield Block(
                    _CELL_SEPARATOR.join(cells),
                    sizes[_LINK] / sizes[_ALL],
                    is_heading=bool(sizes[_HEADING]),
                    is_code=bool(sizes[_CODE]),
                    is_row=len(cells) > 1,
                    in_article=bool(sizes[_ARTICLE]) if has_article else None,
                )
            line, sizes = "", Counter()


def _mark(elements: Iterable[Element], opening: str) -> None:
    for element in elements:
        element.insert(0, Text(opening))
        element.append(Text(_CLOSING[opening]))


def _tidy(line: str) -> str:
    return " ".join((line if line.isprintable() else _UNSEEN.sub("", line)).split())
