"""Origins where no generator that the tests can run is at work: pages written by hand, and other generators."""

import os

import pytest
from generated_sites import BIKE, BREAD, TUNING, audited, origins
from pages import BICYCLE, GUITAR, SOURDOUGH, html, site, write

from aboutness import Document, Workers, analyse, plan_fixes


@pytest.fixture
def repository(tmp_path):
    (tmp_path / ".git").mkdir()
    return tmp_path


def test_a_page_written_by_hand_is_its_own_origin(repository):
    write(repository / "www", {"a.html": "\n\n" + html("Bread"), "b/c.html": html(None)})
    assert origins(repository / "www") == {"a.html": "www/a.html:3", "b/c.html": "www/b/c.html:1"}


def test_with_no_repository_the_working_folder_stands_in(tmp_path, monkeypatch):
    write(tmp_path / "www", {"a.html": html("Bread")})
    assert origins(tmp_path / "www") == {"a.html": None}
    monkeypatch.chdir(tmp_path)
    assert origins("www") == {"a.html": "www/a.html:1"}
    assert next(analyse(Document("www/a.html", html=html("Bread")))).origin is None


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "out/\n"},
        {"out/.gitignore": "*.html\n"},
        {".gitignore": "build\\\n!\n*.[z-a]\nout/\n"},
        {"out/a.html": html("Bread", head='<meta name="generator" content="Doxygen">')},
    ],
    ids=["folder ignored", "file ignored", "malformed patterns", "generator"],
)
def test_a_page_that_something_built_is_not_its_own_origin(repository, files):
    write(repository, {"out/a.html": html("Bread"), **files})
    assert origins(repository / "out") == {"a.html": None}
    [edit] = plan_fixes(repository / "out", titles={"a.html": SOURDOUGH}).edits
    assert "the next build will undo this" in edit.note


def test_a_site_written_by_hand_is_not_taken_for_the_build_of_the_docs_beside_it(repository):
    docs = {"docs/conf.py": "", "docs/index.rst": "Bikes\n=====\n", "docs/about.rst": f"About\n=====\n\n{TUNING}"}
    write(repository, {**docs, "www/index.html": html("Bikes", BICYCLE), "www/about.html": html("About")})
    assert origins(repository / "www") == {"index.html": "www/index.html:1", "about.html": "www/about.html:1"}


def test_a_linked_source_is_named_as_git_has_it_and_a_generated_one_is_no_origin(repository):
    sources = {"README.md": f"# {BICYCLE}\n", "docs/api/bread.md": f"# {SOURDOUGH}\n", ".gitignore": "api/\n"}
    write(repository, {"mkdocs.yml": "site_name: Craft Notes\n", **sources})
    (repository / "docs/bike.md").symlink_to("../README.md")
    (repository / "docs/loop").symlink_to("..")
    write(
        repository / "site", {"index.html": html("Home"), "bike.html": html(BICYCLE), "api/bread.html": html(SOURDOUGH)}
    )
    assert origins(repository / "site") == {"index.html": None, "bike.html": "README.md:1", "api/bread.html": None}


def test_a_source_outside_the_repository_is_neither_named_nor_written(tmp_path):
    write(tmp_path, {"elsewhere/bike.md": "---\ntitle: Bikes\n---\n", "project/.git": "gitdir: x"})
    write(tmp_path / "project", {"mkdocs.yml": "docs_dir: ../elsewhere\n", "site/bike.html": html("Bikes")})
    assert origins(tmp_path / "project/site") == {"bike.html": None}
    [refusal] = plan_fixes(tmp_path / "project/site", titles={"bike.html": BICYCLE}).refusals
    assert refusal.reason.endswith("is outside the project")


def test_a_page_that_asks_for_the_home_pages_address_comes_before_a_readme(repository):
    sources = {
        "_config.yml": "",
        "README.md": f"# How to build this site\n\n{TUNING}",
        "pages/home.md": f"---\npermalink: /\n---\n{BIKE}",
    }
    write(repository, {**sources, "_site/index.html": html("Craft Notes", BICYCLE)})
    assert origins(repository / "_site") == {"index.html": "pages/home.md:1"}


def test_docusaurus_has_versions_translations_and_numbered_files(repository):
    bike = f"# {BICYCLE}\n\n{BIKE}"
    sources = {
        "docusaurus.config.js": "export default {\n  title: 'Craft Notes',\n};\n",
        "versions.json": '["2.0", "1.0"]',
        "docs/01-repairs/02-bike.mdx": f"import Tabs from '@theme/Tabs';\n\n{bike}",
        "docs/music/music.md": "---\ntitle: Guitars\n---\n",
        "docs/sky/README.md": "---\nid: intro\ntitle: Meteors\n---\n",
        "docs/dough.md": "---\nid: bread\ntitle: Starters\n---\n",
        "versioned_docs/version-2.0/01-repairs/02-bike.md": bike,
        "versioned_docs/version-1.0/01-repairs/02-bike.md": bike,
        "i18n/fr/docusaurus-plugin-content-docs/version-2.0/01-repairs/02-bike.md": bike,
        "blog/2020-01-02-hello/index.md": "---\nslug: welcome\ntitle: Hello\n---\n",
    }
    pages = {
        "docs/next/repairs/bike": (BICYCLE, "docs/01-repairs/02-bike.mdx:3"),
        "docs/next/music": ("Guitars", "docs/music/music.md:2"),
        "docs/next/sky": ("Meteors", "docs/sky/README.md:3"),
        "docs/next/bread": ("Starters", "docs/dough.md:3"),
        "docs/repairs/bike": (BICYCLE, "versioned_docs/version-2.0/01-repairs/02-bike.md:1"),
        "docs/1.0/repairs/bike": (BICYCLE, "versioned_docs/version-1.0/01-repairs/02-bike.md:1"),
        "fr/docs/repairs/bike": (BICYCLE, "i18n/fr/docusaurus-plugin-content-docs/version-2.0/01-repairs/02-bike.md:1"),
        "blog/welcome": ("Hello", "blog/2020-01-02-hello/index.md:3"),
        "blog/tags/hello": ("Hello", None),
    }
    built = {f"build/{path}/index.html": html(f"{title} | Craft Notes", BICYCLE) for path, (title, _) in pages.items()}
    write(repository / "website", sources | built)
    expected = {f"{path}/index.html": origin and f"website/{origin}" for path, (_, origin) in pages.items()}
    assert origins(repository / "website/build") == expected


def test_of_an_unknown_generator_a_source_needs_the_pages_name_title_and_text(repository):
    sources = {
        ".gitignore": "dist\n",
        "src/notes/bike.md": f"---\ntitle: Bikes\n---\n{BIKE}",
        "src/notes/music.md": f"# Guitars\n\n{TUNING}",
        "bread.md": f"# Bread\n\n{TUNING}",
        "node_modules/x/bread.md": f"# Bread\n\n{BREAD}",
    }
    pages = {"bike.html": html("Bikes", BICYCLE), "music.html": html("Guitars", GUITAR), "bread.html": html("Bread")}
    output = write(write(repository, sources) / "dist", pages)
    assert origins(output) == {
        "bike.html": "src/notes/bike.md:2",
        "music.html": "src/notes/music.md:1",
        "bread.html": None,
    }
    [refusal] = plan_fixes(output, titles={"music.html": GUITAR}).refusals
    assert refusal.reason == "its title is its visible heading, which --headings rewrites"


def test_sources_whose_names_differ_only_in_punctuation_are_told_apart(repository):
    write(
        repository, {"mkdocs.yml": "", "docs/change_log/index.md": "# Change log", "docs/changelog.md": "# Changelog"}
    )
    write(repository / "site", {"change_log/index.html": html("Change log"), "changelog/index.html": html("Changelog")})
    assert [*origins(repository / "site").values()] == ["docs/change_log/index.md:1", "docs/changelog.md:1"]


def test_two_sources_that_fit_equally_give_no_origin(repository):
    twins = {f"content/{folder}/bike.md": f"---\ntitle: Bikes\n---\n{BIKE}" for folder in ("old", "new")}
    write(repository, {"hugo.toml": "", **twins, "public/2020/bike.html": html("Bikes", BICYCLE)})
    assert origins(repository / "public") == {"2020/bike.html": None}


def test_folders_that_tools_fill_are_never_listed(repository, monkeypatch):
    filled = {f"{folder}/deep/a.md": "" for folder in ("node_modules", "env", "cache", ".tox")}
    write(repository, {"_config.yml": "", ".gitignore": "cache\n", "env/pyvenv.cfg": "", "notes/b.md": "", **filled})
    write(repository / "_site", site())
    listed, scandir = set(), os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.add(os.path.relpath(path, repository)) or scandir(path))
    audited(repository / "_site")
    assert "notes" in listed
    assert not any(path.startswith(("node_modules", "env", "cache", ".tox")) for path in listed)


def test_workers_find_the_same_origins(repository):
    sources = {f"docs/{number}.md": f"# Page {number}\n" for number in range(300)}
    write(repository, {"mkdocs.yml": "", **sources})
    write(repository / "site", {f"{number}.html": html(f"Page {number}") for number in range(300)})
    assert {page.origin.file for page in analyse(repository / "site", workers=Workers(2))} == sources.keys()
