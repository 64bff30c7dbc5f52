"""The few values that we need from a generator's settings, whether those are YAML, TOML, JSON, Python or JavaScript."""

import posixpath
import re
from collections.abc import Iterator

from aboutness.titles.origins.syntax import strings
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind
from aboutness.titles.origins.syntax.strings import DOUBLE_QUOTED, SINGLE_QUOTED

_QUOTED = f"{DOUBLE_QUOTED}|{SINGLE_QUOTED}"
_NAV = re.compile(r"^nav[ \t]*:.*(?:\n(?:[-\s#].*)?$)*+", re.MULTILINE)
_PAGE = rf"""[ \t]*:\s++(?P<page>{_QUOTED}|[^\s\[{{'"-][^\r\n#:,\]}}]*?\.(?:md|markdown)\b)"""
_BLOCK_ENTRY = re.compile(rf"""^[ \t]*+-\s++(?P<label>{_QUOTED}|[^\s\[{{'"\#](?:[^:\n]|:(?!\s))*?){_PAGE}""", re.M)
_FLOW_ENTRY = re.compile(rf"""#.*|[\[{{,]\s*+(?P<label>{_QUOTED}|[^\s\[{{'"\#][^:,\[\]{{}}\n]*?){_PAGE}""")


def values(config: FileText, name: str) -> Iterator[tuple[int, str]]:
    """Each line that sets `name`, which is a pattern, with its text. How the keys are nested is not looked at."""
    setting = rf"""^[ \t]*+["']?(?:{name})["']?[ \t]*+[:=][ \t]*+({_QUOTED}|[^\r\n]+)"""
    for found in re.finditer(setting, config.text, re.MULTILINE | re.IGNORECASE):
        yield config.text.count("\n", 0, found.start()) + 1, strings.read_yaml(found[1]).strip()


def nav_labels(config: FileText) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each page that MkDocs's `nav` gives a label, with the label's place."""
    if nav := _NAV.search(config.text):
        for entries in _BLOCK_ENTRY, _FLOW_ENTRY:
            for found in entries.finditer(config.text, *nav.span()):
                if found["label"]:
                    yield posixpath.normpath(strings.read_yaml(found["page"])), found.span("label")


def label_slot(config: FileText, span: tuple[int, int]) -> Slot:
    written = config.text[slice(*span)]
    return config.slot(SlotKind.NAV, span, strings.read_yaml(written), strings.yaml_like(written))
