"""Finds the words that the site would put around a page's subject, from the titles of its neighbours."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from aboutness.brackets import is_closed
from aboutness.language.words import fold, words
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.reading.parts import is_date, split
from aboutness.titles.rules.form import is_legible
from aboutness.titles.rules.placeholders import Blandness, blandness
from aboutness.titles.rules.usage import SEPARATORS
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.neighbours import Neighbour
from aboutness.titles.site.shared_titles import FEW_PAGES
from aboutness.titles.site.template import Template

ENOUGH_TITLES = 4
USUAL_SHARE = 0.5
# A title this short that stands on several pages is taken for the site's name.
LONGEST_NAME = 45
# A number in a template, such as a version, is kept if this share of the site's titles have it.
EVERYWHERE = 0.8
# A section's name is kept if this much of it is in the page's address, headings or breadcrumbs.
SPELT_SHARE = 0.8
# With no spaces around it, this joins the parts of a name in code.
SCOPE_MARK = "::"
NO_TEMPLATE = Template("", "", "")

_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_FULL_STOP = re.compile(r"(?<=\w{3})\. (?=\w)")


class _Ends(NamedTuple):
    """Every way in which one title may begin, and end, around its subject."""

    prefixes: frozenset[str]
    suffixes: frozenset[str]


def template_for(context: PageContext) -> Template:
    """The prefix and suffix for a new title, such as " | Orchard". Nearer pages are asked before further ones."""
    beside, *wider = (_alike(context, circle) for circle in context.site.neighbours.of(context.page.location.address))
    if (found := _from_headings(context, beside)) and (not any(found) or _suited(context, found) == found):
        return found
    guesses = chain(
        _usual(context, [beside, *wider], ENOUGH_TITLES),
        _usual(context, [beside, *wider], 2),
        _own(context),
        _from_original(context, wider[-1]),
        _from_site_name(context),
    )
    return next((suited for one in guesses if any(suited := _suited(context, one))), NO_TEMPLATE)


def _alike(context: PageContext, neighbours: list[Neighbour]) -> list[Neighbour]:
    """The neighbours that have this page's template, if any do. A folder may mix two, as for two languages."""
    prefix, subject, suffix = context.template
    alike = [one for one in neighbours if one.title.startswith(prefix) and one.title.endswith(suffix)]
    return alike if subject and any(one.title != context.title for one in alike) else neighbours


def _from_headings(context: PageContext, neighbours: Sequence[Neighbour]) -> Template | None:
    """What most neighbours' titles have around their own heading, even with no separator: " Task" in "Copy Task"."""
    uses = Counter(heading for neighbour in neighbours for heading in neighbour.headings)
    found = {
        title: around
        for _, title, headings in neighbours
        if title != context.title
        for around in islice(_around_headings(title, [one for one in headings if uses[one] == 1]), 1)
    }
    for template, count in Counter(found.values()).most_common(1):
        if count > max(USUAL_SHARE * len(found), 1 if any(template) else 2):
            return template
    return None


def _usual(context: PageContext, circles: Sequence[Sequence[Neighbour]], fewest: int) -> Iterator[Template]:
    """What most titles have, among the nearest pages that have enough. The page's own title is one of them."""
    for circle in circles:
        titles = {context.title, *(neighbour.title for neighbour in circle)} - {""}
        if len(titles) >= fewest:
            yield _shared(list(map(_ends, titles)))


def _shared(titles: list[_Ends]) -> Template:
    """The longest prefix and suffix that most of these titles have.

    The commoner end is chosen first, or a site that mixes "A | Site" and "Site | B" would get both.
    """
    least = max(USUAL_SHARE * len(titles), 2)
    chosen = ["", ""]
    most = [max(Counter(end for one in titles for end in one[side]).values(), default=0) for side in (0, 1)]
    for side in sorted((1, 0), key=lambda side: -most[side]):
        uses = Counter(end for one in titles for end in one[side])
        if usual := sorted(end for end, count in uses.items() if count >= least):
            chosen[side] = max(usual, key=len)
            titles = [one for one in titles if chosen[side] in one[side]]
    return Template(chosen[0], "", chosen[1])


@lru_cache(maxsize=1024)
def _ends(title: str) -> _Ends:
    gaps = [(first.end, second.start) for first, second in pairwise(split(title))]
    gaps = [(start, end) for start, end in gaps if title[start:end] != SCOPE_MARK]
    gaps += [found.span() for found in _FULL_STOP.finditer(title)]
    return _Ends(frozenset(title[:end] for _, end in gaps), frozenset(title[start:] for start, _ in gaps))


def _around_headings(title: str, headings: Sequence[str]) -> Iterator[Template]:
    return filter(None, (_around(title, heading) for heading in headings))


@lru_cache(maxsize=2**12)
def _around(title: str, heading: str) -> Template | None:
    """What a title has before and after a heading, if it holds that heading as whole words."""
    # Compiling a pattern is slow, and most headings are not in the title.
    if fold(heading).upper() not in fold(title).upper():
        return None
    found = re.search(rf"(?<!\w){re.escape(heading)}(?!\w)", title, re.IGNORECASE)
    return found and Template(title[: found.start()], "", title[found.end() :])


def _own(context: PageContext) -> Iterator[Template]:
    if context.template.subject and not splits_name(context.template):
        yield context.template._replace(subject="")


def _from_original(context: PageContext, neighbours: Sequence[Neighbour]) -> Iterator[Template]:
    """If the title was copied from another page, what it has around that page's heading."""
    rival = context.sharing.rival
    if rival and rival.is_owner and not rival.fit.home and rival.pages <= FEW_PAGES:
        for _, title, headings in neighbours:
            if title == context.title:
                yield from _around_headings(title, headings[:1])


def _from_site_name(context: PageContext) -> Iterator[Template]:
    """For a title that only names the site, that name as a template: "Orchard" gives " | Orchard".

    If the title is long, as with a slogan, only the name is kept.
    """
    rival, title = context.sharing.rival, context.title.strip(f"{SEPARATORS} ")
    is_shared = bool(rival and (rival.fit.home or rival.pages >= FEW_PAGES + rival.is_owner))
    if (name := site_name(context, [context.title])) and (is_shared or not context.template.subject):
        parts = context.page.parts
        if len(parts) > 1 and len(title) > LONGEST_NAME and title.startswith(name):
            yield Template(context.title[parts[0].start : parts[1].start], "", "")
        else:
            yield Template("", "", f" | {title if len(title) <= LONGEST_NAME else name}")


def _suited(context: PageContext, template: Template) -> Template:
    """The template without a prefix or suffix that has a placeholder, or another page's section, number or date."""
    page, site, conflict = context.page, context.site, context.number_conflict
    # Numbers are not looked for in the text above the content, where a menu would show every chapter's.
    own = " ".join((page.path, context.title, *(heading.text for heading in page.headings)))
    shown = set(_NUMBER.findall(own)) - {conflict and conflict.in_title}

    def suits(end: str) -> bool:
        parts = {end[part.start : part.end]: part.pattern for part in split(end)}
        if any(is_date(text) or blandness(text) in (Blandness.PLACEHOLDER, Blandness.HOME) for text in parts):
            return False
        sections = (text for text, pattern in parts.items() if site.patterns[pattern] < USUAL_SHARE * site.pages)
        shares = (share_spelt(spelt(text), spelt(f"{own} {page.before}")) for text in sections)
        if len(parts) > 1 and any(share < SPELT_SHARE for share in shares):
            return False
        is_everywhere = all(site.numbered[fold(text)] >= EVERYWHERE * site.pages for text in parts)
        return bool(parts) and is_legible(end) and (shown.issuperset(_NUMBER.findall(end)) or is_everywhere)

    return Template(*(end if suits(end) else "" for end in template))


def splits_name(template: Template) -> bool:
    """Whether the title was cut inside a name in code, such as std::vector< T >."""
    prefix, subject, suffix = template
    return prefix.endswith(SCOPE_MARK) or suffix.startswith(SCOPE_MARK) or not is_closed(subject, also="<>")


def site_name(context: PageContext, texts: Iterable[str]) -> str | None:
    """Of the parts of these texts, the one that the page calls its site, or else the commonest and shortest."""
    named = {part.pattern for part in context.page.parts if part.names_site}
    parts = {text[part.start : part.end]: part.pattern for text in texts for part in split(text)}
    uses = context.site.patterns
    return min(parts, key=lambda text: (parts[text] not in named, -uses[parts[text]], len(text)), default=None)


def filled(template: Template, subject: str) -> str:
    """The subject in the template, less any part that it repeats: "About Orchard" gets no " | Orchard"."""
    said = f" {' '.join(words(subject))} "
    prefix, suffix = (
        _without_repeats(end, said, is_suffix) for is_suffix, end in enumerate((template.prefix, template.suffix))
    )
    return f"{prefix}{subject}{suffix}"


def _without_repeats(end: str, said: str, is_suffix: int) -> str:
    parts = split(end)
    kept = [part for part in parts if f" {' '.join(words(end[part.start : part.end]))} " not in said]
    if len(kept) == len(parts) or not kept:
        return end if kept else ""
    separator = end[: parts[0].start] if is_suffix else end[parts[-1].end :]
    texts = [end[part.start : part.end] for part in kept]
    return "".join(f"{separator}{text}" if is_suffix else f"{text}{separator}" for text in texts)
