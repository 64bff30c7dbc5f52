"""Recognises error pages and walls: a notice stands where the page's own text should be."""

import re
from dataclasses import dataclass
from itertools import takewhile

from aboutness.page import vocabulary as words
from aboutness.page.content import Content
from aboutness.page.lines import LONGEST_LABEL, is_prose, is_waiting, label_kind, size, statement_kind, statuses
from aboutness.page.records import ObstacleKind
from aboutness.page.vocabulary import plain

# This much prose is content.
OWN_TEXT = 200
LONGEST_EXPLANATION = 600
# A longer page is read line by line only if its title or its opening gives cause.
LONGEST_BARE = 1200
# A notice among menus and cookie forms that no markup sets apart.
LONGEST_FRAMED = 15_000
# A notice's code, heading, apology and advice.
NOTICE_LINES = 4
MOST_CHALLENGE_LINKS = 10

_TITLE_BREAK = re.compile(r" [-–—/]{1,2} |[|｜:·•»]")
_CHALLENGE = "[data-sitekey], [class*=captcha i], [id*=captcha i], form[id*=challenge i], script[id*=challenge i]"
_FIELD = "input:not([type=hidden], [type=submit], [type=checkbox])"


@dataclass(frozen=True, slots=True)
class _Reading:
    title: str
    title_kind: ObstacleKind | None
    lines: list[str]
    levels: dict[str, int]
    """Of the lines that are headings."""
    content: Content


def notice_kind(title: str, content: Content) -> ObstacleKind | None:
    if len(content.body) > LONGEST_FRAMED:
        return None
    title_kind = next(filter(None, map(label_kind, _TITLE_BREAK.split(title))), None)
    if len(content.body) > LONGEST_BARE and not title_kind and not _opens_with_notice(content):
        return None
    lines = content.body.splitlines()
    # Converters to Markdown repeat the title as the first line, and that must not count as a second sign.
    if not content.is_html and title and len(lines) > 1 and title in lines[0]:
        del lines[0]
    levels = {heading.text: heading.level for heading in reversed(content.headings)}
    # A link that says "Page not found" leads to such a page, and a list of links is not the page's own text.
    links = {" ".join(link.text.split()) for link in content.tree.iter_elements("a")} if content.tree else set()
    page = _Reading(title, title_kind, [line for line in lines if line in levels or line not in links], levels, content)
    return _stated_kind(page) or _implied_kind(page)


def _opens_with_notice(content: Content) -> bool:
    headings = [heading.text for heading in content.headings[:2]]
    return bool(statuses(content.body[:OWN_TEXT])) or any(map(_kind, headings)) or bool(_kind(content.text[:OWN_TEXT]))


def _stated_kind(page: _Reading) -> ObstacleKind | None:
    """For a page with a line that reads as a notice. The more other text it has, the more signs must agree."""
    before = 0
    for start, line in enumerate(page.lines):
        if kind := _kind(line):
            return kind if _is_borne_out(page, kind, start, before) else None
        before += _prose([line])
        if before >= (LONGEST_BARE if page.title_kind else OWN_TEXT):
            break
    return None


def _is_borne_out(page: _Reading, kind: ObstacleKind, start: int, prose_before: int) -> bool:
    notice = [line for line in page.lines[start : start + NOTICE_LINES] if _kind(line)]
    others = [line for line in page.lines if line not in notice]
    if _discusses_errors(notice, others):
        return False
    explains, addresses = _explains(kind, notice), _addresses_visitor(page, kind, start)
    signs = _names(page, start, notice) + explains + addresses
    if sum(map(size, others)) < LONGEST_LABEL:
        return signs >= 1
    # "Error" and "Security check" are subjects too, so a name alone proves nothing.
    if not explains and not addresses:
        return False
    if _prose(others) < OWN_TEXT:
        return signs >= (3 if prose_before else 2)
    # Prose under later headings may be a list of the site's sections. Prose under the notice's own is about it.
    after = page.lines[page.lines.index(notice[-1], start) + 1 :]
    explanation = _prose(list(takewhile(lambda line: line not in page.levels, after)))
    if explanation < OWN_TEXT:
        return signs >= (3 if prose_before < OWN_TEXT else 4)
    return addresses > 0 and signs >= (4 if explanation < LONGEST_EXPLANATION else 5)


def _names(page: _Reading, start: int, notice: list[str]) -> int:
    """One sign each if the title, a label or the main heading names the trouble, as "Not found" does."""
    labels = [line for line in notice if label_kind(line)]
    headings = [line for line in page.lines[: start + NOTICE_LINES] if line in page.levels]
    top = min((page.levels[line] for line in headings), default=None)
    is_headline = any(page.levels[line] == top for line in headings if line in notice)
    # A title and a heading that agree on something else name the page's real subject.
    has_subject = not page.title_kind and any(line in page.title and line not in labels for line in headings)
    return bool(page.title_kind) + bool(labels) + is_headline - has_subject


def _explains(kind: ObstacleKind, notice: list[str]) -> int:
    """One sign for an HTTP status, and one for a sentence that says what is wrong."""
    sentences = notice if kind is ObstacleKind.ERROR_PAGE else [line for line in notice if not label_kind(line)]
    return any(map(statuses, notice)) + any(map(statement_kind, sentences))


def _addresses_visitor(page: _Reading, kind: ObstacleKind, start: int) -> int:
    """One sign for an apology or advice. A wall has one more for words such as "to continue", and one for a CAPTCHA."""
    around = page.lines[max(start - 1, 0) : start + NOTICE_LINES]
    apologises = any(words.APOLOGY.occur_in(plain(line)) for line in around)
    if kind is ObstacleKind.ERROR_PAGE:
        return apologises
    holds_back = any(is_waiting(line) or words.TO_GO_ON.occur_in(plain(line)) for line in (page.title, *around))
    return apologises + holds_back + _is_challenge(page.content)


def _discusses_errors(notice: list[str], others: list[str]) -> bool:
    """Whether the page is about errors: it lists several statuses, or its prose discusses one."""
    named = statuses(" ".join(notice))
    rest = [line for line in others if statuses(line) and not line.isdigit()]
    listed = named.union(*(statuses(line) for line in rest if label_kind(line)))
    return len(listed) > 1 or any(named & statuses(line) for line in rest if is_prose(line))


def _implied_kind(page: _Reading) -> ObstacleKind | None:
    """For a page with no notice and no prose: its title, a consent form or a CAPTCHA may still tell."""
    if not page.title_kind and len(page.content.body) > LONGEST_BARE:
        return None
    if (prose := _prose(page.lines)) >= OWN_TEXT:
        return None
    headings = [line for line in page.lines if line in page.levels]
    if page.title_kind:
        apologises = any(
            words.APOLOGY.occur_in(plain(line)) for line in page.lines if is_prose(line) or line in headings
        )
        if apologises or not (prose or headings or sum(map(size, page.lines)) >= OWN_TEXT):
            return page.title_kind
    if _is_consent_form(page, headings):
        return ObstacleKind.CONSENT_WALL
    return ObstacleKind.BOT_WALL if _is_challenge(page.content) else None


def _is_consent_form(page: _Reading, headings: list[str]) -> bool:
    """Not for a cookie banner over a page with its own heading, nor for a cookie policy, which has no buttons."""
    lines = list(map(plain, page.lines))
    about_consent = [line for line in lines if words.CONSENT.occur_in(line)]
    if not about_consent:
        return False
    if any(words.CHOICE.occur_in(line) and words.TO_GO_ON.occur_in(line) for line in about_consent):
        return True
    heading = plain(headings[0] if headings else page.title)
    has_buttons = any(len(line) < LONGEST_LABEL and words.CHOICE.occur_in(line) for line in lines)
    return has_buttons and (words.CONSENT.occur_in(heading) or words.TO_GO_ON.occur_in(heading))


def _is_challenge(content: Content) -> bool:
    """Whether the page is a CAPTCHA and little else. A contact form has other fields too."""
    if (
        not (tree := content.tree)
        or not tree.select_one(_CHALLENGE)
        or tree.select_one("input[type=email], [type=password]")
    ):
        return False
    return len(tree.select(_FIELD)) <= 1 and len(tree.select("a[href]")) <= MOST_CHALLENGE_LINKS


def _kind(line: str) -> ObstacleKind | None:
    return label_kind(line) or statement_kind(line)


def _prose(lines: list[str]) -> int:
    return sum(size(line) for line in lines if is_prose(line))
