"""Topics from the user's own files."""

import json

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from aboutness import AboutnessError
from aboutness.corpus.topics import EditorLink, FailedTopic, Topic, Topics, read_topics

SUMMARY = "The Café Mill is a windmill in Norfolk, and it was built in 1820."
MILL = Topic("7", "Café Mill", SUMMARY, "en")
RECORD = {"id": 7, "title": "Café Mill", "summary": SUMMARY}
LINE = json.dumps(RECORD, ensure_ascii=False)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.delenv("ABOUTNESS_CONTACT", raising=False)

    def read(content, name="topics.jsonl", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_topics(Topics(tmp_path / name, **options)))

    return read


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.encode("cp1252"),
        LINE.replace('"title"', '"Title"'),
        f'My topics\n\nID,Title,Summary\n,,\n7,Café Mill,"{SUMMARY}"\n',
        f"sep=;\nTopics\n\nID;TITLE;SUMMARY\n7;Café Mill;{SUMMARY}\n",
        f"| id | title | summary |\n|---|---|---|\n| 7 | Café Mill | {SUMMARY} |\n",
        f"id;title;topic;summary;pages\n7;Café Mill;Windmills;{SUMMARY};12",
        f"id;title;article;summary\n7;Café Mill;The whole text;{SUMMARY}",
        f"summary;id;topic\n{SUMMARY};7;Café Mill;\n".encode("cp1252"),
    ],
)
def test_records_read_the_same_however_they_were_saved(read, content):
    assert read(content, "topics.txt") == [MILL]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": "a", "title": "A"', "line 1: not valid JSON"),
        ('{"id": "a", "title": "A", "summary": " "}', "line 1: it has no summary"),
        ('{"id": "a", "title": ["A"], "summary": "B"}', "line 1: its title must be text"),
        ('{"title": "A", "summary": "B", "links": "B"}', "line 1: its links must be a list"),
        ('{"title": "A", "summary": "B", "language": "../x"}', "line 1: '../x' is not a language code"),
        pytest.param(json.dumps({"title": "A", "summary": "b " * 60_000}), "over the limit of 30,000", id="long"),
        pytest.param(json.dumps({"title": "A", "summary": "(" * 600}), "a run without spaces", id="unbroken"),
    ],
)
def test_a_bad_record_fails_alone(read, line, reason):
    failed, good = read(f"{line}\n{LINE}")
    assert reason in failed.reason
    assert good == MILL


def test_summaries_without_titles_are_not_taken_for_articles(read):
    [failed] = read("id,summary\n1,A mill.", "topics.csv")
    assert "line 2: it has no title" in failed.reason


def test_ids_are_unique(read):
    assert read(f"{LINE}\n{LINE}") == [MILL, FailedTopic("7", "an earlier topic has the same id")]


def test_links_are_placed_in_order_and_the_id_defaults_to_the_title(read):
    [topic] = read(json.dumps({"title": "A", "summary": "mill by a mill race", "links": ["by", "mill", "absent"]}))
    assert (topic.id, topic.links) == ("A", (EditorLink(5, 7), EditorLink(10, 14)))


def test_a_records_own_language_comes_before_the_option(read):
    lines = [json.dumps(RECORD | {"id": 1, "language": "de-AT"}), LINE]
    assert [topic.language for topic in read("\n".join(lines), language="French")] == ["de", "fr"]


@pytest.mark.parametrize(
    ("summary", "language"),
    [
        ("Café Müller is a dance.", "en"),
        ("Tarn Mill, 1820.", "en"),
        ("Der Turm ist alt und steht in Bonn.", "de"),
        ("Le phare est une tour de granit.", "fr"),
        ("El faro es una torre de granito.", "es"),
        ("青石灯塔是一座灯塔。", "zh"),
    ],
)
def test_the_language_of_a_short_summary_is_detected(summary, language):
    assert Topic("a", "A", summary).language == language


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no topics"),
        ("Title\n;;\n", "no topics"),
        (json.dumps([RECORD], indent=1), "JSON, not JSON Lines"),
        (json.dumps(RECORD, indent=1), "JSON, not JSON Lines"),
        ("id,title,summary\n1,Mill,A mill, a weir\n", "line 2: more cells than the header has"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(read, content, cause):
    with pytest.raises(AboutnessError, match=cause):
        read(content, "topics")


def test_a_mistyped_file_name_is_not_taken_for_an_article():
    with pytest.raises(AboutnessError, match=r"topcs\.jsonl: No such file"):
        list(read_topics("topcs.jsonl"))
    with pytest.raises(AboutnessError, match=r"Tarn Mill: No such file.*give its URL"):
        list(read_topics("Tarn Mill"))


def test_a_folder_of_text_files(tmp_path):
    (tmp_path / "mills").mkdir()
    (tmp_path / "mills" / "Cafe\u0301_Mill.TXT").write_bytes(f"{SUMMARY}\r\n".encode("cp1252"))
    for name in ("Empty.txt", "._Empty.txt", "photo.jpg"):
        (tmp_path / name).touch()
    assert list(read_topics(tmp_path)) == [
        FailedTopic("Empty", "its summary is empty"),
        Topic("mills/Café_Mill", "Café Mill", SUMMARY, "en"),
    ]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(AboutnessError, match="not an hMDS folder"):
        list(read_topics(tmp_path))


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(st.characters()), st.lists, max_leaves=3)
KEYS = st.sampled_from(["id", "title", "summary", "language", "links"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.dictionaries(KEYS, VALUES).map(lambda fields: RECORD | fields), min_size=1, max_size=4))
def test_every_record_ends_as_a_topic_or_a_failure(read, records):
    results = read("\n".join(map(json.dumps, records)))
    assert len(results) == len(records)
    topics = [result for result in results if isinstance(result, Topic)]
    assert len({topic.id for topic in topics}) == len(topics)
    assert all(topic.title.encode() and topic.summary.strip().encode() for topic in topics)


def test_a_malformed_wiki_is_refused(read):
    with pytest.raises(AboutnessError, match="the wiki must be"):
        read("Pear", "titles.txt", wiki="http://[wiki", contact="me@example.org")
