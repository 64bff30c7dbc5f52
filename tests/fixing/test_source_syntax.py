"""Whatever a title holds, and however the old one was spelt, the format's own parser reads back what was asked."""

import json
import tomllib

import docutils.core
import markdown
import pytest
import yaml
from hypothesis import given, strategies as st
from markdown_it import MarkdownIt
from pages import html, write

from aboutness import Document, plan_fixes, read_page

SIGNS = [*"\"'\\:#-*_`[]{}|>&!%@,?=~$.+()", " a", ": a", " #", "1. ", "é", "日", "😀", "a", "no", "1", "null", "--"]
TITLES = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=6).map(lambda signs: " ".join("".join(signs).split()))
YAML = [
    "title: Old name",
    "title:   Old name # why",
    "'title': 'Old\n  name'",
    'title: "Old\\x20\\\n  name"',
    "title: >-\n  Old\n\n  name",
    "title: |\n  Old name",
    "title:\n  Old\n  name",
    'about: "x\ntitle: no"\nmenu:\n  title: no\ntitle: Old name',
]
TOML = ['title = "Old name" # why', "'title'='Old name'", 'about = """\ntitle = "no"\n"""\ntitle = """\nOld name"""']


def rewritten(folder, config, name, text, title, *, shown="Old name", read=None, codec="utf-8", **options):
    """A source after a fix of the one page that was built from it."""
    write(folder, {"mkdocs.yml": "", name: ""} if config == "mkdocs.yml" else {config: "", name: ""})
    (folder / (read or name)).write_bytes(text.encode(codec))
    output = {"hugo.toml": "public", "mkdocs.yml": "site", "conf.py": "_build"}[config]
    write(folder / output, {"a.html": html(shown)})
    fixes = plan_fixes(folder / output, titles={"a.html": title}, **options).write()
    assert (len(fixes.edits), fixes.refusals) == (1, ())
    assert plan_fixes(folder / output, titles={"a.html": title}, **options).edits == ()
    return (folder / (read or name)).read_bytes().decode(codec)


@given(TITLES, st.sampled_from(YAML), st.sampled_from(["\n", "\r\n", "\r"]))
def test_yaml(tmp_path_factory, title, field, line_end):
    old = f"---\n{field}\nweight: 1\n---\nBody\n".replace("\n", line_end)
    new = rewritten(tmp_path_factory.mktemp("site"), "hugo.toml", "content/a.md", old, title)
    assert next(yaml.safe_load_all(new)) == next(yaml.safe_load_all(old)) | {"title": title}
    assert new.endswith(f"{line_end}weight: 1{line_end}---{line_end}Body{line_end}")
    assert ("# why" in new) == ("# why" in old)


@given(TITLES, st.sampled_from(TOML))
def test_toml(tmp_path_factory, title, field):
    old = f"+++\n{field}\n[params]\ntitle = 'no'\n+++\n"
    new = rewritten(tmp_path_factory.mktemp("site"), "hugo.toml", "content/a.md", old, title)
    assert tomllib.loads(new[4:-4]) == tomllib.loads(old[4:-4]) | {"title": title}


@given(TITLES, st.sampled_from([{"menu": {"title": "no"}, "title": "Old name"}, {"weight": 1}, {}]))
def test_json(tmp_path_factory, title, fields):
    new = rewritten(tmp_path_factory.mktemp("site"), "hugo.toml", "content/a.md", json.dumps(fields, indent=2), title)
    assert json.loads(new) == fields | {"title": title}


@given(
    TITLES, st.sampled_from(["nav:\n- Old name: a.md # x", "nav: [{'Old name': \"./a.md\"}]", "nav: [Old name: a.md]"])
)
def test_nav(tmp_path_factory, title, nav):
    config = f"{nav}\nredirects:\n  - old.md: a.md\n"
    new = rewritten(tmp_path_factory.mktemp("site"), "mkdocs.yml", "docs/a.md", config, title, read="mkdocs.yml")
    [entry] = yaml.safe_load(new)["nav"]
    assert [read_page(Document("a", html=html(label))).title for label in entry] == [title]


@given(TITLES, st.sampled_from(["# Old *name* #", "```\n# no\n```\n<!--\n# no\n-->\n\n[Old](x.md) name\n===="]))
def test_markdown(tmp_path_factory, title, heading):
    new = rewritten(tmp_path_factory.mktemp("site"), "mkdocs.yml", "docs/a.md", heading, title, headings=True)
    for rendered in MarkdownIt().render(new), markdown.markdown(new, extensions=["extra"]):
        assert read_page(Document("a", html=rendered)).headings == ((1, title),)


@given(
    TITLES,
    st.sampled_from(["Old `name <x>`_\n~~~~~~~~~~~~~~~\n", "==========\n Old name\n==========\n"]),
    st.booleans(),
)
def test_rest(tmp_path_factory, title, heading, headings):
    new = rewritten(tmp_path_factory.mktemp("site"), "conf.py", "a.rst", heading, title, headings=headings)
    document = docutils.core.publish_doctree(new, settings_overrides={"halt_level": 2})
    assert (document["title"], document[0].astext()) == (title, title if headings else "Old name")


@pytest.mark.parametrize(
    ("config", "name", "heading"),
    [
        ("mkdocs.yml", "docs/a.md", "# *Text* {}: `a.b_c`\n"),
        ("conf.py", "a.rst", "*Text* {}: ``a.b_c``\n===========================\n"),
        ("conf.py", "a.rst", "Text {}: :mod:`a.b_c`\n============================\n"),
    ],
)
def test_a_heading_keeps_its_markup_when_a_word_is_mended(tmp_path, config, name, heading):
    old, title = heading.format("utilitise"), "Text {}: a.b_c".format
    new = rewritten(tmp_path, config, name, old, title("utilities"), shown=title("utilitise"), headings=True)
    assert new == heading.format("utilities")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Old name\r\rText\r", "---\rtitle: New\r---\r\r# Old name\r\rText\r"),
        ("\ufeff# Old name\r\n", "\ufeff---\r\ntitle: New\r\n---\r\n\r\n# Old name\r\n"),
        ("---\n  a: 1\n---\n# Old name", "---\n  title: New\n  a: 1\n---\n# Old name"),
        ("---\ntitle:\n---\n# Old name", "---\ntitle: New\n---\n# Old name"),
        ("---\ntitle: ''\n---\n# Old name", "---\ntitle: 'New'\n---\n# Old name"),
        ("Author: me\n\n# Old name", "title: New\nAuthor: me\n\n# Old name"),
    ],
)
def test_a_title_goes_into_front_matter_and_the_heading_stays(tmp_path, old, new):
    assert rewritten(tmp_path, "mkdocs.yml", "docs/a.md", old, "New") == new


def test_a_source_keeps_an_old_encoding(tmp_path):
    old = "Old name\n========\n\nUn café à la crème, s'il vous plaît.\n"
    assert rewritten(tmp_path, "conf.py", "a.rst", old, "Thé", codec="cp1252") == f".. title:: Thé\n\n{old}"
    write(tmp_path / "_build", {"a.html": html("Thé")})
    [refusal] = plan_fixes(tmp_path / "_build", titles={"a.html": "茶"}).refusals
    assert refusal.reason == "a.rst is in cp1252, which has no “茶”"
