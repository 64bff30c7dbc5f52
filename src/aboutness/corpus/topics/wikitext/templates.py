"""Expands the templates that `data/templates.toml` describes, and marks the others."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from typing import Any, NamedTuple

import mwparserfromhell

from aboutness.corpus.topics.marks import BLOCK, FOOTNOTE, GAP, hole
from aboutness.corpus.topics.wikitext.functions import FUNCTIONS, english_sounds
from aboutness.corpus.topics.wikitext.units import convert

# No template in a sentence is longer or deeper, and the parser takes quadratic time over markup left open.
LONGEST_CALL, DEEPEST_CALL = 2_000, 8
CACHED_NAMES = 2**14

Arguments = dict[str, str]
_CODED: dict[str, Callable[[Arguments, str], str | None]] = {
    "convert": convert,
    "cvt": lambda arguments, language: convert({"abbr": "on"} | arguments, language),
    "ipac-en": lambda arguments, _: english_sounds(arguments),
}
_NAME = re.compile(r"\{\{\s*(?:template:)?([^|{}]*)", re.IGNORECASE)
_PLACE = re.compile(r"\$(?:\*<([^>]*)>|([a-zà0-9]+)(\?)?)")
# Tags such as {{citation needed|date=May 2020}} have many names, so they are known by their arguments.
_DATED_REQUEST = re.compile(r"\{\{[^|]*(?:\|\s*(?:date|reason|time|fecha)\s*=[^|]*)++")


class _Rule(NamedTuple):
    forms: list[str]
    from_name: Arguments


@cache
def template_table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data/templates.toml").read_text(encoding="utf-8"))


def expand(text: str, language: str, depth: int = 0) -> str:
    """Wikitext without templates. Braces that do not pair stay as they are."""
    if "{{" not in text:
        return text
    parts: list[str] = []
    done = 0
    for start, end in _outermost(text):
        starts_line = not depth and text[max(start - 1, 0) : start] in ("", "\n", "}")
        parts += text[done:start], _expanded(text[start:end], language, depth, starts_line=starts_line)
        done = end
    return "".join((*parts, text[done:]))


def _outermost(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each outermost template. Finding them by hand avoids parsing infoboxes, which is slow."""
    depth = start = place = 0
    while (end := text.find("}}", place)) >= 0:
        if not depth and (start := text.find("{{", place, end)) < 0:
            place = end + 2
            continue
        depth, place = depth + text.count("{{", place, end) - 1, end + 2
        if not depth:
            yield start, place


def _expanded(call: str, language: str, depth: int, *, starts_line: bool) -> str:
    name = _name(call.partition("|")[0][:200])
    if depth > DEEPEST_CALL:
        return hole(f"template:{name}")
    if function := FUNCTIONS.get(name.partition(":")[0]):
        text = function(language, *map(str.strip, expand(call[2:-2].partition(":")[2], language, depth + 1).split("|")))
        return hole(f"template:{name.partition(':')[0]}") if text is None else text
    rule = _rule(name, language)
    if isinstance(rule, str):
        # A note may hold the footnotes of its sentence.
        return rule + "".join(mark[0] for mark in FOOTNOTE.finditer(call)) if rule == GAP else rule
    if rule and len(call) <= LONGEST_CALL and (text := _rendered(name, call, rule, language, depth + 1)) is not None:
        return text
    if not rule and _DATED_REQUEST.fullmatch(call):
        return GAP
    return BLOCK if not rule and starts_line and "\n" in call else hole(f"template:{name}")


@lru_cache(CACHED_NAMES)
def _name(opening: str) -> str:
    return " ".join(_NAME.findall(opening)[0].replace("_", " ").lower().split())


@lru_cache(CACHED_NAMES)
def _rule(name: str, language: str) -> _Rule | str | None:
    """How to render a template, or the mark that stands for it. A wiki's own names come before the English ones."""
    if name in _CODED:
        return _Rule([], {})
    for code in (language, "en"):
        for pattern, forms in _patterns(code):
            if found := pattern.fullmatch(name):
                return forms if isinstance(forms, str) else _Rule(forms, found.groupdict(""))
    return None


@cache
def _patterns(language: str) -> list[tuple[re.Pattern[str], list[str] | str]]:
    table = template_table().get(language, {})
    texts = [(names, [forms] if isinstance(forms, str) else forms) for names, forms in table.get("text", {}).items()]
    marks = [("|".join(table[key]), mark) for key, mark in (("notes", GAP), ("boxes", BLOCK)) if key in table]
    return [(re.compile(names), result) for names, result in (*texts, *marks)]


def _rendered(name: str, call: str, rule: _Rule, language: str, depth: int) -> str | None:
    arguments = dict(rule.from_name)
    for key, written in _arguments(call):
        if value := expand(written, language, depth).strip():
            arguments[key.strip().lower()] = value
    if name in _CODED:
        return _CODED[name](arguments, language)
    for form in rule.forms:
        if (text := _filled(form, arguments)) is not None:
            # An argument that is absent leaves its space behind.
            text = expand(text, language, depth)
            return text if form.endswith(" ") else text.rstrip(" ")
    return None


def _arguments(call: str) -> Iterable[tuple[str, str]]:
    """Most calls hold no other markup, and splitting those saves a third of the time that a dump takes."""
    if not re.search(r"[\[{<]", call[2:]):
        numbers, parts = map(str, count(1)), (part.partition("=") for part in call[2:-2].split("|")[1:])
        return [(key, value) if is_named else (next(numbers), key) for key, is_named, value in parts]
    templates = mwparserfromhell.parse(call, skip_style_tags=True).filter_templates(recursive=False)
    return [(str(each.name), str(each.value)) for template in templates[:1] for each in template.params]


def _filled(form: str, arguments: Arguments) -> str | None:
    """None if the call lacks an argument that the form needs."""

    def value(place: re.Match[str]) -> str:
        separator, name, is_optional = place.groups()
        if separator is None:
            return arguments.get(name, "") if is_optional else arguments[name]
        return separator.join(text for key, text in arguments.items() if key.isdigit()) or arguments["1"]

    try:
        return _PLACE.sub(value, form)
    except KeyError:
        return None
