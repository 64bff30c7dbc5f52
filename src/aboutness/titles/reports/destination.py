"""Keeps a report and the pages that it is about out of each other's way."""

import glob
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.sources import Inputs

REPORT_TITLE = "Page title audit"

_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body|title)\b", re.IGNORECASE)


def apart_from(inputs: Inputs, report: Path, others: Iterable[str | Path | None]) -> Inputs:
    """The inputs without an earlier report of this name. It must not replace a page, an input or one of `others`."""
    if report.resolve() in (Path(other).resolve() for other in others if other):
        raise AboutnessError(f"{report}: the command needs this file, and the report would replace it; name another")
    if not report.is_file():
        return inputs
    named = [Path(name).resolve() for name in inputs.names if not isinstance(name, Document) and os.path.exists(name)]  # noqa: PTH110
    with report.open("rb") as file:
        head = file.read(2048)
    is_ours = f"<title>{REPORT_TITLE}".encode() in head
    # As happens with `--output *.html`, which a shell turns into a list of pages.
    if not is_ours and report.suffix.lower() in (".html", ".htm") and _PAGE.search(head):
        raise AboutnessError(f"{report}: this is a web page, and the report would replace it; name another file")
    if (place := report.resolve()) in named:
        raise AboutnessError(f"{report}: this is an input, and the report would replace it; name another file")
    inside = (glob.escape(place.relative_to(folder).as_posix()) for folder in named if place.is_relative_to(folder))
    return replace(inputs, exclude=(*inputs.exclude, *inside))
