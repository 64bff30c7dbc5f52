"""A profile's file: a zip of JSON, whose small summary can be read alone."""

import io
import json
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from aboutness.errors import AboutnessError
from aboutness.storage import StoredFormat, data_folder, replacing
from aboutness.titles.profiles.scope import ProfileScope
from aboutness.titles.profiles.summary import Calibration, LanguageSummary, ProfileSummary

if TYPE_CHECKING:
    from zipfile import ZipFile

FORMAT = StoredFormat("aboutness-profile", 1)
MAX_UNPACKED_BYTES = 2**31
MAX_LINE_BYTES = 2**24

_SUMMARY = "summary.json"
_ZIP_HEADER_BYTES = 30
_LOCAL = "file:///"


@dataclass(frozen=True)
class ProfileFile:
    path: Path
    content: bytes | None = None
    """The file's bytes, once `loaded`. Then it no longer matters if the file is replaced, or is on another machine."""

    def loaded(self) -> "ProfileFile":
        with self._reading():
            return ProfileFile(self.path.absolute(), self.path.read_bytes())

    def summary(self) -> ProfileSummary:
        with self.rows(_SUMMARY) as rows:
            (stored,) = rows
            FORMAT.check(self.path, FORMAT.name, stored["format"])
            languages = {
                code: LanguageSummary(
                    int(one["pages"]), one["calibration"] and Calibration.from_json(one["calibration"])
                )
                for code, one in stored["languages"].items()
            }
            return ProfileSummary(self._scope(stored), languages)

    def rescued_scope(self) -> ProfileScope | None:
        """The scope of a damaged profile, if it can be read. It comes first in the zip, so a cut-off file has it."""
        import zlib

        with suppress(AboutnessError), self._reading(), self.path.open("rb") as file:
            file.seek(_ZIP_HEADER_BYTES + len(_SUMMARY))
            line = zlib.decompressobj(-zlib.MAX_WBITS).decompress(file.read(MAX_LINE_BYTES), MAX_LINE_BYTES)
            return self._scope(json.loads(line))
        return None

    @contextmanager
    def rows(self, member: str) -> Iterator[Iterator[Any]]:
        """The JSON lines of one file in the zip. An error inside the `with` block is reported as a damaged profile."""
        with self._reading(), self._zip() as archive, archive.open(member) as file:
            lines = io.BufferedReader(file)  # type: ignore[type-var]
            yield map(json.loads, iter(lambda: lines.readline(MAX_LINE_BYTES), b""))

    def write(self, summary: ProfileSummary, members: Mapping[str, Iterable[Any]]) -> None:
        """The same pages give the same bytes."""
        from zipfile import ZIP_DEFLATED, ZipFile

        stored = {
            "format": FORMAT.version,
            "territory": asdict(summary.scope) | {"roots": list(map(self.relative, summary.scope.roots))},
            "languages": {
                code: {"pages": pages, "calibration": calibration and asdict(calibration)}
                for code, (pages, calibration) in summary.languages.items()
            },
        }
        with replacing(self.path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            for name, rows in {_SUMMARY: [stored], **members}.items():
                with archive.open(name, "w") as member:
                    member.writelines(json.dumps(row, separators=(",", ":")).encode() + b"\n" for row in rows)
            if _unpacked_size(archive) > MAX_UNPACKED_BYTES:
                raise AboutnessError(f"a profile holds at most {MAX_UNPACKED_BYTES >> 30} GiB; train on fewer pages")

    def relative(self, address: str) -> str:
        """A file's address relative to the profile's folder, so that a committed profile works in any checkout."""
        folder = self._own_folder
        if not (address.startswith(_LOCAL) and folder.startswith(_LOCAL)):
            return address
        inner, _, name = address.removeprefix("file://").rpartition("/")
        return f"./{posixpath.relpath(inner or '/', folder.removeprefix('file://'))}/{name}"

    def absolute(self, address: str) -> str:
        return urljoin(self.path.absolute().as_uri(), address) if address.startswith("./") else address

    @cached_property
    def _own_folder(self) -> str:
        """The address of the profile's folder. Empty in the user's data folder, where addresses stay absolute."""
        return "" if self.path.is_relative_to(data_folder()) else self.absolute("./")

    def _scope(self, stored: Any) -> ProfileScope:
        scope = ProfileScope(**{name: tuple(texts) for name, texts in stored["territory"].items()})
        return replace(scope, roots=tuple(map(self.absolute, scope.roots)))

    def _zip(self) -> "ZipFile":
        from zipfile import ZipFile

        archive = ZipFile(self.path if self.content is None else io.BytesIO(self.content))
        if _unpacked_size(archive) > MAX_UNPACKED_BYTES:
            archive.close()
            raise AboutnessError(f"{self.path}: over the limit of {MAX_UNPACKED_BYTES >> 30} GiB a profile, unpacked")
        return archive

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import zlib
        from zipfile import BadZipFile

        malformed = (LookupError, TypeError, ValueError, AttributeError, RuntimeError, EOFError)
        try:
            yield
        except OSError as error:
            raise AboutnessError(f"{self.path}: cannot read this profile: {error.strerror or error}") from error
        except (BadZipFile, zlib.error, *malformed) as error:
            cure = "remove it, or train it again with --replace"
            raise AboutnessError(f"{self.path}: this is damaged, or is not a profile; {cure}") from error


def _unpacked_size(archive: "ZipFile") -> int:
    return sum(member.file_size for member in archive.infolist())
