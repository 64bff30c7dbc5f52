"""The user's stored profiles, and which profile a page gets. The command line imports this, so it is light."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self
from urllib.parse import unquote

from aboutness.errors import AboutnessError
from aboutness.storage import data_folder

if TYPE_CHECKING:
    from aboutness.page import Page
    from aboutness.titles.profiles.file import ProfileFile
    from aboutness.titles.profiles.profile import Profile
    from aboutness.titles.profiles.scope import ProfileScope
    from aboutness.titles.profiles.summary import ProfileSummary
    from aboutness.titles.site.statistics import Contribution

SUFFIX = ".profile"
_NAME = re.compile(r"\w[\w.-]{0,99}")


class StoredProfile(NamedTuple):
    name: str
    path: Path
    summary: "ProfileSummary | None"
    problem: str | None
    """Why there is no summary."""


class _DamagedProfile(NamedTuple):
    name: str
    problem: str
    scope: "ProfileScope | None"

    def closeness(self, page: "Contribution", links: Sequence[tuple[str, str]]) -> int:
        """If the scope is lost too, go by the profile's name, which by default is the site's host or folder."""
        if self.scope:
            return self.scope.closeness(page, links)
        is_file = page.address.startswith("file:") and not page.site
        places = unquote(page.address).split("/")[1:-1] if is_file else [page.site]
        return int(self.name in map(_name_from, filter(None, places)))


class Profiles:
    """A rule for choosing each page's profile. Make one with `stored`, `named` or `none`."""

    def __init__(self, *, by_site: bool = False, fixed: "Profile | None" = None) -> None:
        self._by_site, self._fixed = by_site, fixed
        self._opened: dict[str, Profile] = {}
        self._warned_of: set[str] = set()

    @classmethod
    def stored(cls) -> Self:
        """Each page gets the stored profile of its own site, if there is one."""
        return cls(by_site=True)

    @classmethod
    def named(cls, profile: str | os.PathLike[str]) -> Self:
        """Every page gets this one: a file, or else the name of a stored profile."""
        name = os.fspath(profile)
        if Path(name).is_file():
            return cls(fixed=open_profile(Path(name).name, Path(name)))
        return cls(fixed=open_profile(name, _existing(name)))

    @classmethod
    def none(cls) -> Self:
        return cls()

    def pick(self, page: "Contribution", links: Iterable[tuple[str, str]]) -> "Profile | None":
        """A page's profile. If several fit it, the closest is taken, and then the one with the most pages."""
        if not (self._by_site and self._stored):
            return self._fixed
        links = list(links)
        fits = [(one.scope.closeness(page, links), one.pages, name) for name, one in self._summaries.items()]
        closeness, _, name = max(fits, default=(0, 0, ""))
        for damaged in self._damaged:
            # Going on without the site's own profile would silently change its results.
            if damaged.closeness(page, links) > closeness:
                raise AboutnessError(damaged.problem)
            if not damaged.scope and damaged.name not in self._warned_of:
                from aboutness.sources.pages import warn

                self._warned_of.add(damaged.name)
                warn(f"Not using the profile {damaged.name}: {damaged.problem}")
        return self._open(name) if closeness else None

    def for_page(self, page: "Page") -> "Profile | None":
        """As `pick`, for a page that has no digest yet. None is made unless there are profiles to choose among."""
        if not (self._by_site and self._stored):
            return self._fixed
        from aboutness.titles.reading.digest import digest
        from aboutness.titles.site.statistics import contribution

        found = digest(page)
        return self.pick(contribution(found), found.links)

    def __getstate__(self) -> dict[str, object]:
        """A cluster's workers have data folders of their own, so they are sent this machine's profiles."""
        for name in self._summaries if self._by_site else ():
            self._open(name)
        return vars(self)

    def _open(self, name: str) -> "Profile":
        if name not in self._opened:
            self._opened[name] = open_profile(name, stored_path(name))
        return self._opened[name]

    @cached_property
    def _stored(self) -> list[StoredProfile]:
        return list(list_profiles())

    @cached_property
    def _summaries(self) -> dict[str, "ProfileSummary"]:
        return {stored.name: stored.summary for stored in self._stored if stored.summary}

    @cached_property
    def _damaged(self) -> list[_DamagedProfile]:
        return [_DamagedProfile(one.name, one.problem, _scope_of(one)) for one in self._stored if one.problem]


def open_profile(name: str, path: Path) -> "Profile":
    from aboutness.titles.profiles.profile import Profile

    return Profile(name, _archive(path))


def list_profiles() -> Iterator[StoredProfile]:
    for path in _stored_paths():
        try:
            yield StoredProfile(path.stem, path, _archive(path).summary(), None)
        except AboutnessError as error:
            yield StoredProfile(path.stem, path, None, str(error))


def remove_profiles(*names: str) -> None:
    """If one of them is not stored, none is removed."""
    for path in {_existing(name) for name in names}:
        path.unlink()


def stored_path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise AboutnessError(f"{name!r} cannot name a profile: use up to 100 letters, digits, dots and hyphens")
    return data_folder() / "profiles" / f"{name}{SUFFIX}"


def name_for(scope: "ProfileScope") -> str:
    """The name of the site's stored profile, or else a new one from its host or folder."""
    others = {stored.name: known for stored in list_profiles() if (known := _scope_of(stored))}
    for name, known in others.items():
        if scope.is_same_site(known):
            return name
    stem = _name_from(next(iter(scope.places), "").rstrip("/").rpartition("/")[2])
    taken = set(map(str.lower, others))
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def _name_from(place: str) -> str:
    return re.sub(r"[^\w.]+", "-", place.lower()).strip("-.")[:80] or "site"


def _scope_of(stored: StoredProfile) -> "ProfileScope | None":
    return stored.summary.scope if stored.summary else _archive(stored.path).rescued_scope()


def _existing(name: str) -> Path:
    stored = {path.stem: path for path in _stored_paths()}
    if name not in stored:
        known = f"the stored ones are {', '.join(stored)}" if stored else "none is stored; `aboutness train` makes one"
        raise AboutnessError(f"there is no profile {name!r}: {known}")
    return stored[name]


def _stored_paths() -> list[Path]:
    return sorted(path for path in (data_folder() / "profiles").glob(f"*{SUFFIX}") if _NAME.fullmatch(path.stem))


def _archive(path: Path) -> "ProfileFile":
    from aboutness.titles.profiles.file import ProfileFile

    return ProfileFile(path)
