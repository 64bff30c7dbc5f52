"""Says what stands in a page's place: a fragment, a stub, a shell, a wall or an error message."""

import re

import turbohtml
from turbohtml import Doctype, Element

from aboutness.messages import message
from aboutness.page import vocabulary as words
from aboutness.page.content import Content
from aboutness.page.lines import size
from aboutness.page.notices import notice_kind
from aboutness.page.records import Obstacle, ObstacleKind
from aboutness.page.shells import LONGEST_BANNER, LONGEST_SHELL, is_shell, scripts_of
from aboutness.page.vocabulary import plain
from aboutness.urls import without_secrets

# In seconds. Nobody reads a page in the first, and a refresh after the second ends a session or updates the page.
INSTANT_REFRESH = 1
SLOWEST_REDIRECT = 15
# An unclosed title can hold the whole page.
LONGEST_TITLE = 300

_SCRIPT_REDIRECT = re.compile(r"\s*(window\.|document\.)?location(\.href\s*=|\s*=|\.replace\()\s*['\"]([^'\"]+)")


def is_whole_page(tree: turbohtml.Document) -> bool:
    # The parser supplies html, head and body; only those that were written have a line.
    written = any(part.source_line for part in (tree.root, *(tree.root or ())) if isinstance(part, Element))
    return written or any(isinstance(node, Doctype) and node.name == "html" for node in tree)


def find_obstacle(title: str | None, content: Content, refresh: tuple[float, str] | None) -> Obstacle | None:
    title = (title or "")[:LONGEST_TITLE]
    delay, target = refresh or (0, "")
    if target and delay <= INSTANT_REFRESH:
        return _redirect(target)
    if len(content.visible_text) < LONGEST_BANNER:
        for script in scripts_of(content):
            if moved := _SCRIPT_REDIRECT.match(script.text):
                return _redirect(moved[3])
    # An error page that sends its visitor home after a while is still an error page.
    if kind := notice_kind(title, content):
        return obstacle_of(kind)
    if target and delay <= SLOWEST_REDIRECT and _only_points_onward(content):
        return _redirect(target)
    if is_shell(content):
        return obstacle_of(ObstacleKind.SCRIPT_SHELL)
    if not any(map(str.isalnum, content.text)):
        return obstacle_of(ObstacleKind.NO_TEXT)
    return None


def obstacle_of(kind: ObstacleKind) -> Obstacle:
    """For a kind that has only one reason."""
    return Obstacle(kind, message(f"obstacle.{kind}"))


def _only_points_onward(content: Content) -> bool:
    if len(content.body) > LONGEST_SHELL:
        return False
    own = (line for line in content.body.splitlines() if not words.MOVED.occur_in(plain(line)))
    return sum(map(size, own)) <= LONGEST_BANNER


def _redirect(target: str) -> Obstacle:
    return Obstacle(ObstacleKind.REDIRECT, message("obstacle.redirect", target=without_secrets(target[:10_000])[:200]))
