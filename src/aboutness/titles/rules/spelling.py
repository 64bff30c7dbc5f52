"""Whether a title's words are spelt rightly."""

from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext


@rule("misspelt-title", Severity.ERROR)
def misspelt_title(context: PageContext, rating: Rating) -> str | None:
    """A word of the title is misspelt.

    It is no word of the page's language, and the page spells a word much like it.
    """
    for start, end, meant in context.page.evidence.misspellings if context.page.evidence else ():
        return f"'{context.title[start:end]}' should be '{meant}'"
    return None
