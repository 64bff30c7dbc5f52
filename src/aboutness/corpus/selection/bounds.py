"""Applies the user's limits on hosts and dates."""

from datetime import date

from aboutness.corpus.hosts import is_on
from aboutness.corpus.records import CorpusSettings, Drop
from aboutness.page import Page, publication_date


def host_fault(url: str, settings: CorpusSettings) -> Drop | None:
    is_included = not settings.include_hosts or is_on(url, settings.include_hosts)
    return None if is_included and not is_on(url, settings.exclude_hosts) else Drop.EXCLUDED_HOST


def date_fault(page: Page, captured: str, settings: CorpusSettings) -> Drop | None:
    """Why the page fails the cut-off, if it does.

    It passes if it was captured, or says it was published, before then.
    """
    if not settings.before or date.fromisoformat(captured[:10]) < settings.before:
        return None
    if published := publication_date(page):
        return None if published < settings.before else Drop.TOO_LATE
    return None if settings.keep_undated else Drop.UNDATED
