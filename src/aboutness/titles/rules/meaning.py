"""Whether a title says what the page is about."""

from collections.abc import Iterable

from aboutness.messages import message
from aboutness.titles.reading.numbers import Conflict
from aboutness.titles.results import Severity, Verdict
from aboutness.titles.rules.page_facts import heading_of, is_headed_by_title, telling, telling_words
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext

# With less of its weight on the page than this, a title has no subject in common with it.
RELATED_SHARE = 0.25
WHOLE_SITE_LENGTH = 10_000
WORDS_SHOWN = 4


@rule("wrong-number", Severity.ERROR)
def wrong_number(context: PageContext, rating: Rating) -> str | None:
    return _number_message(found) if (found := context.number_conflict) and found.confirmed else None


@rule("doubtful-number", Severity.REVIEW)
def doubtful_number(context: PageContext, rating: Rating) -> str | None:
    return _number_message(found) if (found := context.number_conflict) and not found.confirmed else None


def _number_message(found: Conflict) -> str:
    if found.in_address:
        return message("finding.number-in-address", said=found.in_title, found=found.on_page)
    return message("finding.number-in-heading", said=found.in_title, found=found.on_page)


@rule("site-name-only", Severity.ERROR)
def site_name_only(context: PageContext, rating: Rating) -> str | None:
    if context.is_front or context.repeats_heading or not context.page.evidence:
        return None
    if not context.template.subject and not _holds_whole_site(context):
        return message("finding.site-name")
    if rating.verdict is Verdict.FAILED and (rival := context.sharing.rival) and rival.fit.home:
        return message("finding.home-title")
    return None


@rule("copied-title", Severity.ERROR)
def copied_title(context: PageContext, rating: Rating) -> str | None:
    if rating.verdict is not Verdict.FAILED or not (rival := context.sharing.rival):
        return None
    return message("finding.owned" if rival.is_owner else "finding.shared", page=rival.path)


@rule("unrelated-title", Severity.ERROR)
def unrelated_title(context: PageContext, rating: Rating) -> str | None:
    unrelated = rating.verdict is Verdict.FAILED and _supported_share(context) < RELATED_SHARE
    return _mismatch(context, rating) if unrelated else None


@rule("wrong-subject", Severity.ERROR)
def wrong_subject(context: PageContext, rating: Rating) -> str | None:
    related = rating.verdict is Verdict.FAILED and _supported_share(context) >= RELATED_SHARE
    return _mismatch(context, rating) if related else None


@rule("doubtful-title", Severity.REVIEW)
def doubtful_title(context: PageContext, rating: Rating) -> str | None:
    if rating.verdict is not Verdict.CANT_TELL:
        return None
    if (rival := context.sharing.rival) and rival.is_owner:
        return message("finding.maybe-owned", page=rival.path)
    return _mismatch(context, rating)


def _holds_whole_site(context: PageContext) -> bool:
    """Whether this is a manual's print page, which holds all its other pages and may bear just its name."""
    borrowed = sum(context.site.headings[line.text] == 2 for line in context.headlines)
    return bool(context.page.evidence and context.page.evidence.measures.length >= WHOLE_SITE_LENGTH and borrowed >= 3)


def _supported_share(context: PageContext) -> float:
    words = context.subject_words
    return sum(word.importance for word in words if word.supported) / (sum(word.importance for word in words) or 1)


def _mismatch(context: PageContext, rating: Rating) -> str:
    if rating.score is None:
        return message("finding.not-compared")
    absent = sorted((word for word in telling_words(context) if not word.supported), key=lambda word: -word.importance)
    if absent := sorted(absent[:WORDS_SHOWN]):
        key = "finding.absent-from-text" if any(word.shown for word in absent) else "finding.absent"
        return message(key, words=_quoted(map(context.written, absent)))
    if rival := context.sharing.rival:
        return message("finding.shared", page=rival.path)
    if heading := heading_of(context):
        is_same = is_headed_by_title(context)
        return message("finding.like-heading") if is_same else message("finding.unlike-heading", heading=heading)
    if key_words := telling(rating.key_words, context.page.language):
        return message("finding.unheaded", words=_quoted(key_words[:WORDS_SHOWN]))
    return message("finding.unconfirmed")


def _quoted(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(message("list.quoted", text=word) for word in dict.fromkeys(words))
