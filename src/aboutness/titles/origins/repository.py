"""The repository around a site, and which of its files the user edits."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# What tools fill. Most repositories ignore these too, but not every project is in one.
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
        """Those that may hold what the user edits."""
        for entry in (entry for entry in listing(folder) if not named or named.fullmatch(entry.name)):
            if entry.name[0] != "." and entry.name not in _TOOL_FOLDERS and _is_folder(entry):
                path = Path(entry)
                if not self.ignores(path, is_folder=True) and not os.path.lexists(path / "pyvenv.cfg"):
                    yield path

    def _patterns_in(self, folder: Path) -> list[tuple[int, "GitIgnoreSpec"]]:
        """Nearest first, each with the length of the path that it starts from."""
        if folder not in self._patterns:
            if not self.root or not is_within(folder, self.root):
                return []
            self._patterns[folder] = [] if folder == self.root else self._patterns_in(folder.parent)
            # Git passes over a pattern that it cannot read, where the library refuses the whole file.
            with suppress(OSError, ValueError):
                lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines()
                from pathspec import GitIgnoreSpec

                own = (len(folder.as_posix().rstrip("/")) + 1, GitIgnoreSpec.from_lines(lines))
                self._patterns[folder] = [own, *self._patterns[folder]]
        return self._patterns[folder]


def listing(folder: Path) -> list[os.DirEntry[str]]:
    """In order of name. A folder that cannot be read is empty."""
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
