"""What differs between site generators. Nothing of a project is ever run."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aboutness.titles.origins.repository import listing
from aboutness.titles.origins.syntax.slots import SlotKind

Lookup = Callable[[str], list[str]]
"""Gives the values of a setting."""
ContentFolders = Iterator[tuple[Path, str]]
"""Each folder of sources, with the path in the site that its pages start with."""


class Generator(NamedTuple):
    name: str
    config: str
    """A pattern for the name of its settings file."""
    output: str
    """A pattern for where it builds by default, from the folder of its settings."""
    content: Callable[[Path, Lookup], ContentFolders]
    kinds: tuple[SlotKind, ...] = (SlotKind.FRONT_MATTER, SlotKind.HEADING)
    """Where it looks for a page's title, in order."""
    site_name: str = "title"
    """A pattern for the setting that names the site."""
    added_as: SlotKind | None = SlotKind.FRONT_MATTER
    """How a title is added to a source without changing its heading. None if we do not know."""
    takes_headings: bool = True
    """A page with no other title always gets its heading as its title."""
    slug_fields: tuple[str, ...] = ("slug",)
    """The fields of front matter that replace the last step of a page's address."""
    url_fields: tuple[str, ...] = ("permalink",)
    """The fields that replace the whole address."""
    moves_pages: bool = True
    """It or its plugins may give a page another name than its source's."""
    titles_make_addresses: bool = False
    """It or its plugins may name a page after its title."""
    takes_html: bool = False
    """Its templates put a title into the page as it is written, markup and all."""


def _folder(project: Path, setting: Lookup, name: str, default: str) -> Path:
    return project / next(iter(setting(name)), default)


def _whole(project: Path, _: Lookup) -> ContentFolders:
    yield project, ""


def _mkdocs(project: Path, setting: Lookup) -> ContentFolders:
    yield _folder(project, setting, "docs_dir", "docs"), ""


def _sphinx(project: Path, _: Lookup) -> ContentFolders:
    if any(entry.name.endswith((".rst", "index.md", "index.txt")) for entry in listing(project)):
        yield project, ""


def _hugo(project: Path, setting: Lookup) -> ContentFolders:
    named = [project / value for value in setting("contentDir")]
    usual = project / "content"
    # A mount is a list item in YAML, so its first key has a dash before it: "- source: docs".
    for source, target in zip(setting("(?:- +)?source"), setting("(?:- +)?target"), strict=False):
        kind, _, start = target.partition("/")
        if kind == "content" and project / source != usual:
            yield project / source, start
    if named or usual.is_dir():
        others = (folder for folder in named if not folder.is_relative_to(usual))
        yield from ((folder, "") for folder in (usual, *others, project / "static"))


def _jekyll(project: Path, setting: Lookup) -> ContentFolders:
    named = _folder(project, setting, "source", "")
    yield named if named.is_dir() else project, ""


def _docusaurus(project: Path, setting: Lookup) -> ContentFolders:
    versions = []
    with suppress(OSError, ValueError, TypeError, RecursionError):
        versions = [str(version) for version in json.loads((project / "versions.json").read_bytes())]
    # One version has no version in its addresses: the newest, unless the settings name another.
    plain = next(iter(setting("lastVersion")), [*versions, "current"][0])
    base = next((value for value in setting("routeBasePath") if "blog" not in value), "docs")
    named = (project / value for value in setting("path") if "doc" in value)
    docs = next(filter(Path.is_dir, named), project / "docs")
    parts = [
        (docs, "docs/current", f"{base}/{'' if plain == 'current' else 'next'}"),
        (project / "blog", "blog", "blog"),
        (project / "src" / "pages", "pages", ""),
    ]
    for version in versions:
        start = f"{base}/{'' if version == plain else version}"
        parts.append((project / "versioned_docs" / f"version-{version}", f"docs/version-{version}", start))
    for folder, plugin, start in parts:
        yield folder, start
        for locale in listing(project / "i18n"):
            yield Path(locale, f"docusaurus-plugin-content-{plugin}"), f"{locale.name}/{start}"
    yield project / "static", ""


_FRONT_MATTER, _HEADING = SlotKind.FRONT_MATTER, SlotKind.HEADING
MKDOCS = Generator(
    name="MkDocs",
    config=r"mkdocs\.ya?ml",
    output="site",
    content=_mkdocs,
    kinds=(SlotKind.NAV, _FRONT_MATTER, _HEADING),
    site_name="site_name",
    slug_fields=(),
    url_fields=(),
    titles_make_addresses=True,
    takes_html=True,
)
# Of MkDocs's usual themes, only this one puts a page's own title before its label.
MATERIAL = MKDOCS._replace(kinds=(_FRONT_MATTER, SlotKind.NAV, _HEADING))
SPHINX = Generator(
    name="Sphinx",
    config=r"conf\.py",
    output=r"(\.\./)?_?build(/.*)?",
    content=_sphinx,
    kinds=(SlotKind.DIRECTIVE, _HEADING, _FRONT_MATTER),
    site_name="project|html_title",
    added_as=SlotKind.DIRECTIVE,
    slug_fields=(),
    url_fields=(),
    moves_pages=False,
)
HUGO = Generator(
    name="Hugo",
    config=r"(hugo|config)\.(toml|ya?ml|json)",
    output="public",
    content=_hugo,
    kinds=(_FRONT_MATTER,),
    url_fields=("url",),
    takes_headings=False,
    titles_make_addresses=True,
)
JEKYLL = Generator(
    name="Jekyll",
    config=r"_config\.(ya?ml|toml)",
    output="_site",
    content=_jekyll,
    takes_headings=False,
    takes_html=True,
)
DOCUSAURUS = Generator(
    name="Docusaurus",
    config=r"docusaurus\.config\.\w+",
    output="build",
    content=_docusaurus,
    slug_fields=("slug", "id"),
    url_fields=(),
)
GENERATORS = (MKDOCS, SPHINX, HUGO, JEKYLL, DOCUSAURUS)
OTHER = Generator("the site's generator", "", "(?!)", _whole, added_as=None, titles_make_addresses=True)
"""An unknown generator, for a repository with a built site that none of the others built."""
_MAY_HOLD_SETTINGS = re.compile("|".join(["config", *(generator.config for generator in GENERATORS)]))


def configs_in(folder: Path) -> Iterator[tuple[Generator, list[Path]]]:
    """Each generator that has its settings here, with their files."""
    entries = [entry for entry in listing(folder) if _MAY_HOLD_SETTINGS.fullmatch(entry.name)]
    for generator in GENERATORS if entries else ():
        found = [entry for entry in entries if re.fullmatch(generator.config, entry.name)]
        if generator is HUGO:
            found += listing(folder / "config" / "_default")
        if found:
            yield generator, [*map(Path, found)]
