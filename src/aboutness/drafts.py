"""Hidden files and folders that hold work until it is complete. Those that a killed run left are cleared away."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aboutness.locks import is_abandoned, locked

_OURS = re.compile(r"\.aboutness-\w+\.(part|lock)")
# What file managers add to a folder, and what a new disk has at its top.
_SYSTEM_FILES = re.compile(
    r"\.DS_Store|Thumbs\.db|desktop\.ini|lost\+found|\.Trash(es|-\d+)|\.fseventsd|\.Spotlight-V100|"
    r"System Volume Information|\$RECYCLE\.BIN"
)


@contextmanager
def draft_in(folder: Path, *, sweep: bool = True) -> Iterator[Path]:
    """A free name for a file or folder, which is removed at the end. A lock beside it shows that it is in use."""
    if sweep:
        clear_abandoned(folder)
    draft = folder / f".aboutness-{os.urandom(8).hex()}.part"
    with locked(draft.with_suffix(".lock")):
        try:
            yield draft
        finally:
            _remove(draft)


def clear_abandoned(folder: Path) -> None:
    # Another user's drafts, or a folder that cannot be listed, must not stop this run.
    with suppress(OSError):
        for path in [path for path in folder.iterdir() if _OURS.fullmatch(path.name)]:
            with suppress(OSError):
                if is_abandoned(path.with_suffix(".lock")) and path.suffix == ".part":
                    _remove(path)


def clear_numbered(path: Path) -> None:
    """Release 0.1 named a file's draft after the file and the process, with no lock."""
    numbered = re.compile(rf"\.{re.escape(path.name)}\.\d+\.part")
    with suppress(OSError):
        for draft in [each for each in path.parent.iterdir() if numbered.fullmatch(each.name)]:
            draft.unlink()


def is_empty(folder: Path) -> bool:
    """True also where there are only drafts, or the system's own files."""
    if not folder.exists():
        return True
    return folder.is_dir() and all(
        _SYSTEM_FILES.fullmatch(path.name) or _OURS.fullmatch(path.name) or path.match(".*.part")
        for path in folder.iterdir()
    )


def _remove(draft: Path) -> None:
    if draft.is_dir():
        import shutil

        shutil.rmtree(draft)
    else:
        draft.unlink(missing_ok=True)
