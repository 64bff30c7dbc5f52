import json
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from made_results import result

from aboutness import AboutnessError
from aboutness.titles.project.analysis import write_baseline
from aboutness.titles.project.baseline import Baseline
from aboutness.titles.project.settings import Settings, Waiver
from aboutness.titles.project.settings_file import find_settings, load_settings

SETTINGS = """\
threshold = 20
exclude = ["drafts"]
baseline = "ci/titles.json"

[rules]
long-title = "off"

[[waivers]]
path = "404.html"
rule = "generic-title"
reason = "Le thème l'écrit"
"""
IN_PYPROJECT = "[project]\nname = 'x'\n[tool.aboutness]\n" + SETTINGS.replace(
    "[rules", "[tool.aboutness.rules"
).replace("[waivers", "[tool.aboutness.waivers")


def verdicts(results):
    return [each.verdict for each in results]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("aboutness.toml", SETTINGS.encode()),
        ("pyproject.toml", IN_PYPROJECT.encode()),
        ("aboutness.toml", IN_PYPROJECT.encode()),
        ("aboutness.toml", SETTINGS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("aboutness.toml", SETTINGS.encode("utf-16")),
        ("aboutness.toml", SETTINGS.encode("cp1252")),
        ("aboutness.toml", SETTINGS.replace("thr", "Thr").replace("g-t", "g_T").replace("off", "OFF").encode()),
        ("aboutness.toml", SETTINGS.replace('["drafts"]', '"drafts"').replace("[[waivers]]", "[waivers]").encode()),
    ],
)
def test_settings_are_found_above_a_folder_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "docs").mkdir()
    assert find_settings(tmp_path / "docs") == Settings(
        threshold=20,
        exclude=("drafts",),
        baseline=tmp_path / "ci/titles.json",
        rules={"long-title": "off"},
        waivers=(Waiver(path="404.html", rule="generic-title", reason="Le thème l'écrit"),),
        file=tmp_path / name,
    )


def test_the_search_passes_other_tools_files_and_stops_at_the_repository(tmp_path):
    (tmp_path / "aboutness.toml").write_text("threshold = 1")
    (tmp_path / "project/.git").mkdir(parents=True)
    (tmp_path / "project/pyproject.toml").write_text("dependencies = ['aboutness']\n[broken")
    assert find_settings(tmp_path / "project") == Settings()


def test_settings_in_two_files_are_refused(tmp_path):
    (tmp_path / "aboutness.toml").write_text("")
    (tmp_path / "pyproject.toml").write_text("[tool.aboutness]")
    with pytest.raises(AboutnessError, match="both hold settings"):
        find_settings(tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntreshold = 2", "line 2: 'treshold' is no setting; did you mean 'threshold'?"),
        ("# threshold = 5\nthreshold = 500", "line 2: the threshold is a score from 0 to 100"),
        ("threshold = nan", "from 0 to 100"),
        ("threshold = '20'", "line 1: the threshold is a number"),
        ("threshold = 12,5", "(at line 1, column 15)"),
        ("threshold =\xa012", r"'threshold =\xa012'"),
        ("exclude = [1]", "a path to exclude must be text"),
        ("rules = ['long-title']", "must be a table"),
        ("[rules]\n\nlong-titel = 'off'", "line 3: 'long-titel' is no rule; did you mean 'long-title'?"),
        ("[rules]\nlong-title = false", "choose from off, warning, error"),
        ("[rules]\nthreshold = 5", "line 2: threshold is under the heading of the rules"),
        ("[rules]\nnot-fetched = 'off'", "exclude the page"),
        ("[[waivers]]\npath = 'a'\nreason = 'b'\n[[waivers]]\npath = 'c'", "line 4: a waiver's reason is missing"),
        ("[[waivers]]\npath = 'a'\nreason = 'b'\nrules = 'c'", "did you mean 'rule'?"),
        ("[tool.other]\nrules = 1\n[tool.aboutness]\nrules = 1", "line 4"),
        ("threshold = 1\nTHRESHOLD = 2", "a key twice"),
        pytest.param("exclude = " + "[" * 50_000, "nested too deeply", id="nested"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, text, message):
    (file := tmp_path / "aboutness.toml").write_text(text, encoding="utf-8")
    with pytest.raises(AboutnessError) as error:
        load_settings(file)
    assert str(error.value).startswith(str(file)) and message in str(error.value)


def test_a_waiver_covers_only_its_paths_and_rule():
    settings = Settings(waivers=(Waiver(path="old", rule="generic-title", reason="Frozen"),))
    pages = [result("old/a.html", "generic-title", "long-title"), result("old/b.html", "missing-title")]
    waived, *others = settings.apply([*pages, result("older.html", "generic-title")])
    assert verdicts([waived, *others]) == ["passed", "failed", "failed"]
    assert [finding.rule for finding in waived.findings] == ["long-title"]
    assert [(finding.rule, reason) for finding, reason in waived.accepted] == [("generic-title", "Frozen")]


def test_a_page_that_was_not_judged_can_never_be_made_to_pass():
    unseen = [result("a.html", "not-fetched")]
    assert verdicts(Settings(waivers=(Waiver(path="*", reason="All"),)).apply(unseen)) == ["cantTell"]
    assert Baseline.of(unseen) == Baseline()


def test_a_rule_can_be_made_to_fail_or_only_to_warn():
    settings = Settings(rules={"duplicate-title": "error", "generic-title": "warning", "missing-title": "off"})
    pages = [result("a.html", rule) for rule in settings.rules]
    assert verdicts(settings.apply(pages)) == ["failed", "passed", "passed"]


def test_a_baseline_knows_a_fault_by_path_and_title():
    baseline = Baseline.of([result("docs/index.html", "generic-title", title="Untitled")])
    now = [
        result("docs/index.html", "generic-title", title="Untitled", source="/moved", line=99, message="reworded"),
        result("docs/", "generic-title", title="Untitled", source="https://orchard.example/docs/"),
        result("index.html", "generic-title", title="Untitled"),
        result("docs/index.html", "garbled-title", title="Untitled"),
        result("docs/index.html", "generic-title", title="Document"),
    ]
    assert verdicts(baseline.apply(now)) == ["passed", "passed", "failed", "passed", "failed"]


@given(st.lists(st.tuples(st.text() | st.just("caf\udce9"), st.none() | st.text()), max_size=5))
def test_a_baseline_is_read_back_as_it_was_written(tmp_path_factory, pages):
    file = tmp_path_factory.getbasetemp() / "baseline.json"
    baseline = Baseline.of(result(path, "generic-title", title=title) for path, title in pages)
    baseline.save(file)
    assert Baseline.load(file) == baseline


def test_a_baseline_of_format_1_still_opens():
    baseline = Baseline.load(Path(__file__).with_name("baseline-1.json"))
    pages = [result("a.html", "missing-title", title=None), result("fr/été.html", "generic-title", title="Sans titre")]
    assert verdicts(baseline.apply(pages)) == ["passed", "passed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "aboutness-baseline",\n<<<<<<< HEAD', "line 2: not a baseline"),
        ("[1]", "not a baseline"),
        ('{"name": "my-package"}', "not a baseline"),
        ('{"format": "aboutness-baseline", "version": 1, "findings": [{"path": "a"}]}', "damaged"),
        ('{"format": "aboutness-baseline", "version": 2}', "upgrade aboutness"),
    ],
)
def test_a_file_that_is_no_sound_baseline_is_neither_used_nor_replaced(tmp_path, text, message):
    (file := tmp_path / "baseline.json").write_text(text)
    with pytest.raises(AboutnessError, match=message):
        write_baseline([result()], file)
    assert file.read_text() == text


def test_rewriting_a_baseline_drops_mended_faults_and_keeps_those_of_pages_not_seen(tmp_path):
    file = tmp_path / "baseline.json"
    write_baseline([result(name, "generic-title") for name in ("mended.html", "down.html", "unseen.html")], file)
    write_baseline([result("mended.html"), result("down.html", "not-fetched")], file)
    with pytest.raises(AboutnessError, match="no page could be judged"):
        write_baseline([result("index.html", "not-fetched")], file)
    assert [entry["path"] for entry in json.loads(file.read_bytes())["findings"]] == ["down.html", "unseen.html"]
