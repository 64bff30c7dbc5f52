"""The parts of a text that say nothing of its subject, however often they are repeated."""

import re

# Addresses are matched in ASCII, or one would run on through a script that has no spaces. The name in "Amazon.com"
# is kept, since it may be the subject. "Node.js" and "ASP.NET" are kept whole.
_ASIDE = re.compile(
    r"""
    (?: https?:// | www\. ) [!-~]+
    | \. (?: com | org | net | edu | gov | co\.[a-z]{2} ) (?![A-Za-z0-9]) (?: /[!-~]* )?
    | \[ [^\[\]\n]{1,40} \] (?!\()    # Such as [edit] and [citation needed], but not the text of a Markdown link.
    """,
    re.VERBOSE,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]+)+", re.ASCII)


def asides(text: str) -> list[str]:
    """Web and email addresses, and short notes in square brackets."""
    if "@" not in text:
        return _ASIDE.findall(text)
    return _EMAIL.findall(text) + _ASIDE.findall(_EMAIL.sub(" ", text))
