"""Better titles, drawn from a page's own words."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from aboutness.language.words import fold
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import form, leftovers, spelling, uniqueness
from aboutness.titles.rules.tidying import tidied, untidy_title
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.template import Template
from aboutness.titles.suggestions.candidates import Candidate, Origin, candidates
from aboutness.titles.suggestions.fitting import THE_HEART, fitted
from aboutness.titles.suggestions.ranker import ranked

# Expected word F1 with the title that the page's author would write. Below it, we offer nothing.
LEAST_MERIT = 0.58
# To give up a fair title takes more.
MERIT_OVER_FAIR = 0.65
MERIT_MARGIN = 0.15
SUGGESTIONS_TRIED = 3


def suggest(context: PageContext, result: TitleResult) -> list[str]:
    """Best first. There are several, since another page may take one."""
    if context.page.obstacle or not result.findings:
        return []
    broken = {finding.rule for finding in result.findings}
    if spelling.misspelt_title.name in broken:
        titles: Iterable[str] = filter(None, [spelling.corrected(context)])
    elif broken & {form.garbled_title.name, leftovers.leftover_in_title.name}:
        titles = chain(filter(None, [tidied(context)]), replacements(context))
    elif result.verdict is Verdict.FAILED:
        titles = replacements(context)
    elif uniqueness.duplicate_title.name in broken:
        titles = distinctions(context)
    elif untidy_title.name in broken:
        titles = filter(None, [tidied(context)])
    elif form.long_title.name in broken:
        titles = shortenings(context)
    else:
        return []
    free = (title for title in titles if title not in context.site.titles and fold(title) != fold(context.title))
    return list(islice(filter(form.is_legible, free), SUGGESTIONS_TRIED))


def replacements(context: PageContext) -> Iterator[str]:
    """For a title that has to go. Best first."""
    return _best(context, candidates(context), LEAST_MERIT)


def _best(context: PageContext, found: list[Candidate], least_merit: float) -> Iterator[str]:
    choices, template = ranked(context, found), _template(context)
    # Where the best is too long or taken, a much worse one is no stand-in.
    least_merit = max(least_merit, choices[0][0] - MERIT_MARGIN) if choices else least_merit
    for merit, candidate in choices:
        if merit >= least_merit and (title := fitted(template, candidate.text)):
            yield title


def shortenings(context: PageContext) -> Iterator[str]:
    """For a fair title that is too long. Its author's words come before ours."""
    own = fitted(context.template, context.template.subject, THE_HEART)
    if own and _is_framed(own, context.template):
        yield own
        return
    others = list(_best(context, candidates(context), MERIT_OVER_FAIR))
    framed = [title for title in others if _is_framed(title, context.template)]
    yield from filter(None, (*framed, own, *others))


def distinctions(context: PageContext) -> Iterator[str]:
    """For a fair title that other pages have too."""
    found, subject = candidates(context), context.template.subject
    # A page that repeats its title as its heading has no better one to offer.
    if not context.repeats_heading:
        yield from _best(context, found, MERIT_OVER_FAIR)
    for candidate in found:
        telling = candidate.origin in (Origin.TOP_HEADING, Origin.SUBHEADING, Origin.KEY_PHRASE)
        if telling and context.site.headings[candidate.text] < 2 and fold(subject) not in fold(candidate.text):
            yield from filter(None, [fitted(context.template, f"{subject}: {candidate.text}", least_kept=1)])


def _template(context: PageContext) -> Template:
    prefix, subject, suffix = context.template
    if subject and (prefix or suffix):
        return context.template
    usual = context.site.usual_template
    return Template("", "", f" | {suffix}") if suffix and not any(usual) else usual


def _is_framed(title: str, template: Template) -> bool:
    return title.startswith(template.prefix) and title.endswith(template.suffix)
