"""Reads settings from `aboutness.toml`, or from `[tool.aboutness]` in `pyproject.toml`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import read_text
from aboutness.titles.project.settings import Settings, Waiver, check_choice

MAX_SETTINGS_LENGTH = 2**20

_KEYS = ("threshold", "rules", "exclude", "waivers", "root", "baseline", "profile", "allow_incomplete")
_WAIVER_KEYS = ("path", "rule", "reason")
_OUR_TABLE = re.compile(r"""^[ \t\[]*+tool[ \t]*\.[ \t]*["']?aboutness\b""", re.MULTILINE | re.IGNORECASE)


def find_settings(folder: str | os.PathLike[str] = ".") -> Settings:
    """The settings in a folder or the nearest one above it, up to its repository's root, or else the defaults."""
    start = Path(folder).resolve()
    for place in (start, *start.parents):
        own, shared = place / "aboutness.toml", place / "pyproject.toml"
        # A pyproject.toml without our table is not parsed, so that an error in it does not stop an audit.
        found = [own] * own.is_file() + [shared] * bool(shared.is_file() and _OUR_TABLE.search(read_text(shared)))
        if len(found) > 1:
            raise AboutnessError(f"{own} and {shared} both hold settings; keep them in one")
        if found:
            return load_settings(found[0])
        if (place / ".git").exists():
            break
    return Settings()


def load_settings(path: str | os.PathLike[str]) -> Settings:
    """The root, the baseline and the profile are named from the file's own folder."""
    file = _File(Path(path), read_text(path))
    values: dict[str, Any] = {}
    for key, value in file.table().items():
        if key == "waivers":
            values[key] = tuple(file.waivers(value))
        elif key == "rules":
            values[key] = dict(file.rules(value))
        else:
            with file.naming_line_of(key):
                name = key.replace("-", "_")
                values[name] = _simple_value(name if name in _KEYS else key, value, file.path.parent)
    return Settings(**values, file=file.path)


class _File:
    """Parsed TOML keeps no line numbers, so for a message we look the key up in the text."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text

    def table(self) -> dict[str, Any]:
        import tomllib

        if len(self.text) > MAX_SETTINGS_LENGTH:
            raise AboutnessError(f"{self.path}: over the limit of {MAX_SETTINGS_LENGTH:,} characters for settings")
        try:
            document = _lower_keys(tomllib.loads(self.text), str(self.path))
        except RecursionError as error:
            raise AboutnessError(f"{self.path}: it is nested too deeply") from error
        except ValueError as error:
            # Quoting the line shows up a pasted no-break space or curly quote.
            number = re.search(r"at line (\d+)", str(error))
            line = self.text.split("\n")[int(number[1]) - 1] if number else self.text.rstrip().rpartition("\n")[2]
            raise AboutnessError(f"{self.path}: not valid TOML: {error}: {line[:100]!r}") from error
        if "tool" not in document and self.path.name != "pyproject.toml":
            return document
        with self.naming_line_of("tool"):
            if stray := document.keys() & _KEYS:
                raise AboutnessError(f"{min(stray)} belongs under [tool.aboutness]")
            return _lower_keys(_lower_keys(document.get("tool"), "[tool]").get("aboutness"), "[tool.aboutness]")

    def rules(self, table: object) -> Iterator[tuple[str, str]]:
        with self.naming_line_of("rules"):
            levels = _lower_keys(table, 'rules, as in rules = { long-title = "off" },')
        for key, value in levels.items():
            with self.naming_line_of(key):
                if key in _KEYS:
                    raise AboutnessError(f"{key} is under the heading of the rules; move it above that")
                rule, level = key.replace("_", "-"), str(value).lower()
                Settings(rules={rule: level})
            yield rule, level

    def waivers(self, tables: object) -> Iterator[Waiver]:
        for number, table in enumerate(tables if isinstance(tables, list) else [tables]):
            with self.naming_line_of("waivers", number):
                fields = _lower_keys(table, "a waiver")
                for key in fields:
                    check_choice(key, _WAIVER_KEYS, "part of a waiver")
                path, reason = (_text(fields.get(key), f"a waiver's {key}") for key in ("path", "reason"))
                rule = _text(fields["rule"], "a waiver's rule").lower().replace("_", "-") if "rule" in fields else None
                waiver = Waiver(path=path, rule=rule, reason=reason)
            yield waiver

    @contextmanager
    def naming_line_of(self, key: str, occurrence: int = 0) -> Iterator[None]:
        """Puts the file and the line of this key before the message of an error."""
        try:
            yield
        except AboutnessError as error:
            ours = _OUR_TABLE.search(self.text)
            mention = re.compile(rf"""^[^#\n]*?(?<![\w-]){re.escape(key)}["']?[ \t]*[=\].]""", re.M | re.I)
            places = [found.start() for found in mention.finditer(self.text, ours.start() if ours else 0)] or [0]
            line = self.text.count("\n", 0, places[min(occurrence, len(places) - 1)]) + 1
            raise AboutnessError(f"{self.path}, line {line}: {error}") from None


def _simple_value(key: str, value: object, folder: Path) -> object:
    check_choice(key, _KEYS, "setting")
    if key == "exclude":
        return tuple(_text(each, "a path to exclude") for each in (value if isinstance(value, list) else [value]))
    if key == "allow_incomplete":
        if not isinstance(value, bool):
            raise AboutnessError(f"allow_incomplete is true or false, without quotes, not {value!r}")
        return value
    if key == "threshold":
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise AboutnessError(f"the threshold is a number, without quotes, not {value!r}")
        return Settings(threshold=value).threshold
    name = _text(value, f"the {key}").replace("\\", "/")
    is_stored_profile = key == "profile" and "/" not in name and not (folder / name).is_file()
    return name if is_stored_profile else folder / name


def _text(value: object, name: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise AboutnessError(f"{name} must be text in quotes, not {value!r}" if value else f"{name} is missing")
    if "\0" in value:
        raise AboutnessError(f"{name} holds a null character")
    return value.strip()


def _lower_keys(table: object, name: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise AboutnessError(f"{name} is missing" if table is None else f"{name} must be a table")
    if len(lowered := {key.lower(): value for key, value in table.items()}) < len(table):
        raise AboutnessError(f"{name} has a key twice, in different letter case")
    return lowered
