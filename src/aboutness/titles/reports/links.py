"""How a report leads to the files that it lists, without showing a client the auditor's own folders."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import TextIO
from urllib.parse import quote

from aboutness.titles.reports.sections import Outline, is_file
from aboutness.titles.results import Indexability, TitleResult
from aboutness.urls import is_address


def folder_link(pages: Sequence[TitleResult], outline: Outline, report: TextIO) -> str | None:
    """A relative link from the report to the folder that holds all its pages, such as ../site/.

    None if it would give away the name of a folder above that one, other than in a relative path that the user typed.
    """
    listed = zip(pages, outline.addresses, strict=True)
    files = ((page.source, address) for page, address in listed if not is_address(address) and is_file(page))
    if not (first := next(files, None)):
        return None
    source, address = first
    top = source[: -len(address)]
    try:
        steps = PurePath(os.path.relpath(top or os.curdir, _folder_of(report))).parts
    except ValueError:  # On Windows, they may be on two drives.
        return None
    named = PurePath(top).parts[-1:] if PurePath(top).is_absolute() else PurePath(top).parts
    if not {*steps} <= {*named, os.pardir}:
        return None
    return "".join(f"{quote(step, errors='surrogateescape')}/" for step in (os.curdir, *steps))


def _folder_of(report: TextIO) -> Path:
    name = getattr(report, "name", None)
    return Path(name).resolve().parent if isinstance(name, str) and Path(name).is_file() else Path.cwd()


def own_address(page: TitleResult) -> str | None:
    """Where a file says that it is on the web."""
    is_own = page.canonical and is_address(page.canonical) and page.indexability is not Indexability.CANONICALISED
    return page.canonical if is_own and not is_address(page.source) else None


def shown_source(page: TitleResult, address: str) -> str:
    return address if os.path.isabs(page.source) else page.source  # noqa: PTH117 (ten times as fast)
