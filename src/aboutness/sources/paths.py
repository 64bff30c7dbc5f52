"""A page's path in its site, and the patterns that users choose paths with."""

import os
import re
from collections.abc import Callable, Sequence
from fnmatch import translate
from pathlib import PurePath
from unicodedata import normalize

_ASSET_SUFFIX = re.compile(
    "7z|apk|atom|avif?|bmp|bz2|css|csv|deb|dmg|docx?|eot|epub|exe|flac|gif|gz|ico|ics|iso|jar|jpe?g|m?js|json|map|mkv|"
    "mov|mp[34]|msi|od[pst]|ogg|[ot]tf|pdf|png|pptx?|rar|rpm|rss|rtf|svg|tar|tgz|tiff?|txt|wasm|wav|web[mp]|"
    "webmanifest|whl|woff2?|xlsx?|xml|xz|zip"
)
_EDITION = re.compile(
    r"(?<![^/])(?:v\d+|v?\d+(?:\.(?:\d+|x))+[\w.-]*|latest|stable|dev|devel|edge|nightly|master"
    r"|(?P<language>ar|cs|da|de|el|en|es|fa|fi|fr|he|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sv|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?)/",
    re.IGNORECASE,
)


def without_edition(path: str) -> str:
    """The path without folders such as v2.1/ and pt-BR/, so that a page's versions and translations share it."""
    return _EDITION.sub("", path, count=2)


def folder_language(path: str) -> str | None:
    """The language that one of a path's folders is named for: "pt" for docs/pt-BR/a.html."""
    return next((found["language"].lower() for found in _EDITION.finditer(path) if found["language"]), None)


def names_an_asset(url: str) -> bool:
    """Whether the address ends as an image's, a script's or a download's does."""
    filename = url.partition("?")[0].split("/", 3)[3:]
    stem, _, suffix = "".join(filename).rpartition("/")[2].rpartition(".")
    return bool(stem and _ASSET_SUFFIX.fullmatch(suffix.lower()))


def file_paths(path: str | None, source: str) -> tuple[str, str]:
    """What patterns are tried on: a file's path in its site, and its name as reported."""
    return path or "", source.replace(os.sep, "/").removeprefix("./")


def root_of(file: str, path: str) -> str:
    """The folder that a file's path in its site starts from."""
    return os.path.normpath(file + "/.." * len(path.split("/")))


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith(".") for part in path.parts)


def composed(path: str) -> str:
    """The path in NFC, as people type it. macOS may store é as a letter and a separate accent."""
    return normalize("NFC", path)


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """`*` matches slashes too, and a pattern that names a folder covers all that is in it, unless it ends in `$`."""
    forms = []
    for pattern in patterns:
        stem = _stem(pattern)
        for form in {stem, stem.replace("**/", "")}:
            forms += [form[:-1]] if form.endswith("$") else [form, f"{form}/*", f"{form}[?]*"]
    expression = re.compile("|".join(map(translate, forms)) or "(?!)")
    return lambda path: bool(expression.match(composed(path)))


def at_any_depth(pattern: str) -> tuple[str, str]:
    return pattern, f"*/{_stem(pattern)}"


def _stem(pattern: str) -> str:
    return composed(pattern).strip().replace("\\", "/").removeprefix("./").strip("/")


def chooser(include: Sequence[str], exclude: Sequence[str]) -> Callable[..., bool]:
    """Says whether a page is wanted, given each path that it goes by."""
    included, excluded = matcher(include or ["*"]), matcher(exclude)
    return lambda *paths: any(map(included, paths)) and not any(map(excluded, paths))
