"""Names that were made for programs and not for readers: translation keys, slugs and file names."""

import re

from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold
from aboutness.messages import message
from aboutness.titles.reading.location import spelt
from aboutness.titles.rules.usage import Leftover, Stretch

# Lines of prose are longer than this, and lines of source code shorter.
PROSE_LINE = 80

_KEY = re.compile(r"[^\W\d][\w-]*(?:[.:][^\W\d][\w-]*)*")
_KEY_STEP = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_KEY_WORDS = frozenset({"title", "titles", "titre", "titel", "titulo", "heading", "headline", "meta", "seo"})
_HOST = re.compile(r"www\..*|.*\.(?:[a-z]{2}|com|org|net|edu|gov|info|biz|dev|app|blog|xyz)", re.IGNORECASE)
# Only of documents. A program's source file is the fair title of the page that lists it.
_FILE_NAME = re.compile(
    r"[\w./\\ -]+\.(?:mdx?|markdown|rst|adoc|[rq]md|ipynb|tex|txt|s?html?|php|aspx?|jsp"
    r"|docx?|odt|rtf|pdf|pptx?|xlsx?|indd)",
    re.IGNORECASE,
)
_SLUG = re.compile(r"[^\W_]+(?:-[^\W_]+)+|[^\W_]+(?:_[^\W_]+)+")
_STEM = re.compile(r"(?=.*\d)(?=.*[a-z]{3})[A-Za-z]\w+", re.ASCII)


def machine_name(part: Stretch) -> Leftover | None:
    if "." in part.text and _FILE_NAME.fullmatch(part.text):
        return _file_name(part)
    if " " in part.text or not part.context.page.evidence:
        return None
    return _translation_key(part) or _slug(part) or _file_stem(part)


def _file_name(part: Stretch) -> Leftover | None:
    page = part.context.page
    name = fold(part.text).replace("\\", "/").rpartition("/")[2]
    is_listed = f"{name}." in fold(page.path) or (not part.is_headed and name in fold(page.before))
    if not page.evidence or is_listed or part.is_quoted or (part.is_phrase and part.is_topic):
        return None
    # After other words, as in "How to edit robots.txt", it is part of what the author says.
    if " " in name and (part.is_headed or part.is_used or not part.is_addressed):
        return None
    if part.is_headed and page.evidence.measures.line_length < PROSE_LINE:
        return None
    return Leftover(part, message("finding.file-name", text=part.text), is_grave=not part.is_headed)


def _translation_key(part: Stretch) -> Leftover | None:
    if (part.text.isalpha() and part.text[1:].islower()) or not _KEY.fullmatch(part.text) or _HOST.fullmatch(part.text):
        return None
    steps = [step.lower() for step in _KEY_STEP.findall(part.text)]
    if len(steps) > 1 and _KEY_WORDS & {steps[0], steps[-1]} and ("-" not in part.text or "." in part.text):
        # A page about `document.title` or `setTitle` says so in its heading and in its text.
        is_key = not (part.is_quoted or (part.is_phrase and part.is_topic) or (part.is_headed and part.is_addressed))
    else:
        is_path = part.text.count(".") > 1 and part.text.islower() and part.is_subject
        is_key = (
            is_path and bool(part.context.headlines) and not (part.is_headed or part.is_phrase or part.is_addressed)
        )
    return Leftover(part, message("finding.key", text=part.text)) if is_key else None


def _slug(part: Stretch) -> Leftover | None:
    context = part.context
    if not (part.in_subject and part.text.islower() and _SLUG.fullmatch(part.text)) or part.is_quoted:
        return None
    said = [word for word in re.split("[-_]", part.text) if not word.isdigit()]
    # Commands and packages have hyphens too, but seldom words such as "at" and "the". Many addresses are English.
    is_sentence = len(said) > 2 and any(stop_words(one).intersection(said) for one in (context.page.language, "en"))
    if part.is_headed:
        is_slug, is_sure = is_sentence and "-" in part.text and not part.is_phrase, False
    elif any(spelt(line.text) == spelt(part.text) and line.text[0].isupper() for line in context.headlines):
        is_slug, is_sure = len(said) > 1, len(said) > 2
    else:
        is_own = len(said) > 1 and "-" in part.text and part.is_subject and part.is_addressed
        # Beside its description, a function's name is meant.
        is_sentence &= part.is_subject or "-" in part.text or not part.is_addressed
        is_slug, is_sure = is_sentence or (is_own and not part.is_phrase), is_sentence
    return Leftover(part, message("finding.slug", text=part.text), is_sure and part.is_subject) if is_slug else None


def _file_stem(part: Stretch) -> Leftover | None:
    """Such as "draft2" or "Page_v3". A product with such a name would be named on its page."""
    if not (part.is_subject and _STEM.fullmatch(part.text)) or part.is_shown or part.is_headed:
        return None
    if not part.context.headlines and not (part.is_addressed and part.text[-1].isdigit()):
        return None
    return Leftover(part, message("finding.file-stem", text=part.text))
