"""Keeps the file that a command writes from replacing anything that it reads."""

import glob
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.html_report import is_report
from aboutness.page import Document, opens_as_page
from aboutness.sources.files.streams import STANDARD_INPUT, is_remote
from aboutness.sources.folders import PAGE_NAME
from aboutness.sources.inputs import Inputs, InputsLike, as_inputs
from aboutness.sources.lookup import find
from aboutness.urls import is_address

_HEAD_BYTES = 2**14
_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body|title)\b", re.IGNORECASE)


def apart_from(
    inputs: InputsLike,
    output: Path | None,
    needed: Iterable[str | Path | None] = (),
    *,
    suffixes: Collection[str] = (),
) -> Inputs:
    """Raises if `output` would overwrite an input, a web page or a `needed` file.

    Otherwise returns the inputs, with an earlier report of that name excluded from them.

    `suffixes` are those of the files, besides pages, that the command reads in a folder.
    """
    inputs = as_inputs(inputs)
    if output is None or str(output) == "-":
        return inputs
    if any(_is_same(output, Path(other)) for other in needed if other):
        raise _refusal(output, "the command needs this file")
    if not output.is_file():
        return inputs
    with output.open("rb") as file:
        # Without its null bytes, UTF-16 markup reads as ASCII.
        head = file.read(_HEAD_BYTES).replace(b"\0", b"")
    may_be_page, has_page_name = not is_report(head), bool(PAGE_NAME.fullmatch(output.name))
    # As happens with `--output *.html`, which a shell turns into a list of pages.
    if may_be_page and (opens_as_page(head) or (has_page_name and _PAGE.search(head))):
        raise _refusal(output, "this is a web page")
    named, place = list(_on_disk(inputs)), output.resolve()
    inside = [place.relative_to(up) for up in place.parents for name in named if _is_same(up, name)]
    is_read = (has_page_name and may_be_page) or output.suffix.lower() in suffixes
    if (inside and head and is_read) or any(_is_same(output, name) for name in named) or _is_piped_in(output, inputs):
        raise _refusal(output, "this is an input")
    earlier = [glob.escape(path.as_posix()) for path in inside if has_page_name]
    return replace(inputs, exclude=(*inputs.exclude, *earlier))


def _on_disk(inputs: Inputs) -> Iterator[Path]:
    for name in (os.fspath(name) for name in inputs.names if not isinstance(name, Document)):
        if name != STANDARD_INPUT and not is_address(name) and not is_remote(name):
            # A name that stands for nothing is reported when it is read.
            with suppress(AboutnessError, ValueError):
                yield from (Path(found.location) for found in find(name))


def _is_same(one: Path, other: Path) -> bool:
    """Whether two paths are one file, allowing for links and for disks that ignore letter case."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _is_piped_in(output: Path, inputs: Inputs) -> bool:
    with suppress(OSError):
        return STANDARD_INPUT in inputs.names and os.path.samestat(os.fstat(0), output.stat())
    return False


def _refusal(output: Path, reason: str) -> AboutnessError:
    return AboutnessError(f"{output}: {reason}, and the output would replace it; name another file")
