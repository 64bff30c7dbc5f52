"""The repository around a site, and which of its files the user edits."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.page import MAX_PAGE_BYTES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# Folders that tools write. Most repositories ignore these too, but not every project is in one.
_TOOL_FOLDERS = frozenset({"node_modules", "vendor", "site-packages", "__pycache__", "_site", "_build"})


def repository_root(folder: Path) -> Path | None:
    return next(filter(is_repository_root, (folder, *folder.parents)), None)


def is_repository_root(folder: Path) -> bool:
    return os.access(f"{folder}/.git", os.F_OK)


def is_within(path: Path, folder: Path) -> bool:
    """As `is_relative_to`, which is several times as slow."""
    return path.parts[: len(folder.parts)] == folder.parts


class Repository:
    """Git itself is never run: it may be absent, and a checkout's settings can make it run other programs."""

    def __init__(self, root: Path | None) -> None:
        """With no root, it stands for files that are in no repository, of which none is ignored."""
        self.root = root
        self._patterns: dict[Path, list[tuple[int, GitIgnoreSpec]]] = {}

    def ignores(self, path: Path, *, is_folder: bool = False) -> bool:
        if not self.root:
            return False
        name = path.as_posix() + "/" * is_folder
        verdicts = (patterns.check_file(name[skipped:]).include for skipped, patterns in self._patterns_in(path.parent))
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def subfolders(self, folder: Path, named: re.Pattern[str] | None = None) -> Iterator[Path]:
        """The subfolders that are not hidden, ignored or a tool's, and that match `named` if it is given."""
        for entry in (entry for entry in listing(folder) if not named or named.fullmatch(entry.name)):
            if entry.name[0] != "." and entry.name not in _TOOL_FOLDERS and _is_folder(entry):
                path = Path(entry)
                if not self.ignores(path, is_folder=True) and not os.path.lexists(path / "pyvenv.cfg"):
                    yield path

    def _patterns_in(self, folder: Path) -> list[tuple[int, "GitIgnoreSpec"]]:
        """The .gitignore files that apply in a folder, nearest first, each with the length of its own folder's path."""
        if folder not in self._patterns:
            if not self.root or not is_within(folder, self.root):
                return []
            self._patterns[folder] = [] if folder == self.root else self._patterns_in(folder.parent)
            if data := read_bytes(folder / ".gitignore"):
                own = (len(folder.as_posix().rstrip("/")) + 1, _ignore_patterns(data))
                self._patterns[folder] = [own, *self._patterns[folder]]
        return self._patterns[folder]


def _ignore_patterns(data: bytes) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    patterns = []
    for line in data.decode("utf-8-sig", "surrogateescape").splitlines():
        # Git skips a malformed line such as "build\", where the library would refuse the whole file.
        with suppress(ValueError, re.error):
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns)


def listing(folder: Path) -> list[os.DirEntry[str]]:
    """In order of name. A folder that cannot be read is empty."""
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def read_bytes(path: Path) -> bytes | None:
    """None for what is no plain file, is larger than a page may be, or cannot be read."""
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_PAGE_BYTES else None
    except (OSError, ValueError):
        return None


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
