"""The message catalogues, and the code's use of them."""

import ast
import copy
import pickle
import re
import tomllib
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import aboutness
from aboutness.messages import catalogue, languages, message
from aboutness.page import Document, Obstacle, ObstacleKind, cleaned, read_page
from aboutness.titles.rules import RULES

PACKAGE = Path(aboutness.__file__).parent
ENGLISH = catalogue().patterns


def names_in(pattern):
    return set(re.findall(r"(?<!one )(?<!other )\{(\w+)[,}]", pattern))


def keys_in(table, prefix=""):
    for name, value in table.items():
        yield from keys_in(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]


@pytest.mark.parametrize("language", languages())
def test_each_language_has_every_message_with_the_same_values(language):
    written = tomllib.loads((PACKAGE / "messages" / f"{language}.toml").read_text(encoding="utf-8"))
    assert list(keys_in(written)) == list(ENGLISH)
    words = catalogue(language)
    for key, pattern in words.patterns.items():
        assert names_in(pattern) == names_in(ENGLISH[key]), key
        assert not re.search(
            r"\{\w", words.say(key, **dict.fromkeys(names_in(pattern), 2) | {"day": date(2024, 5, 3)})
        ), key


def test_the_code_gives_each_message_the_values_that_it_names():
    trees = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    calls = [
        (node.args[0].value, {keyword.arg for keyword in node.keywords})
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in ("message", "say")
        if node.args and isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 100
    assert [key for key, given in calls if key not in ENGLISH or given != names_in(ENGLISH[key])] == []


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_rule_is_explained_and_says_what_to_do(rule):
    parts = {key.rpartition(".")[2] for key in ENGLISH if key.startswith(f"rule.{rule.name}.")}
    assert parts == {"name", "summary", "help"} | (set() if rule.severity == "skip" else {"remedy"})


def test_french_has_its_own_plurals_numbers_lists_and_quotation_marks():
    say = catalogue("fr_CA").translate
    assert say(message("finding.short", length=0)).endswith("0 caractère")
    assert message("finding.short", length=0).endswith("0 characters")
    assert say(message("finding.series", count=12_345)).startswith("12\u202f345 pages")
    words = tuple(message("list.quoted", text=word) for word in "abc")
    assert "«\xa0a\xa0», «\xa0b\xa0» et «\xa0c\xa0»" in say(message("finding.absent", words=words))


def test_french_keeps_its_marks_from_starting_a_line():
    assert [key for key, text in catalogue("fr").patterns.items() if re.search(r" [:;?!»]|« |\w'", text)] == []


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("{}'#\0")))
def test_a_pages_words_come_through_unchanged(text):
    said = message("finding.placeholder", text=text)
    assert said == f"“{text}” is a placeholder"
    for kept in said, pickle.loads(pickle.dumps(said)), copy.deepcopy(said):
        assert catalogue("fr").translate(kept).startswith(f"«\xa0{text}\xa0» est")


def test_no_translation_brings_a_secret_back():
    reason = message("obstacle.redirect", target="https://orchard.example/a?token=hunter2hunter2")
    page = cleaned(read_page(Document("a.html", obstacle=Obstacle(ObstacleKind.REDIRECT, reason))))
    assert "hunter2" not in catalogue("fr").translate(page.obstacle.reason)


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(aboutness.AboutnessError, match="choose from en, fr"):
        catalogue("../tlh")
