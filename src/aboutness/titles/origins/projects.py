"""A generator's project: its settings, and its sources by the addresses that they may have."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from html import unescape
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from aboutness.titles.origins.documents import SUFFIXES, SourceText
from aboutness.titles.origins.generators import MATERIAL, MKDOCS, OTHER, Generator
from aboutness.titles.origins.repository import Repository, listing, read_bytes
from aboutness.titles.origins.routes import Route, letters, source_routes, with_and_without
from aboutness.titles.origins.syntax.config import label_slot, nav_labels, values
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind

# With an unknown generator, sources may be anywhere in the repository, so the search needs a limit.
MOST_FOLDERS_SEARCHED = 2000

_AS_WRITTEN = (SlotKind.FRONT_MATTER, SlotKind.NAV)


class SourceFile(NamedTuple):
    project: "Project"
    folder: Path
    """The content folder that it is in."""
    path: str
    """Its path in that folder."""
    start: str
    """The path in the site that the folder's pages start with."""

    @property
    def file(self) -> Path:
        return self.folder / self.path

    @property
    def include_folders(self) -> list[Path]:
        return [self.file.parent, self.project.folder, self.folder]

    def read(self) -> SourceText | None:
        return SourceText.read(self.file, self.project.generator)

    def routes(self, text: SourceText | None = None) -> list[Route]:
        """Where its page may be, by its file name and, if its `text` is given, by its front matter."""
        generator, fields = self.project.generator, text.front_matter if text else None
        slug, url = (fields.value(*names) if fields else "" for names in (generator.slug_fields, generator.url_fields))
        # A link to another site, or a pattern such as /:year/:title/, tells nothing.
        routes = source_routes(self.path, self.start, slug=slug, url="" if ":" in url else url)
        return list(dict.fromkeys(with_and_without(self.project.main_language, routes)))

    def slots(self, text: SourceText) -> list[Slot]:
        """Each title that is written for it, in the order in which its generator takes them."""
        project, order = self.project, (*self.project.generator.kinds, SlotKind.ELEMENT)
        slots = list(text.slots(self.include_folders))
        if not text.is_copied:
            slots += (label_slot(*label) for label in project.labels.get(self.path, ()))
        if project.generator.takes_html:
            slots = [slot._replace(text=unescape(slot.text)) if slot.kind in _AS_WRITTEN else slot for slot in slots]
        return sorted((slot for slot in slots if slot.kind in order), key=lambda slot: order.index(slot.kind))


class SourceIndex(NamedTuple):
    by_route: dict[Route, list[SourceFile]]
    """With the slugs and addresses of their front matter applied."""
    by_name: dict[str, list[tuple[SourceFile, list[Route]]]]
    """Each source with its routes, under the last step of each and under its title, which may become a slug."""


class Project:
    def __init__(self, folder: Path, generator: Generator, configs: list[Path], repository: Repository) -> None:
        self.folder, self.repository = folder, repository
        self.configs = _read_configs(configs)
        if generator is MKDOCS:
            self.configs += _read_configs(folder / name for name in self.setting("INHERIT"))
            generator = MATERIAL if any("material" in name for name in self.setting("theme|name")) else generator
        self.generator = generator
        self.content = [
            (Path(os.path.normpath(path)), start) for path, start in generator.content(folder, self.setting)
        ]
        self.main_language = [*self.setting("defaultContentLanguage|default_language"), "en"][0]
        self._outputs = set(map(os.path.normpath, self.setting("site_dir|publishDir|destination")))

    def setting(self, name: str) -> list[str]:
        return [value for config in self.configs for _, value in values(config, name)]

    def builds_into(self, folder: Path) -> bool:
        """Whether that is the generator's usual place, or the one that the settings name."""
        path = os.path.relpath(folder, self.folder)
        return path in self._outputs or re.fullmatch(self.generator.output, path.replace(os.sep, "/")) is not None

    @cached_property
    def site_names(self) -> dict[str, tuple[Path, int]]:
        """The site's names in the settings, as `letters`, each with the first file and line that give it."""
        names: dict[str, tuple[Path, int]] = {}
        for config in self.configs:
            for line, name in values(config, self.generator.site_name):
                names.setdefault(letters(name), (config.file.path, line))
        names.pop("", None)
        return names

    @cached_property
    def labels(self) -> dict[str, list[tuple[FileText, tuple[int, int]]]]:
        """For a source's path, where MkDocs's `nav` gives it a label."""
        labels = defaultdict(list)
        for config in self.configs if SlotKind.NAV in self.generator.kinds else ():
            for path, span in nav_labels(config):
                labels[path].append((config, span))
            if labels:
                break
        return labels

    @cached_property
    def sources(self) -> list[SourceFile]:
        found = []
        for top, start in self.content:
            for folder in islice(self._folders(top), MOST_FOLDERS_SEARCHED if self.generator is OTHER else None):
                under = PurePosixPath(folder.relative_to(top))
                names = (entry.name for entry in listing(folder) if entry.name.lower().endswith(SUFFIXES))
                found += [SourceFile(self, top, str(under / name), start) for name in names if name[0] != "."]
        return found

    @cached_property
    def by_path(self) -> dict[Route, list[SourceFile]]:
        """The sources by the routes that their file names give them. No file is read for this."""
        index = defaultdict(list)
        for source in self.sources:
            for route in source.routes():
                index[route].append(source)
        return index

    @cached_property
    def by_content(self) -> SourceIndex:
        """This reads every source, so it is used only for a page that `by_path` does not explain."""
        index = SourceIndex(defaultdict(list), defaultdict(list))
        for source in self.sources if self.generator.moves_pages else ():
            if (text := source.read()) and not text.is_copied:
                routes = source.routes(text)
                titles = (letters(slot.text) for slot in source.slots(text)[:1])
                for route in routes:
                    index.by_route[route].append(source)
                for name in {*("".join(route[-1:]) for route in routes), *titles}:
                    index.by_name[name].append((source, routes))
        return index

    @cached_property
    def included(self) -> set[Path]:
        """The files that some source includes. This reads every source."""
        return {
            path.resolve()
            for source in self.sources
            if (text := source.read())
            for path in text.includes(source.include_folders, len(text.source.text))
        }

    def _folders(self, top: Path) -> Iterator[Path]:
        pending, seen = [top], set()
        while pending:
            folder = pending.pop()
            # A symbolic link may lead to a folder above, and so round in a circle.
            if (real := folder.resolve()) not in seen and (folder == top or not top.resolve().is_relative_to(real)):
                seen.add(real)
                yield folder
                pending += (each for each in self.repository.subfolders(folder) if not self.builds_into(each))


def _read_configs(paths: Iterable[Path]) -> list[FileText]:
    return [FileText.of(path.resolve(), data) for path in paths if (data := read_bytes(path))]
