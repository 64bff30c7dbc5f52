"""Says what stands in a page's place: a fragment, a stub, a shell, a wall or an error message."""

import re

import turbohtml
from turbohtml import Doctype, Element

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

FRAGMENT = Obstacle(ObstacleKind.FRAGMENT, "it is a fragment, with no doctype, html, head or body")
_REASONS = {
    ObstacleKind.BOT_WALL: "a bot check or an access block was served in its place",
    ObstacleKind.ERROR_PAGE: "it is an error message, not the page that was asked for",
    ObstacleKind.CONSENT_WALL: "a cookie consent form was served in its place",
    ObstacleKind.SCRIPT_SHELL: "its text comes from scripts; judge it with --render",
}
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
        return Obstacle(kind, _REASONS[kind])
    if target and delay <= SLOWEST_REDIRECT and _only_points_onward(content):
        return _redirect(target)
    if is_shell(content):
        return Obstacle(ObstacleKind.SCRIPT_SHELL, _REASONS[ObstacleKind.SCRIPT_SHELL])
    if not any(map(str.isalnum, content.text)):
        return Obstacle(ObstacleKind.NO_TEXT, "it has no text")
    return None


def _only_points_onward(content: Content) -> bool:
    if len(content.body) > LONGEST_SHELL:
        return False
    own = (line for line in content.body.splitlines() if not words.MOVED.occur_in(plain(line)))
    return sum(map(size, own)) <= LONGEST_BANNER


def _redirect(target: str) -> Obstacle:
    return Obstacle(ObstacleKind.REDIRECT, f"it only redirects to {without_secrets(target[:10_000])[:200]}")
