"""The hMDS layout with the quirks of its release, and the evaluation that reads it."""

import pytest

from aboutness import AboutnessError
from aboutness.corpus.nuggets.evaluation import compare, evaluate_nuggets
from aboutness.corpus.topics import FailedTopic, Topic, read_topics
from aboutness.sources.formats.hmds import hmds_topics

SUMMARY = "The École Mill is a windmill in Norfolk. It was sold to Portugal in 1820."
ARCHIVE = "http://web.archive.org"
FILES = {
    "topics.txt": "D01T01_École_ Mill_(Norfolk)\r\nD01T02_Lost_Weir\r\nD01T03_Left_out\r\n".encode("cp1252"),
    "D01T01/reference/summary.raw.txt": SUMMARY.encode("utf-8-sig"),
    "D01T01/reference/summary.txt": SUMMARY.replace(". ", ".\n").encode(),
    "D01T01/metadata/nuggets.txt": "\ufeff1:Norfolk\r\n02: sold to Portugal\r\n\r\n10:opened at 5:21".encode(),
    "D01T01/metadata/1.txt": (
        f"\ufeff01:{ARCHIVE}/web/20160312/https:/a.example/x\nNorfolk\n3:twitter\nA mill\nCC BY".encode()
    ),
    "D01T01/metadata/2.txt": f"3:  {ARCHIVE}/save/_embed/http://b.example/\nsold\n2:forum post\nunknown".encode(),
    "D01T01/metadata/10.txt": b"10:http://c.example/",
    "D01T01/input/1.html": b"<title>A mill</title>",
    "D01T01/input/M1.raw.txt": b"A mill.",
    "D01T02/metadata/nuggets.txt": b"1:weir",
}


@pytest.fixture
def release(tmp_path):
    for name, content in FILES.items():
        path = tmp_path / "hMDS" / "english" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path


@pytest.mark.parametrize("level", ["", "hMDS", "hMDS/english", "hMDS/english/D01T01"])
def test_topics_are_found_from_any_level(release, level):
    first, *rest = read_topics(release / level)
    assert first == Topic("D01T01", "École Mill (Norfolk)", SUMMARY, "en")
    assert [(type(topic), topic.id) for topic in rest] == ([] if "D01" in level else [(FailedTopic, "D01T02")])


def test_sources_survive_the_quirks(release):
    topic = hmds_topics(release)[0]
    assert topic.nuggets() == {1: "Norfolk", 2: "sold to Portugal", 10: "opened at 5:21"}
    full, saved, bare = topic.sources()
    assert (full.url, full.archive_url) == ("https://a.example/x", f"{ARCHIVE}/web/20160312/https:/a.example/x")
    assert (full.nugget, full.genre, full.title, full.licence) == ("Norfolk", "microblog", "A mill", "CC BY")
    assert (full.html.name, {kind: path.name for kind, path in full.texts.items()}) == ("1.html", {"M": "M1.raw.txt"})
    assert (saved.url, saved.archive_url, saved.title) == ("http://b.example/", None, None)
    assert saved.nugget == "sold to Portugal"
    assert (bare.url, bare.genre, bare.html) == ("http://c.example/", None, None)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("nuggets.txt", "1:a\nb", "nuggets.txt, line 2: expected a number"),
        ("2.txt", "2:u\nm\n11:poem", "line 3: genres"),
    ],
)
def test_damaged_metadata_names_file_and_line(release, name, content, cause):
    topic = hmds_topics(release)[0]
    (topic.folder / "metadata" / name).write_text(content)
    with pytest.raises(AboutnessError, match=cause):
        topic.sources()


def test_strict_matches_one_to_one_and_lenient_many_to_many():
    found = ["New York", "New York City", "York", "the mill"]
    strict, lenient = compare(found, ["New York City", "tall tower"], "en")
    assert (strict, lenient) == ((1 / 4, 1 / 2), (3 / 4, 1 / 2))
    assert strict.f == pytest.approx(1 / 3)


def test_a_whole_sentence_matches_nothing():
    assert compare(["the old mill at the end of the long lane"], ["mill"], "en") == ((0, 0), (0, 0))


def test_evaluation_scores_every_method_and_counts_the_skipped(release, english, cli):
    run = cli("evaluate", "nuggets", release, "--format", "jsonl")
    assert run.status == 1
    assert "skipped D01T02" in run.stderr
    scores = {row["method"]: row for row in run.rows}
    assert list(scores) == ["ranked", "entities", "cpos", "merged", "clauses"]
    # The entities are the mill, Norfolk, Portugal and 1820.
    assert scores["entities"]["strict"] == pytest.approx({"precision": 2 / 4, "recall": 2 / 3, "f": 4 / 7})
    table = cli("evaluate", "nuggets", release).stdout.splitlines()
    assert table[3].split() == ["entities", "4.0", *["50.0%", "66.7%", "57.1%"] * 2]


def test_evaluation_needs_an_hmds_folder(tmp_path):
    with pytest.raises(AboutnessError, match="not an hMDS folder"):
        evaluate_nuggets(tmp_path)
