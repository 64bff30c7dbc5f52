"""What a report shows of a page, so that its reader can judge the title without opening it."""

from collections.abc import Iterable

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import all_stop_words, stop_words
from aboutness.language.words import fold
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.excerpts import excerpt
from aboutness.titles.reading.mentions import TitleWord
from aboutness.titles.results import Indexability
from aboutness.titles.site.context import PageContext
from aboutness.urls import bare_key, host_of, url_path

# The importance of the commonest words, such as "also" and "très", which the lists of stop words leave out.
EMPTY_WORD = 0.1
# Another language's stop word is a word of this one too from this Zipf frequency, as "car" is in English.
OWN_WORD = 4.5


def heading_of(context: PageContext) -> str | None:
    """The page's own heading, and not a logo or another heading of the whole site."""
    page, site, subject = context.page, context.site, fold(context.template.subject)
    if context.repeats_heading:
        return excerpt(context.headlines[0].text)
    # A heading that is a link, or that each translation of the page has too, is not among its headlines.
    alike = (one.text for one in page.headings if fold(one.text) == subject)
    same = (text for text in alike if 2 * site.headings[text] < site.pages)
    # With no title, nothing has weighed the page's headings.
    unweighed = sorted(() if page.evidence else page.headings, key=lambda heading: heading.level)
    others = (one.text for one in unweighed if not site.repeats_everywhere(one.text, 1))
    own = [line.text for line in context.headlines]
    is_top = bool(own) and context.headlines[0].level == 1
    return next(map(excerpt, (*own[:is_top], *same, *own, *others)), None)


def is_headed_by_title(context: PageContext) -> bool:
    heading = heading_of(context)
    return context.repeats_heading or fold(heading or "\n") in map(fold, (context.title, context.template.subject))


def telling(words: Iterable[str], language: str | None) -> tuple[str, ...]:
    """Those worth showing as evidence."""
    return tuple(word for word in words if not _is_stop_word(word, language))


def telling_words(context: PageContext) -> list[TitleWord]:
    weighty = (word for word in context.subject_words if word.importance > EMPTY_WORD or word.stem.isdigit())
    return [word for word in weighty if not _is_stop_word(fold(context.written(word)), context.page.language)]


def _is_stop_word(word: str, language: str | None) -> bool:
    """In any language, since pages and titles mix them."""
    if word not in all_stop_words():
        return False
    is_listed = word in stop_words("en") or word in stop_words(language)
    return is_listed or lexicon(language).zipf(stemmer(language)(word)) < OWN_WORD


def shown_canonical(page: Digest) -> str | None:
    """A relative one in a file is given as a path, without the auditor's own folders."""
    return page.canonical and page.canonical.removeprefix(page.location.origin if _is_local(page) else "file://")


def indexability(page: Digest) -> Indexability:
    if page.noindex:
        return Indexability.NOINDEX
    return Indexability.CANONICALISED if _names_another(page) else Indexability.INDEXABLE


def _names_another(page: Digest) -> bool:
    if not page.canonical or not page.location.origin or bare_key(page.canonical) == bare_key(page.location.address):
        return False
    if _is_local(page):
        return True
    # Hosts are not compared, since a staging server names production.
    named, own = (bare_key(f"/{path.lstrip('/')}").split("/") for path in (url_path(page.canonical), page.path))
    if host_of(page.location.address):
        return named != own
    # A folder may be published anywhere in its site.
    return not set(own) <= set(named) or own[-1] not in ("", named[-1])


def _is_local(page: Digest) -> bool:
    """Whether its canonical address is a file of the folder that was audited."""
    origin = page.location.origin
    return origin.startswith("file:") and (page.canonical or "").startswith(origin)
