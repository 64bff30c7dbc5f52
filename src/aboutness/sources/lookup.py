"""Finds the files, folders and pipes that names stand for."""

import glob
import os
import re
from pathlib import Path, PurePath
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind
from aboutness.sources.files.streams import STANDARD_INPUT, cause, is_remote, remote_storage
from aboutness.sources.folders import PageFile, is_page_name, local_folder, remote_folder
from aboutness.sources.shards import WorkItem

_WILDCARD = re.compile(r"[*?[]")
_LOCAL_SERVER = re.compile(r"(localhost|[\d.]{7,15})(:\d+)?(/|$)")
# Two letters make a country, but also the suffix of a script, a Markdown file or a compressed one.
_HOST = re.compile(r"www\.|[\w-][\w.-]*\.(com|org|net|edu|gov|info|(?!gz|xz|md|py|js|sh)[a-z]{2})(:\d+)?(/|$)")


class FoundInput(NamedTuple):
    """Something that was named and exists."""

    name: str
    location: str
    is_folder: bool = False
    size: int | None = None
    """None for a pipe, which can be read only once."""


def find(name: str) -> list[FoundInput]:
    """What a name stands for. Wildcards are expanded here for remote storage, and for shells that leave them."""
    if name == STANDARD_INPUT:
        return [FoundInput(name, name)]
    try:
        return [_examine(name)]
    except OSError as error:
        if matches := _WILDCARD.search(name) and _expand(name):
            return [_examine(match) for match in matches]
        reason = "no such file or folder" if isinstance(error, FileNotFoundError) else cause(error)
        scheme = "http" if _LOCAL_SERVER.match(name) else "https" if _HOST.match(name) else None
        hint = f"; for a site, write {scheme}://{name}" if scheme else ""
        raise AboutnessError(f"{name}: {reason}{hint}") from error


def listed_items(found: FoundInput, root: str | os.PathLike[str] | None, *, pdf: bool) -> list[WorkItem] | None:
    """The pages of a folder or of a page's own file, which can be counted before any is read."""
    prefix = _prefix(found, root)
    if found.is_folder:
        name = found.name
        return list(remote_folder(name, pdf=pdf) if is_remote(name) else local_folder(name, prefix, pdf=pdf))
    filename = PurePath(found.name).name
    path = prefix + filename
    if filename.lower().endswith((".svg", ".svgz")):
        return [Document(found.name, path=path, obstacle=Obstacle(ObstacleKind.NOT_HTML, message("obstacle.svg")))]
    if found.size is not None and is_page_name(filename, pdf=pdf):
        return [PageFile(found.name, found.location, path, found.size, pdf)]
    return None


def _prefix(found: FoundInput, root: str | os.PathLike[str] | None) -> str:
    """The path from the site's `root` to a folder, or to a file's folder. Empty if it is not under the root."""
    if root is None or is_remote(found.location):
        return ""
    location, top = Path(found.location), Path(root).resolve()
    folder = (location if found.is_folder else location.parent).resolve()
    return "".join(f"{name}/" for name in folder.parts[len(top.parts) :]) if folder.is_relative_to(top) else ""


def _examine(name: str) -> FoundInput:
    if is_remote(name):
        storage, path = remote_storage(name)
        details = storage.info(path)
        return FoundInput(name, name, details["type"] == "directory", details["size"])
    if not name:
        raise AboutnessError("an input's name is empty")
    status = Path(name).stat()
    size = status.st_size if S_ISREG(status.st_mode) else None
    return FoundInput(name, str(Path(name).absolute()), S_ISDIR(status.st_mode), size)


def _expand(pattern: str) -> list[str]:
    if not is_remote(pattern):
        return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 (pathlib takes no absolute pattern)
    storage, path = remote_storage(pattern)
    return [storage.unstrip_protocol(match) for match in sorted(storage.glob(path))]
