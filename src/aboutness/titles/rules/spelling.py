"""Whether a title's words are spelt rightly.

Every test that opens a dictionary comes after the cheap ones, so that an ordinary title never reaches it.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from aboutness.language.lexicon import UNKNOWN_ZIPF, lexicon
from aboutness.language.spelling import (
    RARE,
    are_regional,
    differ_in_ending,
    is_compound,
    is_slip,
    is_word,
    lacks_accents,
    language_of,
    usual_mendings,
    zipf,
)
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words
from aboutness.messages import message
from aboutness.titles.reading.location import spelt
from aboutness.titles.reading.mentions import TitleWord
from aboutness.titles.reading.parts import split
from aboutness.titles.reading.spelling import Misspelling, NearWord, Wording
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext

# In letters. The longer a word is, the more seldom it is one slip from another by chance.
SHORT_WORD, LONG_WORD, VERY_LONG_WORD = 5, 7, 9
# With this many uses, a spelling is the page's habit. On this many other pages, it is the site's.
HABIT = 3
# On the Zipf scale: ten times as common.
COMMONER = 1.0
LONGEST_ACRONYM = 5
# Grammar doubles these: "had had", "nous nous", "die die".
_FAIRLY_DOUBLED = frozenset({"had", "that", "nous", "vous", "die", "das", "der", "den", "sie", "dat", "je", "het"})

_DIGITS = re.compile(r"[\d ]")
# As in an address, a file's name, a handle or a numbered compound.
_JOINED_BEFORE, _JOINED_AFTER = re.compile(r"(?:\w[._]|\d-|[@#])$"), re.compile(r"[._]\w|[@®™]|\(\)")


class Weight(IntEnum):
    """Of the evidence that a word is misspelt."""

    NONE = 0
    DOUBTFUL = 1
    SURE = 2


class Mending(NamedTuple):
    start: int
    end: int
    meant: str
    """In the title's letter case. It is empty for a doubled word."""
    weight: Weight
    witness: str
    """The key of the message that says where the right spelling was seen."""


@rule("misspelt-title", Severity.ERROR)
def misspelt_title(context: PageContext, rating: Rating) -> str | None:
    return _message(context, Weight.SURE)


@rule("doubtful-spelling", Severity.REVIEW)
def doubtful_spelling(context: PageContext, rating: Rating) -> str | None:
    return _message(context, Weight.DOUBTFUL)


def corrected(context: PageContext) -> str | None:
    """The whole title with its misspelt words mended, or if it has none, its doubtful ones."""
    title, found = context.page.title or "", _mendings(context)
    for mending in reversed([one for one in found if one.weight is Weight.SURE] or found):
        title = title[: mending.start] + mending.meant + title[mending.end :]
    return title if found else None


def _message(context: PageContext, weight: Weight) -> str | None:
    sentences: list[str] = []
    for start, end, meant, _, witness in (one for one in _mendings(context) if one.weight is weight):
        written = context.title[start:end].strip()
        if meant:
            sentences.append(message("finding.slip", written=written, witness=message(witness), meant=meant))
        else:
            sentences.append(message("finding.doubled", written=written))
    if not sentences:
        return None
    return reduce(lambda first, second: message("finding.both", first=first, second=second), dict.fromkeys(sentences))


def _mendings(context: PageContext) -> list[Mending]:
    if not (evidence := context.page.evidence):
        return []
    found = {mending.end: mending for one in evidence.misspellings if (mending := _Suspect(context, one).mending())}
    found |= {mending.end: mending for mending in _doubled(context)}
    return sorted(found.values() or _site_names(context))


def _doubled(context: PageContext) -> Iterator[Mending]:
    """Words typed twice, as in "the the". A name such as "Bora Bora" is doubled in the headline too, and is spared."""
    title_words = _title_words(context)
    for first, second in pairwise(title_words):
        if first.stem != second.stem or context.title[first.end : second.start] != " ":
            continue
        written = context.written(second)
        if (form := fold(written)) != fold(context.written(first)) or form in _FAIRLY_DOUBLED or len(form) < 2:
            continue
        once = [fold(context.written(word)) for word in title_words if word.part == first.part and word is not second]
        is_grammar = written.islower() and form in stop_words(context.page.language)
        if is_grammar or (form.islower() and any(words(line.text) == once for line in context.headlines)):
            yield Mending(first.end, second.end, "", Weight.SURE, "")


def _site_names(context: PageContext) -> Iterator[Mending]:
    """A slip in the site's name, found by comparing it with the site's other titles."""
    usual = (context.site.usual_template.prefix, context.site.usual_template.suffix)
    for name in (text[part.start : part.end] for text in usual for part in split(text)):
        for part in context.page.parts:
            written = context.title[part.start : part.end]
            is_lone = context.site.patterns[part.pattern] <= context.site.namesakes(context.page)
            if not is_lone or len(name) < LONG_WORD or name in context.title.replace(written, ""):
                continue
            # Another number is no slip, and nor is another accent.
            if is_slip(*(_DIGITS.sub("", spelt(one)) for one in (written, name))):
                yield Mending(part.start, part.end, name, Weight.SURE, "witness.site")


class _Suspect:
    """Weighs the evidence on one word of a title."""

    def __init__(self, context: PageContext, found: Misspelling) -> None:
        self.context, self.found = context, found
        self.written = context.written(found.word)
        self.form = fold(self.written)
        self.language = language_of(self.form, context.page.language)
        self.zipf = zipf(self.form, self.language)
        self.is_rare, self.is_absent = self.zipf < RARE, not found.uses
        before, after = context.title[: found.word.start], context.title[found.word.end :]
        is_joined = bool(_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after))
        self.is_identifier = is_joined or not (self.written[1:].islower() or self.written.isupper())
        other_pages = self._pages_with(found.word.stem) - context.site.namesakes(context.page)
        self.is_sites_own = self.is_rare and other_pages >= HABIT

    def mending(self) -> Mending | None:
        if self.written.isupper() and len(self.form) <= LONGEST_ACRONYM:
            return None
        word, best = self.found.word, None
        for meant, weight, witness in self._weighed():
            if weight > (best.weight if best else Weight.NONE):
                best = Mending(word.start, word.end, _in_case_of(self.written, meant), weight, witness)
            if weight is Weight.SURE:
                break
        return best

    def _weighed(self) -> Iterator[tuple[str, Weight, str]]:
        """What may have been meant: first by the page, then by links to it, the site and the dictionary."""
        context, word = self.context, self.found.word
        for rival in sorted(self.found.rivals, key=lambda rival: (not rival.in_place, -rival.uses)):
            yield rival.word, self._against_page(rival), "witness.page"
        if not self.is_rare or self.is_sites_own or self.found.sentences > 1 or self._is_borrowed():
            return
        for meant, in_place in Wording(context.inbound).rivals(context.title, _title_words(context), word):
            yield meant, self._against_page(NearWord(meant, 1, in_place)), "witness.link"
        is_ordinary = len(self.form) >= SHORT_WORD and self._is_ordinary()
        if not is_ordinary and (len(self.form) <= SHORT_WORD or context.site.pages <= HABIT):
            return
        stems, table, site = usual_mendings(self.form, self.language), lexicon(self.language), context.site
        known = (
            meant
            for meant, stem in stems.items()
            if stem in table.rows or stem in site.key_terms or stem in site.title_stems
        )
        for meant in sorted(known, key=lambda meant: -table.zipf(stems[meant])):
            if not self._is_variant(meant):
                yield meant, self._against_site(meant, stems[meant]), "witness.site"
                if is_ordinary:
                    yield meant, self._against_language(meant, stems[meant]), "witness.dictionary"

    def _against_page(self, rival: NearWord) -> Weight:
        found, meant = self.found, rival.word
        if rival.uses <= found.sentences or self._is_variant(meant) or self._is_borrowed():
            return Weight.NONE
        if lacks_accents(self.form, meant):
            return _weight(self._is_slip_for(meant), sure=found.uses <= 1 or rival.in_place)
        is_replaced = self.is_absent and rival.in_place
        # Only the page's own phrase outweighs the site, or a first letter such as that of "Xpress".
        if (self.is_sites_own or self.form[0] != meant[0]) and not is_replaced:
            return Weight.NONE
        if self.is_identifier and (found.uses or self.form[0] != meant[0]):
            return Weight.NONE
        if self._may_be_form_of(meant):
            return _weight(self._has_odd_ending(rival) and self._is_slip_for(meant), sure=True)
        is_habit = rival.uses >= HABIT * max(found.uses, 1)
        is_odd = self.is_rare and not found.sentences and (len(self.form) > SHORT_WORD or is_habit)
        if not (is_odd or is_replaced or (rival.in_place and (self.is_rare or is_habit))):
            return Weight.NONE
        if is_word(self.form, self.language):
            return _weight(is_replaced, sure=False)
        if is_word(meant, self.language):
            is_name = not (self.is_absent or self.written.islower() or is_habit)
            return _weight(True, sure=rival.in_place or (len(self.form) > SHORT_WORD and not is_name))
        # Neither is in the dictionary, so only their numbers tell which is the name and which the slip.
        if not self.is_rare or len(self.form) < SHORT_WORD:
            return Weight.NONE
        is_sure = self.is_absent and is_habit and (rival.in_place or len(self.form) > SHORT_WORD)
        return _weight(is_sure or is_replaced or (rival.in_place and is_habit and not found.sentences), sure=is_sure)

    def _has_odd_ending(self, rival: NearWord) -> bool:
        """Dictionaries lack many forms of their words, so an ending takes the strongest evidence."""
        if not rival.in_place or self.is_sites_own or self.found.sentences:
            return False
        if self.is_absent:
            return rival.uses >= HABIT or (self.is_rare and zipf(rival.word, self.language) >= RARE)
        # No English word is inflected by losing its last letter.
        return self.language == "en" and rival.word.startswith(self.form) and rival.uses > HABIT * self.found.uses

    def _against_site(self, meant: str, stem: str) -> Weight:
        """For the site's own names and terms. It keeps only their stems, which tell nothing of endings or accents."""
        if self._pages_with(stem) < HABIT or zipf(meant, self.language) >= RARE or len(self.form) <= SHORT_WORD:
            return Weight.NONE
        if self.form.startswith(stem) or stem == self.found.word.stem or self.found.sentences:
            return Weight.NONE
        is_doubtful = self.is_absent or not self.is_identifier
        # The slip may be the menu's, which every page repeats, if the address sides with the title.
        is_alone = self.is_absent and spelt(self.form) not in self.context.page.location.name.split()
        return _weight(is_doubtful and not is_word(self.form, self.language), sure=is_alone)

    def _against_language(self, meant: str, stem: str) -> Weight:
        is_reordered = sorted(self.form) == sorted(meant)
        least = max(self.zipf + COMMONER, RARE if len(self.form) < LONG_WORD else 0)
        if zipf(meant, self.language) < least or (len(self.form) == SHORT_WORD and not is_reordered):
            return Weight.NONE
        # Names are often a word with another letter, and seldom a word with its letters in another order.
        is_no_name = self.written.islower() or is_reordered or self._pages_with(stem) >= HABIT
        is_sure = len(self.form) >= (LONG_WORD if is_no_name else VERY_LONG_WORD) and not self.found.sentences
        return _weight(self._is_slip_for(meant), sure=is_sure)

    def _is_ordinary(self) -> bool:
        """Whether the word stands in the title as a plain word of the page's language would."""
        context, word = self.context, self.found.word
        if self.is_identifier or (self.written.isupper() and not context.title.isupper()):
            return False
        if not context.template.covers(word.start) or is_compound(self.form, self.language):
            return False
        part = [other for other in _title_words(context) if other.part == word.part]
        # Where other words go without capitals, one with a capital is a name. German gives every noun one.
        is_name = self.written.istitle() and word != part[0] and self.language != "de"
        for other in part:
            if other == word or not (written := context.written(other)).isalpha():
                continue
            if is_name and written.islower() and len(written) > 3 and written not in stop_words(self.language):
                return False
            # A second unknown word shows a name of two words if it is the next, and another language if it is no name.
            is_next = other.end + 1 == word.start or word.end + 1 == other.start
            is_unknown = zipf(fold(written), language_of(written, context.page.language)) == UNKNOWN_ZIPF
            if is_unknown and (is_next or written.islower()):
                return False
        return True

    def _is_slip_for(self, meant: str) -> bool:
        return not is_word(self.form, self.language) and is_word(meant, self.language)

    def _is_variant(self, meant: str) -> bool:
        """A plural, a British or American spelling, or a fair choice of accents."""
        form = self.form
        if lacks_accents(form, meant):
            # Capitals often go without accents, and so do the words that English borrows.
            bare = [one for one, other in zip(self.written, meant, strict=False) if one.lower() != other]
            return self.language == "en" or not any(map(str.islower, bare))
        is_regional = self.language == "en" and are_regional(form, meant)
        return is_regional or form == f"{meant}s" or meant == f"{form}s" or lacks_accents(meant, form)

    def _may_be_form_of(self, meant: str) -> bool:
        stem = stemmer(self.language)
        return stem(self.form) == stem(meant) or differ_in_ending(self.form, meant)

    def _is_borrowed(self) -> bool:
        """Pages in every language use English words, and on an English page other letters show another language."""
        if self.language == "en":
            return not self.form.isascii()
        return self.form.isascii() and zipf(self.form, "en") >= RARE

    def _pages_with(self, stem: str) -> int:
        return max(self.context.site.title_stems[stem], self.context.site.key_terms[stem])


def _weight(is_doubtful: bool, *, sure: bool) -> Weight:
    return Weight.NONE if not is_doubtful else Weight.SURE if sure else Weight.DOUBTFUL


def _title_words(context: PageContext) -> tuple[TitleWord, ...]:
    return context.page.evidence.words if context.page.evidence else ()


def _in_case_of(written: str, meant: str) -> str:
    """The letters that stay keep their case, so that "GetFiel" becomes "GetFile"."""
    end = next(at for at in range(len(written) + 1) if meant.endswith(fold(written[at:])))
    rest = meant[: len(meant) - len(fold(written[end:]))]
    start = next(at for at in range(end, -1, -1) if rest.startswith(fold(written[:at])))
    mended = written[:start] + rest[len(fold(written[:start])) :] + written[end:]
    if written.isupper():
        return mended.upper()
    # Folding loses the ß of German and the final sigma of Greek.
    mended = mended.replace("ss", "ß", 1) if "ß" in written and "ß" not in mended else mended
    mended = f"{mended[:-1]}ς" if mended.endswith("σ") else mended
    return mended.capitalize() if written.istitle() else mended
