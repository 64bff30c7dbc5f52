"""A title without its leftovers."""

from collections.abc import Iterator
from itertools import chain

from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.titles.reading.parts import split
from aboutness.titles.results import Severity
from aboutness.titles.rules import form
from aboutness.titles.rules.leftovers import leftovers
from aboutness.titles.rules.placeholders import blandness
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.separators import is_bare_template, repeated_names, stray_separators
from aboutness.titles.rules.usage import SEPARATORS, Leftover
from aboutness.titles.site.context import PageContext

# Of the weight of the words that remain, the page must use this much.
USABLE_SHARE = 0.3
_GONE = "\0"


@rule("untidy-title", Severity.WARNING)
def untidy_title(context: PageContext, rating: Rating) -> str | None:
    found = list(_untidiness(context))
    # A title that has to be written again needs no tidying.
    if not found or any(one.is_grave for one in found) or _is_past_tidying(context):
        return None
    return found[0].message


def _is_past_tidying(context: PageContext) -> bool:
    return not context.is_front and not context.repeats_heading and is_bare_template(context)


def _untidiness(context: PageContext) -> Iterator[Leftover]:
    return chain(leftovers(context), stray_separators(context), repeated_names(context))


def tidied(context: PageContext) -> str | None:
    """The whole title without its leftovers. None if it has none, or if what remains does not name the page."""
    if context.title != context.page.title or _is_past_tidying(context):
        return None
    found = [*form.unfilled_variables(context), *_untidiness(context)]
    title = form.decoded(_without(context.title, found), strip_tags=form.shows_markup(context))
    if not title or not (title := _closed_up(title, context.page.language)) or title.split() == context.title.split():
        return None
    is_bland = any(blandness(title[part.start : part.end]) for part in split(title)[:1])
    return title if (context.is_front or not is_bland) and _names_page(context, found) else None


def _without(title: str, found: list[Leftover]) -> str:
    kept: list[str] = []
    place = 0
    for one in sorted(found, key=lambda one: (one.stretch.start, -one.stretch.end)):
        if one.stretch.start >= place:
            kept += title[place : one.stretch.start], one.mended or _GONE
        place = max(place, one.stretch.end)
    return "".join(kept) + title[place:]


def _closed_up(title: str, language: str | None) -> str | None:
    """Joins what stood around each gap, with one separator. None if a gap is inside a sentence."""
    edges = f"{SEPARATORS}, "
    pieces = title.split(_GONE)
    joined = pieces[0]
    for piece in pieces[1:]:
        before, after = joined.rstrip(edges), piece.lstrip(edges)
        separator = next(filter(str.strip, (piece[: len(piece) - len(after)], joined[len(before) :])), "")
        # "Posts by" needs the name that was missing.
        if before == joined.rstrip() and stop_words(language).intersection(words(before)[-1:]):
            return None
        if before and after and not separator:
            return None
        joined = f"{before}{separator if before else ''}{after}"
    return " ".join((joined.rstrip(edges) if len(pieces) > 1 and not pieces[-1].strip(edges) else joined).split())


def _names_page(context: PageContext, found: list[Leftover]) -> bool:
    gone = [range(one.stretch.start, one.stretch.end) for one in found if not one.mended]
    left = [word for word in context.subject_words if not any(word.start in span for span in gone)]
    if not left:
        return context.is_front and not context.template.subject
    # What stood beside a leftover may be the site's name, which the text uses too, but the headline seldom.
    if gone and context.headlines and not context.is_front:
        return any(word.stem in context.headlines[0].stems for word in left)
    # Tags and wrongly decoded letters make words that no page has, so a little support has to do.
    supported = sum(word.importance for word in left if word.supported)
    return supported >= USABLE_SHARE * sum(word.importance for word in left)
