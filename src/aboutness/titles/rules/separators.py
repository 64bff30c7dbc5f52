"""How a title's parts are put together. A template leaves its separators behind when a part is empty."""

import re
from collections.abc import Iterator

from aboutness.language.words import fold, is_unspaced
from aboutness.messages import message
from aboutness.titles.reading.parts import plainly_quoted
from aboutness.titles.results import Severity, Verdict
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.usage import Leftover, Stretch, parts_of, stretch
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.statistics import GAP

SHORTEST_NAME = 2

_MARK = r"(?:[-–—―·•»›]{1,2}|[|｜]{1,2}|::?)"
_LEADING = re.compile(rf"{_MARK} |[|｜]")
_TRAILING = re.compile(rf"(?: {_MARK}|[|｜:])$")
_DOUBLED = re.compile(rf" {_MARK}(?= {_MARK} )")


@rule("empty-subject", Severity.ERROR)
def empty_subject(context: PageContext, rating: Rating) -> str | None:
    if context.is_front or context.repeats_heading or not (gap := _dangling(context)):
        return None
    if is_bare_template(context) or (gap.start == 0 and rating.verdict is Verdict.FAILED):
        return message("finding.nothing-before" if gap.start == 0 else "finding.nothing-after", text=gap.text.strip())
    return None


def is_bare_template(context: PageContext) -> bool:
    """Whether the title is the site's template with its subject missing, as " | Site" is."""
    if not (gap := _dangling(context)):
        return False
    frame = f"{GAP} {context.title}" if gap.start == 0 else f"{context.title} {GAP}"
    return frame in context.site.frames or (len(context.page.parts) > 1 and all(map(_is_the_sites, parts_of(context))))


def _is_the_sites(part: Stretch) -> bool:
    site = part.context.site
    return not part.in_subject or site.fixtures[fold(part.text)] > site.namesakes(part.context.page)


def stray_separators(context: PageContext) -> Iterator[Leftover]:
    if gap := _dangling(context):
        key = "finding.leading-separator" if gap.start == 0 else "finding.trailing-separator"
        yield Leftover(gap, message(key, text=gap.text.strip()), is_grave=False)
    for match in _DOUBLED.finditer(plainly_quoted(context.title)):
        # A page about an operator has it in its heading.
        if not (found := stretch(context, *match.span())).is_headed:
            yield Leftover(found, message("finding.two-separators"), is_grave=False)


def _dangling(context: PageContext) -> Stretch | None:
    title = context.title
    leading, trailing = _LEADING.match(title), _TRAILING.search(plainly_quoted(title)[-3:])
    # Marks at both ends are ornaments.
    if bool(leading) == bool(trailing) or not context.page.parts:
        return None
    if any(heading.text == title for heading in context.page.headings):
        return None
    if leading:
        return stretch(context, *leading.span())
    return trailing and stretch(context, len(title) - len(trailing[0]), len(title))


def repeated_names(context: PageContext) -> Iterator[Leftover]:
    """A theme and a plugin may each add the site's name."""
    parts = list(parts_of(context))
    names = [fold(part.text) for part in parts]
    for number, part in enumerate(parts):
        # Before a colon, the name is part of what the author says.
        earlier = (names[n] for n in range(number) if n == number - 1 or context.title[parts[n].end] != ":")
        if names[number] in earlier and _is_name(part.text):
            again = stretch(context, parts[number - 1].end, part.end)
            # In code, a::a is a name of its own.
            if not again.is_headed and not again.text.startswith("::"):
                yield Leftover(again, message("finding.said-twice", text=part.text), is_grave=False)
        elif second := _second_half(part):
            yield Leftover(second, message("finding.said-twice", text=second.text.strip()), is_grave=False)


def _is_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) >= SHORTEST_NAME


def _second_half(part: Stretch) -> Stretch | None:
    """The repeat in a part such as "Acme Acme". A real name such as "Bora Bora" is on the page too, and is spared."""
    half = len(part.text) // 2
    name, rest = part.text[:half], part.text[half:]
    if rest.lstrip() != name or not _is_name(name) or part.is_headed or part.is_quoted:
        return None
    if part.context.page.location.name == fold(part.text) or fold(part.text) in fold(part.context.page.before):
        return None
    is_known = " " in name or is_unspaced(name) or fold(name) in part.context.site.reaches
    is_glued = rest == name and name[0].isupper() and not part.is_shown
    return stretch(part.context, part.start + half, part.end) if is_known or is_glued else None
