"""What scripts, editors and themes leave in a title."""

import re
from collections.abc import Iterator

from aboutness.language.words import words
from aboutness.messages import message
from aboutness.page.lines import is_waiting, label_kind, statement_kind
from aboutness.titles.results import Severity
from aboutness.titles.rules.machine_names import machine_name
from aboutness.titles.rules.placeholders import COPY_MARK, Blandness, blandness, is_borne_out, names_a_blank
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.usage import Leftover, Stretch, parts_of, stretch
from aboutness.titles.site.context import PageContext

LONGEST_STATUS = 40
SHORTEST_SOUND_TEXT = 100

_NO_VALUE = re.compile(r"\(?(?:[Nn]ull|NULL|[Uu]ndefined|None|NaN|nan|NA|N/A|nil)\)?")
# People write these too, as in "Allergens: None".
_ANSWERS = ("None", "NA", "N/A", "nil")
_NO_VALUE_IN_SENTENCE = re.compile(r"(?<![\w/.-])(?:null|undefined|NaN)(?![\w-])")
_NO_TRANSLATION = re.compile(
    r"\[?\b(?:translation[ _]missing|missing[ _](?:translation|message))\b:? ?[\w.-]*\]?"
    r"|\[missing \"[\w.-]+\" translation\]|\?\?\?[\w.-]+\?\?\?",
    re.IGNORECASE,
)
_BLANK = re.compile(r"\[[^\[\]]{3,40}\]")
_MARKDOWN = re.compile(
    r"\*\*(?P<bold>[^\s*][^*]*)(?<! )\*\*|~~(?P<struck>\w[^~]*)~~|`(?P<code>[^\s`][^`]*)`(?!\w)"
    r"|\[(?P<link>[^\[\]]+)\]\((?:https?:|[./#])[^()\s]*\)|^#{1,6} (?=\D)| \{#[\w-]+\}"
    r"|(?<!\S)(?P<mark>[*_])(?P<stressed>[^\W_][^*_]*)(?<! )(?P=mark)(?![\w*])"
)
_EMPTY_ITEM = re.compile(r",(?: ,)+")
_MARKS = re.compile(r"[*`\[#_?~(]|, ,|null|undefined|nan|missing|[ck][oó]p|коп|コピ|副本", re.IGNORECASE)

_THEME = re.compile(
    r"\b(?:templates?|themes?|landing page|plantilla|thème|vorlage|шаблон)\b|模板|テンプレート", re.IGNORECASE
)
_THEME_TRADE = re.compile(
    r"\b(?:html ?5?|css3?|bootstrap|tailwind|responsive|multi-?purpose|wordpress|admin|one ?page)\b", re.IGNORECASE
)
_THEME_MAKER = re.compile(
    r"\bby (?:html5 ?up|templated|freehtml5|colorlib|w3layouts|templatemo|tooplate|bootstrapmade)\b", re.IGNORECASE
)


@rule("leftover-in-title", Severity.ERROR)
def leftover_in_title(context: PageContext, rating: Rating) -> str | None:
    return next((found.message for found in leftovers(context) if found.is_grave), None)


def leftovers(context: PageContext) -> Iterator[Leftover]:
    if _MARKS.search(context.title):
        yield from _within_parts(context)
        yield from _stray_marks(context)
    for part in parts_of(context):
        if found := _no_value(part) or machine_name(part) or _theme(part) or _default(part) or _status(part):
            yield found


def _found(context: PageContext, pattern: re.Pattern[str]) -> Iterator[Stretch]:
    return (stretch(context, *match.span()) for match in pattern.finditer(context.title))


def _within_parts(context: PageContext) -> Iterator[Leftover]:
    for found in _found(context, _NO_TRANSLATION):
        if not (found.is_quoted or (found.is_used and found.is_topic)):
            yield Leftover(found, message("finding.no-translation", text=found.text))
    for found in _found(context, _NO_VALUE_IN_SENTENCE):
        if context.page.evidence and not found.is_shown:
            yield Leftover(found, message("finding.no-value", text=found.text))
    for found in _found(context, _BLANK):
        if names_a_blank(found.text) and not found.is_phrase:
            yield Leftover(found, message("finding.blank", text=found.text))
    for part in parts_of(context):
        if mark := COPY_MARK.search(part.text):
            found = stretch(context, part.start + mark.start(), part.start + mark.end())
            # A heading that speaks of copying in its own words was not itself copied.
            if context.page.evidence and not found.is_used and (part.is_headed or not found.is_topic):
                yield Leftover(found, message("finding.copy-mark", text=found.text.strip()))


def _stray_marks(context: PageContext) -> Iterator[Leftover]:
    for match in _MARKDOWN.finditer(context.title):
        if not (found := stretch(context, *match.span())).is_quoted or not match.lastgroup:
            # People also type stars and backticks for their own sake.
            is_grave = match.lastgroup not in ("code", "stressed") and not found.is_headed
            plain = match[match.lastgroup] if match.lastgroup else ""
            yield Leftover(found, message("finding.markdown", text=found.text.strip()), is_grave, plain)
    for found in _found(context, _EMPTY_ITEM):
        yield Leftover(found, message("finding.empty-item"), mended=",")


def _no_value(part: Stretch) -> Leftover | None:
    if not _NO_VALUE.fullmatch(part.text) or (part.is_used and part.is_topic):
        return None
    is_answer = part.text in _ANSWERS and part.context.title[: part.start].rstrip().endswith(":")
    if is_answer and part.is_shown:
        return None
    return Leftover(part, message("finding.no-value", text=part.text))


def _theme(part: Stretch) -> Leftover | None:
    """A bought theme titles its pages with its own advertisement."""
    context = part.context
    marks = list(_THEME_MAKER.finditer(part.text))
    if not marks and (kinds := list(_THEME.finditer(part.text))) and (trade := list(_THEME_TRADE.finditer(part.text))):
        marks = kinds + trade
    if not marks or not context.page.evidence:
        return None
    found = [stretch(context, part.start + mark.start(), part.start + mark.end()) for mark in marks]
    if (part.is_headed and part.is_used) or (all(one.is_used for one in found) and any(one.is_topic for one in found)):
        return None
    # A theme's own site names it on every page, beside that page's subject.
    others = (other for other in parts_of(context) if other.start != part.start and other.in_subject)
    is_own_site = any(other.is_topic and other.is_used for other in others) or (
        not part.in_subject and bool(context.template.subject)
    )
    return Leftover(part, message("finding.theme", text=part.text), is_grave=not is_own_site)


def _default(part: Stretch) -> Leftover | None:
    """A placeholder beside the subject."""
    if part.is_subject or not (kind := blandness(part.text)) or kind is Blandness.HOME:
        return None
    # Beside other words, "Test" and "Page 2" say something.
    is_default = kind is Blandness.PLACEHOLDER or (names_a_blank(part.text) and " " in part.text) or part.text == "TODO"
    if not is_default or is_borne_out(part, kind):
        return None
    # A site that calls itself "My Site" on its pages still has titles that tell them apart.
    is_grave = part.in_subject and not part.is_shown
    return Leftover(part, message("finding.placeholder", text=part.text), is_grave)


def _status(part: Stretch) -> Leftover | None:
    """Such as "Loading..." or "Page not found", on a page that is neither."""
    page = part.context.page
    if not page.evidence or page.evidence.measures.length < SHORTEST_SOUND_TEXT or len(part.text) > LONGEST_STATUS:
        return None
    if part.is_headed or not (is_waiting(part.text) or label_kind(part.text)):
        return None
    is_one_word = len(words(part.text)) == 1
    if (part.is_used and part.is_topic) or (part.is_phrase and not is_one_word):
        return None
    # One word may be a section's name, and a number an issue's.
    if is_one_word and not part.text.endswith(("...", "…")) and (part.is_shown or not part.is_subject):
        return None
    lines = (*(heading.text for heading in page.headings), *page.opening.splitlines(), page.location.name)
    if part.is_addressed or any(label_kind(line) or statement_kind(line) for line in lines):
        return None
    return Leftover(part, message("finding.status", text=part.text))
