"""Puts text where a browser shows it: declarative shadow roots in their hosts, streamed parts in their places."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from turbohtml import Comment, Element, Node, Text

# The parser's own limit. Moving parts into one another must not build a tree that is slow to search.
DEEPEST = 512

# The DOM standard's valid shadow host names.
_HOST = re.compile(r".*-.*|article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span")
_BLOCKS = "h1, h2, h3, h4, h5, h6, p, div, li"
# The call by which a streamed page swaps a placeholder for its text names the ids of both.
_SWAP = re.compile(r"""\(["']([^"'\s]{1,60})["'], ?["']([^"'\s]{1,60})["']""")


def place_streamed_parts(tree: Node, templates: Iterable[Element]) -> None:
    """A server that streams marks a place with an empty template, and sends its text later in a hidden element."""
    marks = [template for template in templates if template.attr("id") and not any(map(len, template))]
    if not marks or not (parts := {part.attr("id"): part for part in tree.select("[hidden][id]")}):
        return
    partners: dict[str | None, str] = {}
    for script in tree.iter_elements("script"):
        for one, other in _SWAP.findall(script.text):
            partners |= {one: other, other: one}
    for mark in marks:
        part = parts.pop(partners.get(mark.attr("id"), ""), None)
        if part and (mark.position or ()) < (part.position or ()) and not _is_deep(mark):
            _remove_placeholder(mark)
            mark.insert_after(part)
            part.unwrap()


def shadow_roots(templates: Iterable[Element]) -> dict[Element, Element]:
    """Each host with its template, outermost first. Ask while the templates are still in the tree."""
    roots: dict[Element, Element] = {}
    for template in templates:
        host, mode = template.parent, template.attr("shadowrootmode") or ""
        if mode.lower() in ("open", "closed") and isinstance(host, Element) and _HOST.fullmatch(host.tag):
            roots.setdefault(host, template)
    return roots


def show_shadow_roots(roots: dict[Element, Element]) -> None:
    """A host shows its template in place of its children, and those only where a slot asks for them."""
    # The templates are out of the tree and of one another, so each finds only its own slots.
    slots = {host: template.select("slot") for host, template in roots.items()}
    for host, template in roots.items():
        if _is_deep(host):
            continue
        # The text of an inline element runs together, whatever blocks it holds.
        if "-" in host.tag and (template.select_one(_BLOCKS) or host.select_one(_BLOCKS)):
            host.tag = "div"
        children: defaultdict[str, list[Node]] = defaultdict(list)
        for child in list(host):
            if isinstance(child, Element | Text):
                children[(isinstance(child, Element) and child.attr("slot")) or ""].append(child.extract())
        host.extend([node for content in template for node in content])
        for slot in slots[host]:
            if given := children.pop(slot.attr("name") or "", None):
                slot.clear()
                slot.extend(given)
    for slot in chain.from_iterable(slots.values()):
        if slot.parent is not None:
            slot.unwrap()


def _remove_placeholder(mark: Element) -> None:
    """It runs from a comment `$?` before the mark to the matching `/$`."""
    opening = mark.previous_sibling
    depth = int(isinstance(opening, Comment) and opening.data.startswith("$"))
    while depth and (node := mark.next_sibling) is not None:
        if isinstance(node, Comment):
            depth += node.data.startswith("$") - (node.data == "/$")
        node.extract()


def _is_deep(element: Element) -> bool:
    return next(islice(element.ancestors, DEEPEST, None), None) is not None
