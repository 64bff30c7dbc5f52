"""Origins and fixes, on sites that the real generators build and then build again."""

import shutil

import pytest
from generated_sites import HUGO, MKDOCS, SITES, SPHINX, audited, origins
from pages import BICYCLE, METEORS, SOCKS, html, site as craft_notes, write

from aboutness import Document, Workers, plan_fixes, read_page

# Each format has signs of its own that a title must not be read as.
AWKWARD = 'It\'s #{}: "*a*" [b] `c` <i>d</i> R&D \\ é 日本 {{{{ e }}}} f_'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Builds each site once, and gives a copy of it, with its times."""
    made = {}

    def copy(site, folder):
        if id(site) not in made:
            site.made_in(project := tmp_path_factory.mktemp("project"))
            made[id(site)] = project
        return shutil.copytree(made[id(site)], folder, dirs_exist_ok=True) / site.output

    return copy


def plan(output, titles, **options):
    return plan_fixes(output, titles=titles, workers=Workers(1), **options)


def headings(file):
    return [heading.text for heading in read_page(Document("page", html=file.read_bytes())).headings]


@pytest.mark.parametrize("site", SITES.values(), ids=SITES)
def test_each_page_has_its_origin_and_a_generated_page_has_none(built, tmp_path, site):
    output = built(site, tmp_path)
    assert origins(output) == site.origins
    for path, origin in site.origins.items():
        assert [*origins(output / path).values()] == [origin], "when it is audited alone"


@pytest.mark.parametrize("site", SITES.values(), ids=SITES)
def test_the_next_build_shows_each_new_title_and_a_second_fix_does_nothing(built, tmp_path, site):
    output = built(site, tmp_path)
    refused = ("mkdocs.yml:1", "config.toml:2", "content/posts/first.md:2")
    pages = [path for path, origin in site.origins.items() if origin and origin not in refused]
    titles = {path: AWKWARD.format(number) for number, path in enumerate(pages)}
    before = {path: headings(output / path) for path in pages}

    fixes = plan(output, titles).write()
    assert (len(fixes.edits), fixes.refusals) == (len(pages), ())
    again = plan(output, titles)
    assert (again.edits, again.refusals, len(again.remarks)) == ((), (), len(pages))

    after = audited(site.build(tmp_path))
    for path in titles:
        assert titles[path] in after[path].title
        assert after[path].title.count("Craft Notes") == (path != "print.html")
    changed = {str(output / path) for path in titles if before[path] not in ([], headings(output / path))}
    assert changed <= {edit.source for edit in fixes.edits if "heading too" in (edit.note or "")}
    again = plan(output, titles)
    assert (again.edits, again.refusals) == ((), ())


@pytest.mark.parametrize(
    ("site", "pages"),
    [(MKDOCS, ["music/index.html", "socks/index.html"]), (SPHINX, ["index.html", "bike.html", "sky.html"])],
    ids=["mkdocs", "sphinx"],
)
def test_a_heading_is_rewritten_on_request(built, tmp_path, site, pages):
    output = built(site, tmp_path)
    titles = {path: AWKWARD.format(number).replace("'", "’").replace('"', "") for number, path in enumerate(pages)}
    fixes = plan(output, titles, headings=True).write()
    assert {edit.note for edit in fixes.edits} == {"this is the page's visible heading"}
    assert plan(output, titles, headings=True).edits == ()
    after = audited(site.build(tmp_path))
    for path, title in titles.items():
        assert title in after[path].title
        assert any(title in heading for heading in headings(output / path))


@pytest.mark.parametrize("typed", ["Flat tyres", "Flat tyres - Craft Notes", "Flat tyres | Craft Notes"])
def test_only_the_subject_is_written_where_the_generator_adds_the_sites_name(built, tmp_path, typed):
    [edit] = plan(built(MKDOCS, tmp_path), {"bike/": typed}).write().edits
    assert edit.new_title == "Flat tyres - Craft Notes"
    assert (tmp_path / "mkdocs.yml").read_text() == MKDOCS.files["mkdocs.yml"].replace("Bikes: punctures", "Flat tyres")


def test_a_suggestion_reaches_the_source_through_the_command(built, cli, tmp_path):
    built(MKDOCS, tmp_path)
    (tmp_path / "mkdocs.yml").write_text(MKDOCS.files["mkdocs.yml"].replace("Bikes: punctures", "Untitled"))
    MKDOCS.build(tmp_path)
    assert f"+    - '{BICYCLE}': bike.md\n" in cli("fix", "site", "--write").stdout
    assert cli("fix", "site", "--write").stdout == ""
    assert audited(MKDOCS.build(tmp_path))["bike/index.html"].verdict == "passed"
    assert cli("fix", "site").stdout == ""


def test_a_warning_that_cannot_be_mended_does_not_fail_the_fix(tmp_path):
    write(tmp_path, {"mkdocs.yml": "site_name: Craft Notes", "docs/index.md": "---\ntitle: Craft Notes\n---\nHello"})
    write(tmp_path / "site", craft_notes("{} - Craft Notes") | {"index.html": html("Craft Notes - Craft Notes")})
    fixes = plan(tmp_path / "site", None)
    assert (fixes.exit_status, [page for page, _ in fixes.remarks]) == (0, [str(tmp_path / "site/index.html")])


def test_a_title_from_a_template_or_the_settings_is_refused_with_the_reason(built, tmp_path):
    built(HUGO, tmp_path)
    layout = tmp_path / "layouts/_default/single.html"
    layout.write_text(layout.read_text().replace("{{ .Title }} | ", "Article | "))
    output = HUGO.build(tmp_path)
    assert origins(output)["strings/index.html"] is None
    fixes = plan(output, {"/": "Crafts", "tags/": "Topics", "strings/": "Guitars | Craft Notes"})
    assert fixes.edits == ()
    assert [reason for _, reason in fixes.refusals] == [
        "its title is the site's name, which a template takes from the site's settings",
        "its title comes from a template or a plugin, and not from content/guides/music.md",
        "it was built by Hugo from a template or from a source that was not found",
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "page"),
    [
        ("manual/bread.md", "Starters", "Leaven", "bread/"),
        ("manual/socks.md", SOCKS, "Socks", "socks/"),
        ("manual/socks.md", "author: me", "title: Socks", "socks/"),
        ("mkdocs.yml", "Bikes: punctures", "Bikes", "bike/"),
    ],
)
def test_a_source_whose_title_changed_since_the_build_is_refused(built, tmp_path, file, old, new, page):
    output = built(MKDOCS, tmp_path)
    (tmp_path / file).write_text(MKDOCS.files[file].replace(old, new))
    fixes = plan(output, {page: METEORS})
    assert (fixes.edits, fixes.refusals[0].reason) == ((), f"{file} changed since the site was built; build it again")


def test_a_title_that_gives_a_page_its_address_is_refused(built, tmp_path):
    [refusal] = plan(built(HUGO, tmp_path), {"2020/bread/": "Sourdough"}).refusals
    assert refusal.reason.startswith("its address is made from its title")


def test_origins_start_from_the_repository_wherever_the_command_runs(built, cli, tmp_path):
    built(SPHINX, tmp_path)
    rows = cli("analyse", "html/bike.html", "--format", "jsonl", cwd=tmp_path / "docs/build").rows
    assert rows[0]["origin"] == {"file": "docs/source/bike.rst", "line": 3}


def test_with_no_repository_origins_start_from_the_project(built, tmp_path):
    output = built(HUGO, tmp_path)
    (tmp_path / ".git").rmdir()
    assert origins(output) == HUGO.origins


@pytest.mark.parametrize("site", [MKDOCS, SPHINX, HUGO], ids=["mkdocs", "sphinx", "hugo"])
def test_a_site_that_was_copied_out_of_its_project_has_no_origins(built, tmp_path, monkeypatch, site):
    shutil.copytree(built(site, tmp_path / "project"), tmp_path / "copy")
    monkeypatch.chdir(tmp_path)
    assert set(origins(tmp_path / "copy").values()) == {None}


def test_a_site_that_was_built_far_away_has_its_origins_when_it_is_audited_from_its_project(
    built, tmp_path, monkeypatch
):
    output = built(SPHINX, tmp_path / "project").rename(tmp_path / "out")
    monkeypatch.chdir(tmp_path / "project")
    assert origins(output) == SPHINX.origins


def test_a_site_that_was_built_elsewhere_in_the_repository_has_its_origins(built, tmp_path):
    output = built(MKDOCS, tmp_path / "handbook")
    (tmp_path / "handbook/.git").rename(tmp_path / ".git")
    (tmp_path / "deploy").mkdir()
    found = origins(output.rename(tmp_path / "deploy/pages"))
    assert found == {path: origin and f"handbook/{origin}" for path, origin in MKDOCS.origins.items()}


def test_no_directive_is_added_to_a_source_that_another_page_includes(built, tmp_path):
    output = built(SPHINX, tmp_path)
    with (tmp_path / "docs/source/music/index.rst").open("a") as source:
        source.write("\n.. include:: ../bike.rst\n")
    [refusal] = plan(output, {"bike.html": "Bicycles"}).refusals
    assert "--headings" in refusal.reason


@pytest.mark.parametrize(
    ("name", "mounts"),
    [
        ("config.yml", "module:\n  mounts:\n    - source: site/pages\n      target: content/notes\n"),
        ("config.toml", "[[module.mounts]]\ntarget = 'content/notes'\nsource = 'site/pages'\n"),
    ],
    ids=["yaml", "toml"],
)
def test_hugos_sources_may_be_mounted_from_another_folder(tmp_path, name, mounts):
    layouts = {path: text for path, text in HUGO.files.items() if path.startswith("layouts/")}
    sources = {f"site/pages/{title.lower()}.md": f"---\ntitle: {title}\n---\n" for title in ("Bikes", "Bread")}
    output = HUGO._replace(files={name: mounts, **layouts, **sources}).made_in(tmp_path)
    assert origins(output)["notes/bikes/index.html"] == "site/pages/bikes.md:2"
    assert [edit.file.name for edit in plan(output, {"notes/bikes/index.html": BICYCLE}).edits] == ["bikes.md"]
