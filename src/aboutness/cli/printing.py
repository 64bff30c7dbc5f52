"""Results go to standard output or a file; messages and progress go to standard error."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.storage import replacing
from aboutness.terminal import printable
from aboutness.urls import text_without_secrets


def tell(message: str) -> None:
    print(printable(text_without_secrets(message)), file=sys.stderr)


@contextmanager
def logging_in(words: Catalogue) -> Iterator[None]:
    """Translates the notes that the library logs."""
    import logging

    def translate(record: logging.LogRecord) -> bool:
        record.msg = words.translate(record.msg)
        return True

    logger = logging.getLogger("aboutness")
    logger.addFilter(translate)
    try:
        yield
    finally:
        logger.removeFilter(translate)


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a UTF-8 file that replaces `path` only once it is complete."""
    if path is None or str(path) == "-":
        yield sys.stdout
        # A failure to write then comes before any summary of the work.
        sys.stdout.flush()
        return
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        yield text
        text.detach()


@contextmanager
def progress(unit: str) -> Iterator[Callable[[int, int | None], None] | None]:
    """A callback that takes the count done and the total, if known, and draws a bar on a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from threading import RLock

    from tqdm import tqdm
    from tqdm.contrib import DummyTqdmFile

    # Worker processes may be forked while the bar is up, so it has no thread, and no lock to share with them.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    bar = tqdm(file=sys.stderr, unit=f" {unit}", leave=False, miniters=1, dynamic_ncols=True)

    def advance(done: int, total: int | None) -> None:
        bar.total = total
        bar.update(done - bar.n)

    # Messages go above the bar.
    with bar, redirect_stderr(DummyTqdmFile(sys.stderr)):
        yield advance
