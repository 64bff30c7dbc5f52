"""How a title is written, whatever it means."""

import html
import re
from collections import Counter

from aboutness.language.words import is_unspaced
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.width import MOST_CHARACTERS, MOST_PIXELS, pixel_width
from aboutness.titles.site.context import PageContext

FEWEST_CHARACTERS = 10
FEWEST_IDEOGRAPHS = 3
REPEATS = 3

_UNCLOSED = re.compile(r"</head>|<body[\s>]", re.IGNORECASE)
_MARKUP = re.compile(
    r"</[a-z][a-z0-9]*>|<br\s*/?>|<(?:span|a|img|div|font)\s+\w+=|<!--|<!\[CDATA\["
    r"|\{\{.*?\}\}|\{%.*?%\}|\$\{.*?\}|<\?(?:php|=)|<%.*?%>|%%\w+%%|\[object Object\]",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[a-z][^<>]*>|<!--.*?-->", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|quot|apos|nbsp|lt|gt|[lr]a?[sd]?quo|[mn]dash|[a-z](?:acute|grave|uml)|#\d+|#x\w+);")
_ABOUT_MARKUP = re.compile(r"entit|escap|encod|html|xml", re.IGNORECASE)
_LOST = re.compile(r"[\ufffd\x80-\x9f]|(?:^|\s)\?{3,}\s+\?{2,}")
_MAYBE_MISREAD = re.compile(r"[^\x00-\x7f]{2}")


@rule("garbled-title", Severity.ERROR)
def garbled_title(context: PageContext, rating: Rating) -> str | None:
    """The title shows markup, template code or wrongly decoded characters.

    Tags in a title are shown as they are written, and so is a template variable that was never filled in.
    Characters such as Ã© mean that the page is read in another encoding than it was saved in.
    """
    title = context.title
    leaked = _MARKUP.search(title)
    # A page about markup quotes it in its heading too.
    if leaked and not any(leaked[0] in heading.text for heading in context.page.headings):
        if _UNCLOSED.search(title):
            return "the title element is never closed, so it swallows the page"
        return f"the title shows the markup '{leaked[0]}' as text"
    if (entity := _ENTITY.search(title)) and not _ABOUT_MARKUP.search(title):
        return f"the title is escaped twice, so readers see '{entity[0]}'"
    if meant := _misread(title):
        return f"the title is read in the wrong encoding; it was meant to say '{meant}'"
    return "some of the title's characters were lost to a wrong encoding" if _LOST.search(title) else None


def is_legible(text: str) -> bool:
    return not (_LOST.search(text) or _misread(text))


def _misread(text: str) -> str | None:
    """What a text that was decoded wrongly was meant to say."""
    if not _MAYBE_MISREAD.search(text):
        return None
    from ftfy import fix_encoding

    return meant if (meant := fix_encoding(text)) != text else None


def ungarbled(text: str) -> str | None:
    """The text as it was meant, or None where that cannot be known."""
    mended = " ".join(_TAG.sub(" ", html.unescape(_misread(text) or text)).split())
    return None if _MARKUP.search(mended) else mended


@rule("short-title", Severity.WARNING)
def short_title(context: PageContext, rating: Rating) -> str | None:
    """The title is one short word.

    Out of the site's context, in a tab or a search result, one word seldom says enough. Add what sets the
    page apart, or the site's name.
    """
    length = len(context.title)
    if " " in context.title or length >= (FEWEST_IDEOGRAPHS if is_unspaced(context.title) else FEWEST_CHARACTERS):
        return None
    return f"the title is one word of {length} character{'s' * (length > 1)}"


@rule("long-title", Severity.WARNING)
def long_title(context: PageContext, rating: Rating) -> str | None:
    """The title is too long for a search result.

    Search engines cut a title at about 600 pixels of 20-pixel Arial, or 70 characters. Put the subject
    first and drop what the reader can do without.
    """
    width, length = pixel_width(context.title), len(context.page.title or "")
    if width <= MOST_PIXELS and length <= MOST_CHARACTERS:
        return None
    return (
        f"the title is {length} characters and {width} pixels long; "
        f"search results show about {MOST_CHARACTERS} and {MOST_PIXELS}"
    )


@rule("repeated-keywords", Severity.WARNING)
def repeated_keywords(context: PageContext, rating: Rating) -> str | None:
    """The title repeats a keyword.

    Repetition adds length and no meaning, and search engines treat it as spam. Say each thing once.
    """
    words = [word for word in context.subject_words if len(word.stem) > 1 and not word.stem.isdigit()]
    counts = Counter(word.stem for word in words)
    repeated = next((word for word in words if counts[word.stem] >= REPEATS), None)
    return repeated and f"the title says '{context.written(repeated)}' {counts[repeated.stem]} times"
