"""Whether a title says what the page is about."""

from aboutness.titles.reading.numbers import heading_conflict
from aboutness.titles.results import Severity, Verdict
from aboutness.titles.rules.rule import WORDS_SHOWN, Rating, quoted, rule
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role

# With less of its weight on the page than this, a title has no subject in common with it.
RELATED_SHARE = 0.25
# A title and a headline this much alike are one sentence, so their numbers should agree.
ALIKE = 0.25
WHOLE_SITE_LENGTH = 10_000


@rule("wrong-number", Severity.ERROR)
def wrong_number(context: PageContext, rating: Rating) -> str | None:
    """The title has another year, version or chapter than the page.

    This is usual where a page was made from last year's, or from the one before it. Bring the number up to date.
    """
    for line in context.headlines[:1] if context.role is not Role.LISTING else ():
        subject = context.template.subject if line.level == 1 else ""
        if found := heading_conflict(context.title, subject, line.text, alike=line.likeness >= ALIKE):
            return f"the title says {found.in_title}, but the heading says {found.on_page}"
    if (found := context.page.address_conflict) and (
        found.confirmed or context.sharing.rival or context.sharing.duplicate
    ):
        return f"the title says {found.in_title}, but the page's address says {found.on_page}"
    return None


@rule("site-name-only", Severity.ERROR)
def site_name_only(context: PageContext, rating: Rating) -> str | None:
    """The title names the site and not the page.

    Only the home page may do that. Put the page's subject before the site's name.
    """
    if context.is_front or context.repeats_heading or not context.page.evidence:
        return None
    if not context.template.subject and not _holds_whole_site(context):
        return f"the title only names the site{rating.about}"
    if rating.verdict is Verdict.FAILED and (rival := context.sharing.rival) and rival.fit.home:
        return f"the title is the home page's{rating.about}"
    return None


@rule("copied-title", Severity.ERROR)
def copied_title(context: PageContext, rating: Rating) -> str | None:
    """The title is another page's.

    A title that several pages share belongs to the one that it fits, and the others fail. Copies, versions,
    translations and the pages of one list may share a title. Write one from this page's own subject.
    """
    if rating.verdict is not Verdict.FAILED or not (rival := context.sharing.rival):
        return None
    if rival.is_owner:
        return f"the title belongs to {rival.path}, which it fits better{rating.about}"
    return f"{rival.path} has the same title, and it does not tell the two apart{rating.about}"


@rule("unrelated-title", Severity.ERROR)
def unrelated_title(context: PageContext, rating: Rating) -> str | None:
    """The title is about something else.

    It scores below the threshold, and the page mentions little or none of it. This is usual where a page
    was made from a copy of another. Write a title from the page's own subject.
    """
    unrelated = rating.verdict is Verdict.FAILED and _supported_share(context) < RELATED_SHARE
    return _mismatch(context, rating) if unrelated else None


@rule("wrong-subject", Severity.ERROR)
def wrong_subject(context: PageContext, rating: Rating) -> str | None:
    """The title shares words with the page but names another subject.

    It scores below the threshold though the page mentions part of it, as with the title of a neighbouring
    product or chapter. Check the names and numbers in it.
    """
    related = rating.verdict is Verdict.FAILED and _supported_share(context) >= RELATED_SHARE
    return _mismatch(context, rating) if related else None


@rule("doubtful-title", Severity.REVIEW)
def doubtful_title(context: PageContext, rating: Rating) -> str | None:
    """The title may not describe the page.

    Its score is borderline: too low to pass, and too high to fail. A person has to look.
    """
    if rating.verdict is not Verdict.CANT_TELL:
        return None
    if (rival := context.sharing.rival) and rival.is_owner:
        return f"the title may belong to {rival.path}, which has it too{rating.about}"
    return _mismatch(context, rating)


def _holds_whole_site(context: PageContext) -> bool:
    """Manuals often have a page for printing, with all the others one after another."""
    borrowed = sum(context.site.headings[line.text] == 2 for line in context.headlines)
    return bool(context.page.evidence and context.page.evidence.measures.length >= WHOLE_SITE_LENGTH and borrowed >= 3)


def _supported_share(context: PageContext) -> float:
    words = context.subject_words
    return sum(word.importance for word in words if word.supported) / (sum(word.importance for word in words) or 1)


def _mismatch(context: PageContext, rating: Rating) -> str:
    if rating.score is None:
        return f"the title has no words that the chosen method compares{rating.about}"
    absent = sorted((word for word in context.subject_words if not word.supported), key=lambda word: -word.importance)
    if absent:
        named = dict.fromkeys(context.written(word) for word in sorted(absent[:WORDS_SHOWN]))
        where = "the page's main text" if any(word.shown for word in absent[:WORDS_SHOWN]) else "the page"
        return f"the title says {quoted(list(named))}, which {where} never mentions{rating.about}"
    if context.repeats_heading:
        return f"the heading says the same, but the text below it does not{rating.about}"
    if context.headlines:
        return f"the page is headed '{context.headlines[0].text}'{rating.about}"
    return f"the page mentions the title's words only in passing{rating.about}"
