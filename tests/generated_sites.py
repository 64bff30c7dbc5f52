"""Small projects, written for these tests, and the real generators that build them."""

import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest
from pages import BICYCLE, GUITAR, METEORS, SOCKS, SOURDOUGH, SUBJECTS, html, write

from aboutness import Workers, analyse

BREAD, BIKE, TUNING, SKY, WOOL = SUBJECTS.values()


class Site(NamedTuple):
    command: tuple[str, ...]
    output: str
    files: dict[str, str]
    origins: dict[str, str | None]
    """For each built page: its origin, as file:line."""

    def made_in(self, folder):
        (write(folder, self.files) / ".git").mkdir(exist_ok=True)
        return self.build(folder)

    def build(self, folder):
        if not shutil.which(self.command[0]):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"put {self.command[0]} on the PATH")
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(self.command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return folder / self.output


def audited(folder, **options):
    return {result.path: result for result in analyse(folder, workers=Workers(1), **options)}


def origins(folder):
    return {path: page.origin and "{}:{}".format(*page.origin) for path, page in audited(folder).items()}


def _mkdocs(theme, both):
    return Site(
        (sys.executable, "-m", "mkdocs", "build", "-q"),
        "site",
        {
            ".gitignore": "/site\n",
            "mkdocs.yml": f"site_name: Craft Notes\ndocs_dir: manual\ntheme:\n  name: {theme}\n"
            "nav:\n  - index.md\n  # - Old: bike.md\n  - Repairs:\n    - 'Bikes: punctures': bike.md\n"
            "  - Night sky: sky.md\n  - bread.md\n",
            "manual/index.md": f"# Welcome\n\n{WOOL}\n",
            "manual/bike.md": f"# {BICYCLE}\n\n{BIKE}\n",
            "manual/sky.md": f"---\ntitle: Meteors\n---\n# {METEORS}\n\n{SKY}\n",
            "manual/bread.md": f'---\ntags: [bread]\ntitle: "Starters" # short\n---\n# {SOURDOUGH}\n\n{BREAD}\n',
            "manual/music/README.md": f"# Tuning a `guitar` by *ear*\n\n{TUNING}\n",
            "manual/socks.md": f"author: me\n\n{SOCKS}\n====\n\n{WOOL}\n",
            "manual/spare-parts.md": f"{BIKE}\n",
            "manual/print.html": html("A page to print", GUITAR),
        },
        {
            "404.html": None,
            "index.html": "mkdocs.yml:1",
            "bike/index.html": "mkdocs.yml:9",
            "sky/index.html": both,
            "bread/index.html": "manual/bread.md:3",
            "music/index.html": "manual/music/README.md:1",
            "socks/index.html": "manual/socks.md:3",
            "spare-parts/index.html": "manual/spare-parts.md:1",
            "print.html": "manual/print.html:1",
        },
    )


SPHINX = Site(
    (sys.executable, "-m", "sphinx", "-qW", "docs/source", "docs/build/html"),
    "docs/build/html",
    {
        "README.rst": f"{SOCKS}\n{'=' * 30}\n\n{WOOL}\n",
        "docs/source/conf.py": "project = 'Craft Notes'\nextensions = ['myst_parser']\n",
        "docs/source/index.rst": ".. A comment\n\n=========\n Welcome\n=========\n\n"
        ".. toctree::\n   :numbered:\n\n   bike\n\n.. toctree::\n\n   music/index\n   sky\n   socks\n   bread\n\n"
        "See :ref:`bikes` and :ref:`sky`.\n",
        "docs/source/bike.rst": f".. _bikes:\n\nMending a ``bicycle`` :abbr:`puncture`\n{'-' * 40}\n\n{BIKE}\n",
        "docs/source/music/index.rst": f".. title:: Guitars\n\n{GUITAR}\n{'=' * 30}\n\n{TUNING}\n",
        "docs/source/sky.md": f"---\ntitle: Unused\n---\n(sky)=\n# {METEORS}\n\n{SKY}\n",
        "docs/source/socks.rst": ".. include:: ../../README.rst",
        "docs/source/bread.rst": ".. include:: bread.rst.inc\n",
        "docs/source/bread.rst.inc": f"{SOURDOUGH}\n{'=' * 40}\n\n{BREAD}\n",
    },
    {
        "index.html": "docs/source/index.rst:4",
        "bike.html": "docs/source/bike.rst:3",
        "music/index.html": "docs/source/music/index.rst:1",
        "sky.html": "docs/source/sky.md:5",
        "socks.html": "README.rst:1",
        "bread.html": "docs/source/bread.rst.inc:1",
        "genindex.html": None,
        "search.html": None,
    },
)

_HUGO_PAGE = (
    '<!doctype html><html><head><meta charset="utf-8"><title>{{ if not .IsHome }}{{ .Title }} | {{ end }}'
    "{{ .Site.Title }}</title></head><body><h1>{{ .Title }}</h1>{{ .Content }}%s</body></html>"
)
HUGO = Site(
    ("hugo", "--quiet"),
    "public",
    {
        "config.toml": 'baseURL = "https://example.org/"\ntitle = "Craft Notes"\n[permalinks]\n'
        'posts = "/:year/:title/"\n[taxonomies]\ntag = "tags"\n'
        "[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n",
        "layouts/_default/single.html": _HUGO_PAGE % "",
        "layouts/_default/list.html": _HUGO_PAGE % "{{ range .Pages }}{{ .Content }}{{ end }}",
        "content/contact.md": "---\ntitle: Contact\n---\n",
        "content/contact.fr.md": "---\nweight: 1\ntitle: Contact\n---\n",
        "content/guides/_index.md": "---\nTitle: >-\n  All our\n  guides\n---\n",
        "content/guides/Flat Tyre/index.md": f"+++\nslug = 'bike'\ntitle = 'Bikes'\n"
        f"[params]\ntitle = 'No'\n+++\n{BIKE}\n",
        "content/guides/music.md": f'{{\n  "url": "/strings/",\n  "title": "Guitars"\n}}\n{TUNING}\n',
        "content/guides/untitled.md": f"+++\nweight = 1\n+++\n{WOOL}\n",
        "content/posts/first.md": f"---\ntitle: Bread\ndate: 2020-01-02\ntags: [bread]\n---\n{BREAD}\n",
    },
    {
        "index.html": "config.toml:2",
        "fr/index.html": "config.toml:2",
        "en/index.html": None,
        "contact/index.html": "content/contact.md:2",
        "fr/contact/index.html": "content/contact.fr.md:3",
        "guides/index.html": "content/guides/_index.md:2",
        "guides/bike/index.html": "content/guides/Flat Tyre/index.md:3",
        "strings/index.html": "content/guides/music.md:3",
        "guides/untitled/index.html": "content/guides/untitled.md:1",
        "2020/bread/index.html": "content/posts/first.md:2",
        "posts/index.html": None,
        "tags/index.html": None,
        "fr/tags/index.html": None,
        "tags/bread/index.html": None,
    },
)

JEKYLL = Site(
    ("jekyll", "build", "-q", "--disable-disk-cache"),
    "_site",
    {
        "_config.yml": "title: Craft Notes\ncollections:\n  guides: {output: true}\n"
        "defaults:\n  - {scope: {path: ''}, values: {layout: page}}\n",
        "_layouts/page.html": html("{{ page.title }} at {{ site.title }}", body="{{ content }}"),
        "index.html": f"---\ntitle: Welcome\n---\n<p>{WOOL}",
        "about.md": f"---\npermalink: /who/\ntitle: 'Who we''re'\n---\n{SKY}\n",
        "_guides/bike.markdown": f"---\r\ntitle: Bikes\r\n---\r\n{BIKE}\r\n",
        "_posts/2020-01-02-bread.md": f"---\ncategory: food\ntitle: Starters\n---\n{BREAD}\n",
        "_posts/2021-03-04-bread.md": f"---\ntitle: Starters\n---\n{BREAD}\n",
    },
    {
        "index.html": "index.html:2",
        "who/index.html": "about.md:3",
        "guides/bike.html": "_guides/bike.markdown:2",
        "food/2020/01/02/bread.html": "_posts/2020-01-02-bread.md:3",
        "2021/03/04/bread.html": "_posts/2021-03-04-bread.md:2",
    },
)

MKDOCS = _mkdocs("mkdocs", "mkdocs.yml:10")
SITES = {
    "mkdocs": MKDOCS,
    "material": _mkdocs("material", "manual/sky.md:2"),
    "sphinx": SPHINX,
    "hugo": HUGO,
    "jekyll": JEKYLL,
}
