"""Whether there is a page to judge, and a title on it."""

from aboutness.messages import message
from aboutness.page import ObstacleKind
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, Rule, rule
from aboutness.titles.site.context import PageContext

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


@rule("missing-title", Severity.ERROR)
def missing_title(context: PageContext, rating: Rating) -> str | None:
    return message("finding.missing") if context.page.title is None else None


@rule("empty-title", Severity.ERROR)
def empty_title(context: PageContext, rating: Rating) -> str | None:
    if context.page.title is None or "".join(context.title.split()).strip(_INVISIBLE):
        return None
    return message("finding.empty-first" if context.page.title_count > 1 else "finding.empty")


@rule("several-titles", Severity.WARNING)
def several_titles(context: PageContext, rating: Rating) -> str | None:
    count = context.page.title_count
    return message("finding.several", count=count) if count > 1 else None


def _obstacle(context: PageContext, rating: Rating) -> str | None:
    return context.page.obstacle.reason if context.page.obstacle else None


_NEED_NO_TITLE = (ObstacleKind.NOT_HTML, ObstacleKind.FRAGMENT, ObstacleKind.REDIRECT)
OBSTACLES = {
    kind: Rule(kind.value, Severity.SKIP if kind in _NEED_NO_TITLE else Severity.REVIEW, _obstacle)
    for kind in ObstacleKind
}
