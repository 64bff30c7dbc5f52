"""Strings in YAML, TOML and JSON. Their libraries cannot say where a value is, or change it alone."""

import json
import re
from collections.abc import Callable
from contextlib import suppress

# YAML's and TOML's quoted strings. Either may run over several lines.
DOUBLE_QUOTED = r'"(?:[^"\\]|\\[\s\S])*+"'
SINGLE_QUOTED = r"'(?:[^']|'')*+'"

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00[01][0-9a-fA-F]{5}|\r?\n\s*|[\s\S])")
_SPACE_ESCAPES = "tnrfvNLP_"
_COMMENT = re.compile(r"(?:^|[ \t])#.*")
_BLOCK_HEADER = re.compile(r"[|>][-+\d]{0,2}[ \t]*(#.*)?\r?\n")
# Each of these would be read as something other than text, or is not safe in brackets.
_NOT_PLAIN = re.compile(r"^[\W\d_]|[:#,\[\]{}?]|^(?:[yn]|yes|no|on|off|true|false|null)$", re.IGNORECASE)


def read_yaml(value: str) -> str:
    if value.startswith("'"):
        return value[1:-1].replace("''", "'")
    if value.startswith('"'):
        return _ESCAPE.sub(_unescaped, value[1:-1])
    if header := _BLOCK_HEADER.match(value):
        return value[header.end() :]
    return "" if value in ("~", "null") else _COMMENT.sub("", value)


def read_toml(value: str) -> str:
    import tomllib

    with suppress(ValueError):
        return str(tomllib.loads(f"value = {value}")["value"])
    return ""


def yaml_like(value: str) -> Callable[[str], str]:
    """Spells a title in the quotation marks that this value has."""
    return {"'": _single_quoted, '"': double_quoted}.get(value[:1], plain_yaml)


def toml_like(value: str) -> Callable[[str], str]:
    return _literal if value.startswith("'") else double_quoted


def double_quoted(title: str) -> str:
    """YAML and TOML read JSON's escapes."""
    return json.dumps(title, ensure_ascii=False)


def plain_yaml(title: str) -> str:
    return double_quoted(title) if _NOT_PLAIN.search(title) else title


def _single_quoted(title: str) -> str:
    return "'" + title.replace("'", "''") + "'"


def _literal(title: str) -> str:
    return double_quoted(title) if "'" in title else f"'{title}'"


def _unescaped(found: re.Match[str]) -> str:
    sign, rest = found[1][0], found[1][1:]
    if sign in "\r\n":
        return ""
    return chr(min(int(rest, 16), 0x10FFFF)) if rest else " " if sign in _SPACE_ESCAPES else sign
