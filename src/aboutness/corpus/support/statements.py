"""Tells running text from headings, questions, menus and table rows."""

import re

from aboutness.corpus.support.wording import wording

# A passage with no full stop needs more words, which lets a list's item pass but not a headline.
FEWEST_WORDS, FEWEST_UNSTOPPED_WORDS = 5, 16

_FULL_STOP = re.compile(r"""(?:(?<!\.\.)[.!。！।۔]["'”’»)\]」]*|["”»」])(?:\s?\[\w{1,3}\])*$""")
# A table's row, an address, a footnote, a notice, a question, a teaser, or a cited title with its year.
_NO_STATEMENT = re.compile(r"""\||://|[↑^©℗]|(?:[?？…]|\.\.\.|["”] \(\d{4}\)\.)$""")


def has_full_stop(passage: str) -> bool:
    return bool(_FULL_STOP.search(passage))


def is_running_text(passage: str, language: str) -> bool:
    if _NO_STATEMENT.search(passage):
        return False
    words = wording(passage, language)
    uncapitalised = sum(not passage[word.start].isupper() and not word.is_figure for word in words)
    if has_full_stop(passage):
        return len(words) >= FEWEST_WORDS and uncapitalised > 0
    return len(words) >= FEWEST_UNSTOPPED_WORDS and 2 * uncapitalised > len(words)
