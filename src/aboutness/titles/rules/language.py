"""Whether a title is in the language of its page."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import name as character_name

from aboutness.language.lexicon import UNKNOWN_ZIPF, lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words
from aboutness.messages import message
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.usage import stretch, subject_of
from aboutness.titles.site.context import PageContext

SHORTEST_SENTENCE = 4
SHORTEST_TEXT = 100
# On the Zipf scale, where 1 is ten times as common. Names and borrowed words are about as common everywhere.
LEAST_LEAD, LEAST_LEAD_PER_WORD = 3.0, 0.9
COMMON = 3.5
# Most titles that were left untranslated are in English.
ENGLISH_ODDS = 1.5

_LANGUAGES = {"LATIN": ("en", "fr", "de", "es", "it", "pt", "nl", "pl"), "CYRILLIC": ("ru", "uk")}
_WRITTEN_TOGETHER = ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC")


@rule("other-language", Severity.REVIEW)
def other_language(context: PageContext, rating: Rating) -> str | None:
    page = context.page
    if not page.evidence or not page.language or page.evidence.measures.length < SHORTEST_TEXT:
        return None
    own = [word for word in context.subject_words if context.written(word).isalpha()]
    if 2 * (used := sum(stretch(context, word.start, word.end).is_used for word in own)) >= len(own):
        return None
    subject = subject_of(context)
    said, script = [word for word in words(subject.text) if word.isalpha()], _script(subject.text)
    if not subject.is_headed and _is_in_other_script(said, script, page.language, page.opening):
        return message("finding.other-script")
    if len(said) < 2 or " " not in subject.text or not (found := _likelier_language(said, page.language, script)):
        return None
    # An author who heads the page so means it, unless it is a whole sentence. Mostly it is a name.
    if subject.is_headed and (used or len(said) < SHORTEST_SENTENCE or stop_words(found).isdisjoint(said)):
        return None
    # A page's language is sometimes mistaken, as on one that is mostly code or names.
    if _lead(words(page.opening), page.language, found) < LEAST_LEAD:
        return None
    return message("finding.other-language", language=message(f"language.{found}"))


def _is_in_other_script(said: Sequence[str], script: str, language: str, text: str) -> bool:
    # Pages in any script have titles in Latin letters that are only names.
    if script == "LATIN" or _scripts(text)[script]:
        return False
    written = [word for word in said if _script(word) == script]
    return 2 * sum(zipf > UNKNOWN_ZIPF for zipf in _commonness(written, language)) < len(written)


def _scripts(text: str) -> Counter[str]:
    names = (character_name(letter, "").partition(" ")[0] for letter in fold(text) if letter.isalpha())
    return Counter("CJK" if name in _WRITTEN_TOGETHER else name for name in names)


def _script(text: str) -> str:
    """Titles in any script have Latin names in them, so another script comes first if it is more than a trace."""
    counts = _scripts(text)
    others = (name for name, count in counts.most_common() if name != "LATIN" and 5 * count > counts.total())
    return next(others, "LATIN")


def _likelier_language(said: Sequence[str], own: str, script: str) -> str | None:
    if not lexicon(own).rows:
        return None
    # English words are common in every language. Other languages' lists are read only for words that are rare here.
    has_rare = min(_commonness(said, own)) < COMMON
    others = [other for other in _LANGUAGES.get(script, ()) if other != own and (has_rare or other == "en")]
    best = max(others, key=lambda other: _lead(said, other, own) + ENGLISH_ODDS * (other == "en"), default=None)
    if best and _lead(said, best, own) >= max(LEAST_LEAD, LEAST_LEAD_PER_WORD * len(said)):
        return best
    return None


def _commonness(said: Sequence[str], language: str) -> list[float]:
    return list(map(lexicon(language).zipf, map(stemmer(language), said)))


def _lead(said: Sequence[str], language: str, over: str) -> float:
    """By how many powers of ten the words are likelier in one language than in the other."""
    return sum(_commonness(said, language)) - sum(_commonness(said, over))
