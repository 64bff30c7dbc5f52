"""Recognises script shells: a frame with nothing in it until its scripts have run."""

import re

from turbohtml import Element, Node

from aboutness.page.content import Content
from aboutness.page.lines import asks_for_scripts, is_waiting, size

# A site's name and its motto.
LONGEST_BANNER = 120
# Room for a few placeholders and a request to turn scripts on.
LONGEST_SHELL = 600

_MOUNT_NAME = re.compile(r"(^|[-_])(app|application|root|mount|outlet)$|^__", re.IGNORECASE)
_MEDIA = "video, audio, object, embed, form"


def scripts_of(content: Content) -> list[Element]:
    return content.tree.select("script:not([type$=json])") if content.tree else []


def is_shell(content: Content) -> bool:
    if len(content.body) > LONGEST_SHELL:
        return False
    lines = content.body.splitlines()
    pleads, waits = any(map(asks_for_scripts, lines)), any(map(is_waiting, lines))
    own = [line for line in lines if not asks_for_scripts(line) and not is_waiting(line)]
    if sum(map(size, own)) > LONGEST_BANNER:
        return False
    if (pleads or waits) and not own:
        return True
    if not content.tree or not scripts_of(content):
        return False
    if waits or not content.visible_text:
        return True
    # One picture is a logo or a spinner.
    pictures = len(content.tree.select("img"))
    if pictures > 1 or content.tree.select_one(_MEDIA):
        return False
    return pleads or _has_mount_point(content.tree, alone=not own and not pictures)


def _has_mount_point(tree: Node, *, alone: bool) -> bool:
    """An empty element for a script to fill. Beside other text, only one that is named as such counts."""
    for element in tree.select(":not(:has(> *))"):
        is_custom = "-" in element.tag
        if not (is_custom or element.tag in ("div", "section", "main")) or element.text.strip():
            continue
        name = element.tag if is_custom else element.attr("id") or ""
        # A search page is empty until it is asked something.
        if (
            element.matches("main, [role=main]")
            or _MOUNT_NAME.search(name)
            or (alone and name and "search" not in name)
        ):
            return True
    return False
