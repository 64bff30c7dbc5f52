"""Whether a title tells its page from the site's other pages."""

from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext


@rule("duplicate-title", Severity.WARNING)
def duplicate_title(context: PageContext, rating: Rating) -> str | None:
    """Other pages of the site have the same title.

    Readers cannot tell them apart in tabs, history or search results. Translations, noindex pages and
    copies that name a canonical address are not counted, and a series of pages counts as one.
    """
    if not (found := context.sharing.duplicate):
        return None
    example = "the home page" if found.example == "/" else found.example
    if found.others == 1:
        return f"{example} has the same title"
    return f"{found.others} other pages have the same title, such as {example}"


@rule("unnumbered-series", Severity.WARNING)
def unnumbered_series(context: PageContext, rating: Rating) -> str | None:
    """The pages of a series share one title.

    Add the page's number to each title after the first. This is reported once for each series.
    """
    pages = context.sharing.series
    return f"{pages} pages of a series have this title; add a page number" if pages else None
