"""Whether there is a page to judge, and a title on it."""

from aboutness.page import ObstacleKind
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, Rule, rule
from aboutness.titles.site.context import PageContext

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


@rule("missing-title", Severity.ERROR)
def missing_title(context: PageContext, rating: Rating) -> str | None:
    """The page has no title element.

    Screen readers announce the title first, and tabs, bookmarks and search results show it. The title of an
    SVG image, or one inside a template element, does not count. Add a title element to the head.
    """
    return "the page has no title element" if context.page.title is None else None


@rule("empty-title", Severity.ERROR)
def empty_title(context: PageContext, rating: Rating) -> str | None:
    """The title is blank.

    Browsers show the first title element even when it is empty and a later one is not. Write the page's
    subject in it.
    """
    if context.page.title is None or "".join(context.title.split()).strip(_INVISIBLE):
        return None
    return "the title is empty" + ("; browsers ignore the later one" if context.page.title_count > 1 else "")


@rule("several-titles", Severity.WARNING)
def several_titles(context: PageContext, rating: Rating) -> str | None:
    """The page has more than one title element.

    HTML allows one. Browsers show the first, and other tools may take another. Remove the rest.
    """
    count = context.page.title_count
    return f"the page has {count} title elements, and browsers show only the first" if count > 1 else None


def _obstacle(kind: ObstacleKind, severity: Severity, summary: str, help: str) -> tuple[ObstacleKind, Rule]:
    def check(context: PageContext, rating: Rating) -> str | None:
        found = context.page.obstacle
        return found.reason if found and found.kind is kind else None

    return kind, Rule(kind.value, severity, summary, help, check)


OBSTACLES = dict(
    _obstacle(*row)
    for row in (
        (
            ObstacleKind.UNREADABLE,
            Severity.REVIEW,
            "The file or record could not be read.",
            "It is damaged, empty, not a page or over a limit. The message says which.",
        ),
        (
            ObstacleKind.NOT_FETCHED,
            Severity.REVIEW,
            "The page could not be fetched.",
            "The server failed, refused or took too long, or robots.txt forbids the address.",
        ),
        (
            ObstacleKind.NOT_HTML,
            Severity.SKIP,
            "This is not an HTML page.",
            "Feeds, JSON, images, PDF files and the like have no title element to judge.",
        ),
        (
            ObstacleKind.FRAGMENT,
            Severity.SKIP,
            "This is a fragment of a page.",
            "A file with no doctype, html, head, body or title is meant to be included in another.",
        ),
        (
            ObstacleKind.REDIRECT,
            Severity.SKIP,
            "This page only redirects.",
            "Visitors never stay on it. Audit the page that it leads to.",
        ),
        (
            ObstacleKind.SCRIPT_SHELL,
            Severity.REVIEW,
            "The page's text comes from scripts.",
            "Without its text the title cannot be judged. Run the audit with --render.",
        ),
        (
            ObstacleKind.BOT_WALL,
            Severity.REVIEW,
            "A bot check was served in place of the page.",
            "Let the audit through the site's firewall, or audit the built files.",
        ),
        (
            ObstacleKind.CONSENT_WALL,
            Severity.REVIEW,
            "A consent form was served in place of the page.",
            "Send the site's consent cookie with --header, or audit the built files.",
        ),
        (
            ObstacleKind.ERROR_PAGE,
            Severity.REVIEW,
            "An error message was served in place of the page.",
            "If the address is meant to work, mend it. If not, the server should send an error status.",
        ),
        (
            ObstacleKind.NO_TEXT,
            Severity.REVIEW,
            "The page has no text to compare its title with.",
            "It may hold only images, frames or a video. A person has to judge the title.",
        ),
    )
)
