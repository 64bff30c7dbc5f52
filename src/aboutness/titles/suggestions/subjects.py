"""Chooses, among a page's candidates, those that are good enough to be its title's subject."""

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.titles.reading.location import spelt
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role
from aboutness.titles.site.template import Template
from aboutness.titles.suggestions.candidates import Candidate, Place, candidates
from aboutness.titles.suggestions.ranker import merits
from aboutness.titles.suggestions.templates import site_name

# A headline or a link's text was written to name the page, so it reads well even if it is not the author's choice.
# A plain line of text or a file's name was not, and reads badly when it is the wrong choice.
HEADLINE_BONUS, LINK_BONUS, UNMARKED_BONUS = 0.35, 0.1, -0.1
# If another page takes the best subject, the next is offered only if it is within this of the best.
MERIT_MARGIN = 0.15


class RatedSubject(NamedTuple):
    merit: float
    """The ranker's estimate, from 0 to 1, plus a bonus for where the text was found."""
    candidate: Candidate


def good_subjects(context: PageContext, least_merit: float) -> list[RatedSubject]:
    """The candidates that have this much merit and do not just repeat the title, best first."""
    found, said = candidates(context), {_wording(context.title), _wording(context.template.subject)}
    is_new = [_wording(one.text) not in said for one in found]
    if not any(is_new):
        return []
    rated = compress(zip(merits(context, found), found, strict=True), is_new)
    subjects = (RatedSubject(merit + _bonus(context, one), one) for merit, one in rated)
    return sorted((one for one in subjects if one.merit >= least_merit), key=lambda one: -one.merit)


def best_of(subjects: Sequence[RatedSubject], context: PageContext, template: Template) -> list[Candidate]:
    """The best of the subjects that do not just name the site, and those that are nearly as good."""
    names = " ".join((template.prefix, template.suffix, site_name(context, template) or ""))
    kept = [one for one in subjects if not _names_site(context, one.candidate, names)]
    return [candidate for merit, candidate in kept if merit >= kept[0].merit - MERIT_MARGIN]


def _bonus(context: PageContext, candidate: Candidate) -> float:
    if candidate.ranks.keys() <= {Place.OPENING_LINE, Place.LINE_ABOVE, Place.FILE_NAME}:
        return UNMARKED_BONUS
    tops = [line.text for line in context.headlines if line.level == 1]
    is_headline = len(tops) == 1 and tops[0] in candidate.as_written and context.site.headings[tops[0]] <= 1
    return HEADLINE_BONUS * is_headline + LINK_BONUS * (Place.LINK in candidate.ranks)


def _wording(text: str) -> str:
    """The same for "Cider making" and "Making cider"."""
    return "".join(sorted(words(text)))


def _names_site(context: PageContext, candidate: Candidate, names: str) -> bool:
    """Whether it is a heading on most of the site's pages, or has only the words of `names`, joined or not."""
    if any(map(context.site.heads_most_pages, candidate.as_written)) and context.role is not Role.LATER_PAGE:
        return True
    known, ignored = spelt(names).split(), stop_words(context.page.language)
    telling = {spelt(word) for word in words(candidate.text) if word not in ignored}
    return bool(telling) and telling <= {*known, *map("".join, pairwise(known))}
