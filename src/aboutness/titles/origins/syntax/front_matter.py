"""The fields at the top of a page's source, in YAML, TOML, JSON or bare `key: value` lines."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aboutness.titles.origins.syntax import strings
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind
from aboutness.titles.origins.syntax.strings import DOUBLE_QUOTED, SINGLE_QUOTED

_FENCED = re.compile(r"\s*+(---|\+\+\+)[ \t]*\r?\n(.*?)^(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_FIRST_INDENT = re.compile(r"^( *)[^\s#]", re.MULTILINE)
_TOML_STRING = rf'''"""(?:[^\\]|\\[\s\S])*?"{{3,5}}|\'\'\'[\s\S]*?'{{3,5}}|{DOUBLE_QUOTED}|'[^'\n]*+\''''
_TOML_TOKEN = re.compile(
    rf"""^[ \t]*["']?(?P<key>[\w-]+)["']?[ \t]*=[ \t]*(?P<value>{_TOML_STRING}|[\w.:+-]+)"""
    r"""|^[ \t]*(?P<table>\[\[?[A-Za-z_][\w ."'-]*\]\]?)"""
    rf"|{_TOML_STRING}|#.*",
    re.MULTILINE,
)
_JSON_START = re.compile(r'\s*+\{(?=\s*+["}])(\s*)')
_JSON_KEY = re.compile(rf"[\s,]*+({DOUBLE_QUOTED})\s*:\s*")
_BARE_FIELD = re.compile(r" {0,3}([\w-]+):[ \t]*(.*(?:\n {4}.*\S.*)*)(?:\n|\Z)", re.ASCII)
# Themes offer a field for the title element alone, under names such as seoTitle and title_meta.
_TITLE_OVERRIDE = re.compile(r"(seo|meta|head|html|page)[_-]?title|title[_-]?(seo|meta|tag)")


class FieldValue(NamedTuple):
    text: str
    span: tuple[int, int]
    spell: Callable[[str], str]


class FrontMatter(NamedTuple):
    source: FileText
    fields: dict[str, FieldValue]
    """Those at the top level, by their names in lower case."""
    end: int
    """Where the body starts."""
    new_field: tuple[int, str, Callable[[str], str], str]
    """Where a title would be added, what goes before it, how it is spelt and what goes after."""

    def value(self, *names: str) -> str:
        """The text of the first of these fields that is there, or ""."""
        return next((self.fields[name].text.strip() for name in names if name in self.fields), "")

    def titles(self) -> Iterator[Slot]:
        overrides = (name for name in self.fields if _TITLE_OVERRIDE.fullmatch(name) and self.value(name))
        return map(self._slot, (*overrides, *self.fields.keys() & {"title"}))

    def title(self) -> Slot:
        """The slot of the `title` field, or else an empty slot for adding that field."""
        return (
            self._slot("title") if "title" in self.fields else self.source.gap(SlotKind.FRONT_MATTER, *self.new_field)
        )

    def _slot(self, name: str) -> Slot:
        text, span, spell = self.fields[name]
        slot = self.source.slot(SlotKind.FRONT_MATTER, span, text, spell)
        return slot._replace(before=" ") if span[0] == span[1] else slot


def read_front_matter(source: FileText, *, bare: bool) -> FrontMatter:
    """With `bare`, fields need no fences around them, as in MkDocs."""
    text = source.text
    if fenced := _FENCED.match(text):
        top, bottom = fenced.span(2)
        if fenced[1] == "+++":
            added = (top, "title = ", strings.double_quoted, "\n")
            return FrontMatter(source, dict(_toml(text, top, bottom)), fenced.end(), added)
        indent = first[1] if (first := _FIRST_INDENT.search(text, top, bottom)) else ""
        added = (top, f"{indent}title: ", strings.plain_yaml, "\n")
        return FrontMatter(source, dict(_yaml(text, top, bottom, indent)), fenced.end(), added)
    if (opening := _JSON_START.match(text)) and (parsed := _json(text, opening.start(1))):
        fields, end = parsed
        comma = "" if text[opening.end()] == "}" else f",{opening[1].replace(source.line_end, chr(10))}"
        return FrontMatter(source, fields, end, (opening.end(), '"title": ', strings.double_quoted, comma))
    if bare and _BARE_FIELD.match(text):
        return FrontMatter(source, *_bare(text), (0, "title: ", str, "\n"))
    return FrontMatter(source, {}, 0, (0, "---\ntitle: ", strings.plain_yaml, "\n---\n\n"))


def _yaml(text: str, start: int, end: int, indent: str) -> Iterator[tuple[str, FieldValue]]:
    line = r"[^\s#](?:[^\s]|[ \t]++(?=[^\s#]))*+"
    deeper = rf"[ \t\r]*+\n(?:[ \t\r]*+\n)*+{indent} ++"
    block = rf"[|>][-+\d]{{0,2}}(?:[ \t]+#[^\r\n]*)?(?:{deeper}[^\r\n]++)++"
    value = rf"{DOUBLE_QUOTED}|{SINGLE_QUOTED}|{block}|{line}(?:{deeper}{line})*+"
    field = re.compile(rf"""^{indent}["']?([\w-]+)["']?[ \t]*:(?=\s)(?:(?:{deeper}|[ \t]++)({value}))?""", re.M)
    for found in field.finditer(text, start, end):
        written = found[2] or ""
        span = (found.end() - len(written), found.end())
        yield found[1].lower(), FieldValue(strings.read_yaml(written), span, strings.yaml_like(written))


def _toml(text: str, start: int, end: int) -> Iterator[tuple[str, FieldValue]]:
    for found in _TOML_TOKEN.finditer(text, start, end):
        if found["table"]:
            return
        if written := found["value"]:
            value = FieldValue(strings.read_toml(written), found.span("value"), strings.toml_like(written))
            yield found["key"].lower(), value


def _json(text: str, place: int) -> tuple[dict[str, FieldValue], int] | None:
    fields = {}
    try:
        while key := _JSON_KEY.match(text, place):
            value, place = json.JSONDecoder().raw_decode(text, key.end())
            written = "" if value is None else str(value)
            fields[key[1][1:-1].lower()] = FieldValue(written, (key.end(), place), strings.double_quoted)
        return fields, text.index("}", place) + 1
    except (ValueError, RecursionError):
        return None


def _bare(text: str) -> tuple[dict[str, FieldValue], int]:
    fields, place = {}, 0
    while found := _BARE_FIELD.match(text, place):
        value = found[2].rstrip()
        fields[found[1].lower()] = FieldValue(value, (found.start(2), found.start(2) + len(value)), str)
        place = found.end()
    return fields, place
