"""Whether a title says what the page is about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aboutness.titles.reading.placeholders import Blandness
from aboutness.titles.results import Severity, Verdict
from aboutness.titles.rules.rule import quoted, rule

if TYPE_CHECKING:
    from aboutness.titles.site.context import PageContext

# With less of its weight on the page than this, a title has no subject in common with it.
RELATED_SHARE = 0.25
WORDS_SHOWN = 4


@rule("generic-title", Severity.ERROR)
def generic_title(context: PageContext) -> str | None:
    """The title is a placeholder, or would fit any page.

    "Untitled", "Home" and the defaults of editors and frameworks do not tell one page from another.
    "Home" is fine on the home page when the site's name stands beside it. Name the page's subject.
    """
    subject, alone = context.template.subject, context.template.subject == context.title
    match context.blandness:
        case None:
            return None
        case Blandness.PLACEHOLDER:
            return f"'{subject}' is a placeholder{_about(context)}"
        case Blandness.HOME if alone:
            return f"'{subject}' could be the title of any site{_about(context)}"
        case Blandness.HOME if context.is_home:
            return None
    return None if context.repeats_heading else f"'{subject}' could be the title of any page{_about(context)}"


@rule("site-name-only", Severity.ERROR)
def site_name_only(context: PageContext) -> str | None:
    """The title names the site and not the page.

    Only the home page may do that. Put the page's subject before the site's name.
    """
    if context.template.subject or context.is_home or not context.page.evidence or context.repeats_heading:
        return None
    return f"the title only names the site{_about(context)}"


@rule("unrelated-title", Severity.ERROR)
def unrelated_title(context: PageContext) -> str | None:
    """The title is about something else.

    It scores below the threshold, and the page mentions little or none of it. This is usual where a page
    was made from a copy of another. Write a title from the page's own subject.
    """
    return _mismatch(context) if context.fit is Verdict.FAILED and _supported_share(context) < RELATED_SHARE else None


@rule("wrong-subject", Severity.ERROR)
def wrong_subject(context: PageContext) -> str | None:
    """The title shares words with the page but names another subject.

    It scores below the threshold though the page mentions part of it, as with the title of a neighbouring
    product or chapter. Check the names and numbers in it.
    """
    return _mismatch(context) if context.fit is Verdict.FAILED and _supported_share(context) >= RELATED_SHARE else None


@rule("doubtful-title", Severity.REVIEW)
def doubtful_title(context: PageContext) -> str | None:
    """The title may not describe the page.

    Its score is borderline: too low to pass, and too high to fail. A person has to look.
    """
    return _mismatch(context) if context.fit is Verdict.CANT_TELL else None


def _supported_share(context: PageContext) -> float:
    words = context.subject_words
    return sum(word.importance for word in words if word.supported) / (sum(word.importance for word in words) or 1)


def _mismatch(context: PageContext) -> str:
    if context.score is None:
        return f"the title has no words that the chosen method compares{_about(context)}"
    absent = sorted((word for word in context.subject_words if not word.supported), key=lambda word: -word.importance)
    if not absent:
        return f"the page mentions the title's words, but not as its subject{_about(context)}"
    named = dict.fromkeys(context.written(word) for word in sorted(absent[:WORDS_SHOWN]))
    where = "the page's main text" if any(word.shown for word in absent[:WORDS_SHOWN]) else "the page"
    return f"the title says {quoted(list(named))}, which {where} never mentions{_about(context)}"


def _about(context: PageContext) -> str:
    return f"; the page is about {quoted(list(context.key_words[:WORDS_SHOWN]))}" if context.key_words else ""
