"""Better titles, drawn from a page's own words."""

from collections.abc import Iterator

from aboutness.language.words import fold
from aboutness.titles.case import Case
from aboutness.titles.results import Verdict
from aboutness.titles.rules import form
from aboutness.titles.suggestions.candidates import Candidate, Origin, candidates
from aboutness.titles.suggestions.fitting import THE_HEART, fitted
from aboutness.titles.suggestions.ranker import ranked
from aboutness.titles.template import Template

# Expected word F1 with the title that the page's author would write. Below it, we offer nothing.
LEAST_MERIT = 0.58
# To give up a fair title takes more.
MERIT_OVER_FAIR = 0.65
MERIT_MARGIN = 0.15


def replacements(case: Case) -> Iterator[str]:
    """For a title that has to go. Best first."""
    return _best(case, candidates(case), LEAST_MERIT)


def _best(case: Case, found: list[Candidate], least_merit: float) -> Iterator[str]:
    choices, template = ranked(case, found), _template(case)
    # Where the best is too long or taken, a much worse one is no stand-in.
    least_merit = max(least_merit, choices[0][0] - MERIT_MARGIN) if choices else least_merit
    for merit, candidate in choices:
        if merit >= least_merit and (title := fitted(template, candidate.text)):
            yield title


def repairs(case: Case) -> Iterator[str]:
    """For a garbled title, which may be fair once it can be read."""
    if case.fit is Verdict.PASSED and (mended := form.ungarbled(case.template.subject)):
        yield from filter(None, [fitted(case.template, mended, THE_HEART)])
    yield from replacements(case)


def shortenings(case: Case) -> Iterator[str]:
    """For a fair title that is too long. Its author's words come before ours."""
    own = fitted(case.template, case.template.subject, THE_HEART)
    if own and _is_framed(own, case.template):
        yield own
        return
    others = list(_best(case, candidates(case), MERIT_OVER_FAIR))
    framed = [title for title in others if _is_framed(title, case.template)]
    yield from filter(None, (*framed, own, *others))


def distinctions(case: Case) -> Iterator[str]:
    """For a fair title that other pages have too."""
    found, subject = candidates(case), case.template.subject
    # A page that repeats its title as its heading has no better one to offer.
    if not case.repeats_heading:
        yield from _best(case, found, MERIT_OVER_FAIR)
    for candidate in found:
        telling = candidate.origin in (Origin.TOP_HEADING, Origin.SUBHEADING, Origin.KEY_PHRASE)
        if telling and case.site.headings[candidate.text] < 2 and fold(subject) not in fold(candidate.text):
            yield from filter(None, [fitted(case.template, f"{subject}: {candidate.text}", least_kept=1)])


def _template(case: Case) -> Template:
    prefix, subject, suffix = case.template
    if subject and (prefix or suffix):
        return case.template
    usual = case.site.usual_template
    return Template("", "", f" | {suffix}") if suffix and not any(usual) else usual


def _is_framed(title: str, template: Template) -> bool:
    return title.startswith(template.prefix) and title.endswith(template.suffix)
