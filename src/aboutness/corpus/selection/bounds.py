"""The hosts and dates that the user keeps a corpus within."""

from datetime import date

from aboutness.corpus.hosts import is_on
from aboutness.corpus.records import CorpusSettings, Drop
from aboutness.page import Page, publication_date


def host_fault(url: str, settings: CorpusSettings) -> Drop | None:
    is_included = not settings.include_hosts or is_on(url, settings.include_hosts)
    return None if is_included and not is_on(url, settings.exclude_hosts) else Drop.EXCLUDED_HOST


def date_fault(page: Page, captured: str, settings: CorpusSettings) -> Drop | None:
    """A capture proves that a page was there by then. For a later one, the page's own word has to do."""
    if not settings.before or date.fromisoformat(captured[:10]) < settings.before:
        return None
    if published := publication_date(page):
        return None if published < settings.before else Drop.TOO_LATE
    return None if settings.keep_undated else Drop.UNDATED
