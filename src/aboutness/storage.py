"""Where users' files go, how they get there whole, and which format they are in."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from aboutness.drafts import clear_numbered, draft_in
from aboutness.errors import AboutnessError
from aboutness.locks import locked

# For each system, the variable that names the user's data folder, and where that is otherwise.
_USER_DATA = {
    "linux": ("XDG_DATA_HOME", "~/.local/share"),
    "darwin": ("XDG_DATA_HOME", "~/Library/Application Support"),
    "win32": ("LOCALAPPDATA", "~/AppData/Local"),
}


class StoredFormat(NamedTuple):
    """A kind of file that users keep, and the version of it that this release writes."""

    name: str
    version: int

    def check(self, path: str | os.PathLike[str], name: object, version: object) -> None:
        """Call it before reading the rest, since a newer file may have another shape.

        Raises ValueError for a file of another kind, which each reader reports as it does any other damage.
        """
        if name != self.name or not isinstance(version, int) or version < 1:
            raise ValueError(f"it is not in the format {self.name}")
        if version > self.version:
            raise AboutnessError(
                f"{path} has format version {version}, and this release reads {self.version}: upgrade aboutness"
            )


def data_folder() -> Path:
    """Holds stored profiles and downloaded pipelines. ABOUTNESS_HOME moves it."""
    if home := os.environ.get("ABOUTNESS_HOME"):
        return Path(home)
    variable, usual = _USER_DATA.get(sys.platform, _USER_DATA["linux"])
    # The XDG specification says to ignore a relative path.
    named = Path(os.environ.get(variable, ""))
    # Path.expanduser would raise for a user with no home, as in some containers.
    return (named if named.is_absolute() else Path(os.path.expanduser(usual))) / "aboutness"  # noqa: PTH111


@contextmanager
def replacing(path: Path, *, sweep: bool = True) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is complete.

    `sweep` clears what killed runs left in the folder. Of many files in one folder, only the first needs it.
    """
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must be written to and never replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    if sweep:
        clear_numbered(path)
    with _blaming(path), draft_in(path.parent, sweep=sweep) as draft:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        try:
            draft.replace(path)
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
            import shutil

            # A file that is mounted by itself, as into a container, can only be written over.
            shutil.copyfile(draft, path)


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """Hold it from reading a file to replacing it, so that two runs take turns and neither's work is lost.

    It covers the whole folder, and so also the choice of a free name there.
    """
    if path.exists() and not path.is_file():
        yield
        return
    folder = path.resolve().parent
    folder.mkdir(parents=True, exist_ok=True)
    with _blaming(path), locked(folder / ".aboutness-update.lock"):
        yield


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """A full disk names no file, and the name of a draft or a lock means nothing to the user."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or Path(str(error.filename)).name.startswith(".aboutness-")):
            error.filename = str(path)
        raise
