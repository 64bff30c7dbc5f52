"""How a title is written, whatever it means."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from aboutness.language.words import is_unspaced
from aboutness.messages import message
from aboutness.titles.results import Severity
from aboutness.titles.rules.page_facts import is_headed_by_title
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.usage import Leftover, Stretch, stretch, subject_of
from aboutness.titles.rules.width import MOST_CHARACTERS, MOST_PIXELS, pixel_width
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role

FEWEST_CHARACTERS = 10
FEWEST_IDEOGRAPHS = 3
REPEATS = 3

_UNCLOSED = re.compile(r"</head>|<body[\s>]", re.IGNORECASE)
_MARKUP = re.compile(
    r"^<title>(?! )|</[a-z][a-z0-9]*>|<br\s*/?>|<(?:span|a|img|div|font)\s+\w+=|<!--|<!\[CDATA\[|<\?(?:php|=)",
    re.IGNORECASE,
)
_VARIABLE = re.compile(
    r"""
    \{\{.{0,80}?\}\} | \{%.{0,80}?%\} | <%.{0,80}?%> | \[%.{0,80}?%\] | [$\#%]\{.{0,80}?\} | \[object\ [A-Z]\w+\]
    | %%\w+%% | (?<![\d%])%[A-Za-z_]{3,40}% | @@?[A-Za-z_]{3,40}@@?(?!\w) | @(?:ViewBag|Model)\.\w+
    | (?<![\w%])(?<!\d\ )%(?:\d\$|\(\w+\))?[sd](?![\w'’])  # as printf has them
    | (?<![\w\\^}])\{(?:\d|\$?[A-Za-z_][\w.:-]{2,40})\}  # but not TeX's groups
    | (?<![\w$])\$[A-Za-z_]\w[\w.>-]{0,40}\$?
    | \[[a-z_-]{3,20}(?::[a-z_-]{2,40}){1,5}\]  # Drupal's tokens
    """,
    re.VERBOSE,
)
_MARKS = re.compile(r"[<{%$@\[]")
_NAMES_TITLE = re.compile(r"tit(?:le|re|el|ulo)|name|site|page", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>|<!--.*?-->", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|quot|apos|nbsp|lt|gt|[lr]a?[sd]?quo|[mn]dash|[a-z](?:acute|grave|uml)|#\d+|#x\w+);")
_ABOUT_MARKUP = re.compile(r"entit|escap|encod|html|xml", re.IGNORECASE)
_LOST = re.compile(r"[\ufffd\x80-\x9f]|(?:^|\s)\?{3,}\s+\?{2,}")
_JOINED = re.compile(r"(?<=\w)[._]\w")
# The wrong decodings that can be undone never give Chinese, Japanese or Korean signs.
_MAYBE_MISREAD = re.compile(r"[^\x00-\x7f\u2e80-\ud7ff]{2}")


@rule("garbled-title", Severity.ERROR)
def garbled_title(context: PageContext, rating: Rating) -> str | None:
    title = context.title
    for leaked in _code(context, _MARKUP):
        if _UNCLOSED.search(title):
            return message("finding.unclosed")
        return message("finding.markup", text=leaked.text)
    for variable in unfilled_variables(context):
        return variable.message
    if (entity := _ENTITY.search(title)) and not _ABOUT_MARKUP.search(title):
        return message("finding.escaped-twice", text=entity[0])
    if meant := _misread(title):
        return message("finding.misread", meant=meant)
    return message("finding.lost-characters") if _LOST.search(title) else None


def shows_markup(context: PageContext) -> bool:
    return any(_code(context, _MARKUP))


def unfilled_variables(context: PageContext) -> Iterator[Leftover]:
    for found in _code(context, _VARIABLE):
        # Prices, shares and stage names have dollar signs too.
        if found.text[0] != "$" or found.text[1] == "{" or _NAMES_TITLE.search(found.text):
            yield Leftover(found, message("finding.variable", text=found.text))


def _code(context: PageContext, pattern: re.Pattern[str]) -> Iterator[Stretch]:
    """What the pattern finds in the title, unless the page is about it."""
    for match in pattern.finditer(context.title) if _MARKS.search(context.title) else ():
        found = stretch(context, *match.span())
        if not found.is_quoted and not (found.is_headed and _is_discussed(found)):
            yield found


def _is_discussed(code: Stretch) -> bool:
    if not code.context.page.evidence:
        return not _NAMES_TITLE.search(code.text)
    # {{title}} is never the subject: the heading may be unfilled too, and any text may use the word.
    return code.is_phrase and not (code.is_subject and _NAMES_TITLE.search(code.text))


def is_legible(text: str) -> bool:
    return not (_LOST.search(text) or _misread(text))


def _misread(text: str) -> str | None:
    """What a text that was decoded wrongly was meant to say."""
    if not _MAYBE_MISREAD.search(text):
        return None
    from ftfy import fix_encoding

    return meant if (meant := fix_encoding(text)) != text else None


def decoded(text: str, *, strip_tags: bool) -> str | None:
    """The text as it was meant, or None where that cannot be known."""
    text = html.unescape(_misread(text) or text)
    if strip_tags and (_UNCLOSED.search(text) or _MARKUP.search(text := _TAG.sub(_in_place_of_tag, text))):
        return None
    return " ".join(text.split()) if is_legible(text) else None


def _in_place_of_tag(tag: re.Match[str]) -> str:
    """A space keeps two words apart, but none belongs before a sign, as in "Name<sup>®</sup>"."""
    return " " if tag.string[tag.end() : tag.end() + 1].isalnum() else ""


@rule("short-title", Severity.WARNING)
def short_title(context: PageContext, rating: Rating) -> str | None:
    length = len(context.title)
    if " " in context.title or length >= (FEWEST_IDEOGRAPHS if is_unspaced(context.title) else FEWEST_CHARACTERS):
        return None
    return None if _is_named_so(context) else message("finding.short", length=length)


def _is_named_so(context: PageContext) -> bool:
    """Whether the short title is a whole name, as that of a site or a command is. "About" is not."""
    title, whole = context.title, stretch(context, 0, len(context.title))
    if context.is_front:
        return True
    if context.role is Role.UTILITY:
        return False
    is_code = not (title.isalpha() and title[1:] == title[1:].lower())
    if is_code and (whole.is_headed or title in context.page.opening):
        return True
    return is_headed_by_title(context) and not any(context.site.usual_template)


@rule("long-title", Severity.WARNING)
def long_title(context: PageContext, rating: Rating) -> str | None:
    width, length = pixel_width(context.title), len(context.page.title or "")
    if (width <= MOST_PIXELS and length <= MOST_CHARACTERS) or context.page.noindex:
        return None
    return message("finding.long", length=length, width=width, most_characters=MOST_CHARACTERS, most_pixels=MOST_PIXELS)


@rule("repeated-keywords", Severity.WARNING)
def repeated_keywords(context: PageContext, rating: Rating) -> str | None:
    words = [word for word in context.subject_words if len(word.stem) > 1 and not word.stem.isdigit()]
    # A sentence that heads the page was written for readers, and a name such as email.message is one word.
    if len(words) < REPEATS or context.repeats_heading or subject_of(context).is_headed:
        return None
    words = [word for word in words if not _JOINED.match(context.title, max(word.start - 1, 0))]
    words = [word for word in words if not _JOINED.match(context.title, word.end)]
    counts = Counter(word.stem for word in words)
    repeated = next((word for word in words if counts[word.stem] >= REPEATS), None)
    if repeated is None:
        return None
    return message("finding.keyword", text=context.written(repeated), count=counts[repeated.stem])
