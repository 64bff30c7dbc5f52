"""Whether a title tells its page from the site's other pages."""

from aboutness.messages import message
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext


@rule("duplicate-title", Severity.WARNING)
def duplicate_title(context: PageContext, rating: Rating) -> str | None:
    if not (found := context.sharing.duplicate) or found.are_editions or found.is_owner:
        return None
    example = message("finding.home-page") if found.example == "/" else found.example
    if found.others == 1:
        return message("finding.twin", page=example)
    return message("finding.twins", count=found.others, page=example)


@rule("unnumbered-series", Severity.WARNING)
def unnumbered_series(context: PageContext, rating: Rating) -> str | None:
    pages = context.sharing.series
    return message("finding.series", count=pages) if pages else None
