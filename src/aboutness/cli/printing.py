"""Results go to standard output or a file; messages and progress go to standard error."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from aboutness.errors import AboutnessError
from aboutness.storage import replacing
from aboutness.terminal import printable


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def output(path: Path | None, inputs: Iterable[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a UTF-8 file that replaces `path` only once it is complete."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    if path.is_file() and path.resolve() in (Path(name).resolve() for name in inputs):
        raise AboutnessError(f"{path}: this is an input, and the output would replace it; name another file")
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
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), unit, bars.TimeRemainingColumn())
    # No refresh thread: worker processes may be forked while the bar is up.
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(unit, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
