"""A page's path in its site, and the patterns that users choose paths with."""

import re
from collections.abc import Callable, Sequence
from fnmatch import translate
from urllib.parse import unquote, urlsplit


def url_path(url: str) -> str:
    """As a file under the site's folder would be named, with the query if there is one."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return unquote(parts.path).lstrip("/") + (f"?{parts.query}" if parts.query else "")


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """`*` matches slashes too, and a pattern that names a folder covers all that is in it."""
    forms = []
    for pattern in patterns:
        stem = pattern.strip().replace("\\", "/").removeprefix("./").strip("/")
        for form in {stem, stem.replace("**/", "")}:
            forms += [form, f"{form}/*", f"{form}[?]*"]
    expression = re.compile("|".join(map(translate, forms)) or "(?!)")
    return lambda path: bool(expression.match(path))
