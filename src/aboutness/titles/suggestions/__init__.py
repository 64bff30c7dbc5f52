"""Better titles, drawn from a page's own words."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from aboutness.language.words import fold
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import form, leftovers, meaning, spelling, uniqueness
from aboutness.titles.rules.tidying import tidied, untidy_title
from aboutness.titles.site.context import ALIKE, PageContext
from aboutness.titles.site.roles import Role
from aboutness.titles.site.template import Template
from aboutness.titles.suggestions.shortening import fitted
from aboutness.titles.suggestions.subjects import best_of, good_subjects
from aboutness.titles.suggestions.templates import filled, splits_name, template_for

# A subject with less merit is not offered, since most such read badly.
LEAST_MERIT = 0.55
# Replacing a title that passes needs a better subject.
MERIT_OVER_FAIR = 0.85
SUGGESTIONS_TRIED = 3

# A closing full stop, but not after a short word, which may be an abbreviation such as "Inc.".
_FULL_STOP = re.compile(r"(?<=[^\W\d]{5})\.$")


def suggest(context: PageContext, result: TitleResult) -> list[str]:
    """Better titles for a page, best first. There are several, since no two pages are offered the same one."""
    if context.page.obstacle or not result.findings:
        return []
    broken = {finding.rule for finding in result.findings}
    if spelling.misspelt_title.name in broken:
        titles: Iterable[str] = filter(None, [spelling.corrected(context)])
    elif broken & {form.garbled_title.name, leftovers.leftover_in_title.name}:
        titles = chain(filter(None, [tidied(context)]), _replacements(context, LEAST_MERIT))
    elif meaning.wrong_number.name in broken:
        titles = chain(_renumbered(context), _replacements(context, LEAST_MERIT))
    elif result.verdict is Verdict.FAILED:
        titles = _replacements(context, LEAST_MERIT)
    elif uniqueness.duplicate_title.name in broken and _has_other_headline(context):
        titles = _replacements(context, MERIT_OVER_FAIR)
    elif untidy_title.name in broken:
        titles = filter(None, [tidied(context)])
    elif form.long_title.name in broken and result.verdict is Verdict.PASSED:
        titles = _shortenings(context)
    else:
        return []
    free = (title for title in titles if title not in context.site.titles and fold(title) != fold(context.title))
    return list(islice(filter(form.is_legible, free), SUGGESTIONS_TRIED))


def _has_other_headline(context: PageContext) -> bool:
    """Whether the page has a headline of its own that differs from its title, and so could make a unique one."""
    is_unique = all(context.site.headings[line.text] <= 1 for line in context.headlines[:1])
    return is_unique and not context.repeats_heading and context.role is not Role.LISTING


def _replacements(context: PageContext, least_merit: float) -> Iterator[str]:
    """Titles with a new subject in the site's template. One that is too long is not cut, since that may lose a fact."""
    if not (subjects := good_subjects(context, least_merit)):
        return
    template, number = template_for(context), context.page.location.page_number
    for candidate in best_of(subjects, context, template):
        subject = _FULL_STOP.sub("", candidate.text)
        subject = f"{subject} ({number})" if context.role is Role.LATER_PAGE else subject
        subject = filled(Template("", "", _section(context, template)), subject)
        yield fitted(context, template, subject) or filled(template, subject)


def _section(context: PageContext, template: Template) -> str:
    """A suffix that keeps a shared title if it names the page's folder: /dogs/breeds.html gets "Breeds - Dogs"."""
    old = context.template.subject
    is_folder = bool(spelt(old)) and f" {spelt(old)} " in f" {context.page.location.folders} "
    return f" - {old}" if is_folder and context.sharing.rival and old not in "".join(template) else ""


def _shortenings(context: PageContext) -> Iterator[str]:
    """For a long title: its subject with less of the template, or a shorter heading in the subject's place.

    The subject is never cut, since that may lose a fact. With no known template, there is nothing safe to drop.
    """
    template = context.template
    if not (template.subject and (template.prefix or template.suffix)) or splits_name(template):
        return
    yield from filter(None, [fitted(context, template, template.subject)])
    tops = (line.text for line in context.headlines if line.level == 1)
    # Rating subjects is slow, so it comes last.
    if shorter := {text for text in tops if _keeps_name(context, text) and fitted(context, template, text)}:
        best = best_of(good_subjects(context, MERIT_OVER_FAIR), context, template)
        headings = (one for one in best if shorter & set(one.as_written))
        yield from filter(None, (fitted(context, template, one.text) for one in headings))


def _keeps_name(context: PageContext, heading: str) -> bool:
    """Whether a heading has as much of the page's file name as the title's subject has."""
    name = context.page.location.name
    return share_spelt(name, spelt(heading)) >= share_spelt(name, spelt(context.template.subject))


def _renumbered(context: PageContext) -> Iterator[str]:
    """The title with the page's number for its wrong one, if that is its only fault.

    A number that is part of a range or a date, as in "2019-2020", is not changed.
    """
    conflict, has_other_headline = context.number_conflict, any(line.likeness < ALIKE for line in context.headlines[:1])
    if not conflict or (context.sharing.rival and has_other_headline):
        return
    if all(word.shown for word in context.subject_words if not any(map(str.isdigit, word.stem))):
        ours, theirs = conflict.in_title, conflict.on_page
        alone = r"(?<![\d/.–-])(?<!\d [–/-] ){}(?![\d]|[/.–-]\d| [–/-] \d\d)"
        for old, new in (ours, theirs), (f"(?<=['’]){ours[2:]}", theirs[2:]):
            title, count = re.subn(alone.format(old.replace(".", r"\.")), new, context.title)
            if count == 1 and new:
                yield title
                return
