"""Exports to train on, made from the stored corpus of format version 1."""

import csv
import json
import re
from dataclasses import replace

import pytest
from corpus_web import EVERY_PAGE, files_of
from hypothesis import given, strategies as st

from aboutness import AboutnessError, Corpus, ExportSettings, Topic, Workers, build_corpus, export_corpus
from aboutness.corpus.export.budget import within_budget, word_starts
from aboutness.corpus.export.card import measured
from aboutness.corpus.export.splits import split_topics
from aboutness.corpus.records import ListedSource, Listing

USUAL = ExportSettings()


@pytest.fixture(scope="module")
def entries(request):
    return list(Corpus(request.path.parent / "v1" / "corpus"))


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def exported(corpus, name="set", format="huggingface", **settings):
    """Each row, by its id."""
    folder = export_corpus(corpus, corpus.parent / name, format=format, settings=ExportSettings(**settings)).folder
    return {row["id"]: row | {"split": path.stem} for path in folder.glob("data/*") for row in lines(path)}


def fits(value, declared):
    """As the `datasets` library checks a row against the card."""
    if value is None:
        return True
    if "struct" in declared:
        fields = declared["struct"]
        return list(value) == [each["name"] for each in fields] and all(map(fits, value.values(), fields))
    if "list" in declared:
        item = {"dtype" if isinstance(declared["list"], str) else "struct": declared["list"]}
        return all(fits(each, item) for each in value)
    return type(value) is {"string": str, "int64": int, "float64": float, "bool": bool}[declared["dtype"]]


def assert_places_hold(row):
    sources = row["sources"]
    assert row["documents"] == [source["text"] for source in sources]
    assert all(source["text"].startswith(source["evidence"], source["evidence_start"]) for source in sources)
    assert all(row["summary"][each["start"] : each["end"]] == each["text"] for each in row["nuggets"])
    for quote in (quote for sentence in row["sentences"] for quote in sentence["passages"]):
        assert sources[quote["source"]]["text"].startswith(quote["text"], quote["start"])


@pytest.mark.parametrize("format", ["huggingface", "jsonl"])
def test_a_dataset_has_its_card_and_three_splits(corpus, entries, cli, format):
    assert cli("corpus", "export", corpus, "--format", format, "--output", "set").status == 0
    files = files_of(corpus.parent / "set")
    rows = [json.loads(files[f"data/{name}.jsonl"]) for name in ("train", "validation", "test")]
    assert {row["summary"]: row["documents"] for row in rows} == {
        entry.summary: [source.text for source in entry.sources] for entry in entries
    }
    assert ("sources" in rows[0]) is (format == "huggingface")
    declared = json.loads(re.search(rb"dataset_info: (.*)", files["README.md"])[1])["features"]
    assert all(fits(row, {"struct": declared}) for row in rows)
    ratio = len(" ".join(rows[0]["documents"]).split()) / len(rows[0]["summary"].split())
    assert f"| Compression | {ratio:.1f} |" in files["README.md"].decode()


def test_novel_ngrams_do_not_run_across_documents(entries):
    sources = tuple(replace(entries[0].sources[0], text=text) for text in ("Bears eat", "moss, daily."))
    figures = measured(replace(entries[0], summary="bears eat moss slowly", sources=sources))
    assert figures.novel == pytest.approx({1: 1 / 4, 2: 2 / 3, 3: 1, 4: 1})


def test_a_summary_is_cut_to_its_supported_sentences(corpus, entries):
    rows = exported(corpus, supported_only=True)
    for entry in entries:
        assert rows[entry.id]["summary"] == " ".join(each.text for each in entry.sentences if each.supported)
        assert rows[entry.id]["nuggets"] and rows[entry.id]["support"] == 1
        assert_places_hold(rows[entry.id])
    assert any(rows[entry.id]["summary"] != entry.summary for entry in entries)


def test_a_least_support_leaves_topics_out_and_moves_none(corpus):
    whole = exported(corpus, "whole")
    best = max(row["support"] for row in whole.values())
    chosen = exported(corpus, min_support=best - 0.001)
    assert chosen == {name: row for name, row in whole.items() if row["support"] == best} != whole


def test_a_seed_shuffles_the_documents_and_nothing_else(corpus):
    plain, first, again, other = (exported(corpus, f"set{n}", seed=seed) for n, seed in enumerate([None, 0, 0, 1]))
    assert plain != first == again != other
    for name, row in first.items():
        assert (sorted(row["documents"]), row["split"]) == (sorted(plain[name]["documents"]), plain[name]["split"])
        assert_places_hold(row)


def test_a_budget_is_nearly_filled_and_costs_no_support(corpus):
    whole = exported(corpus, "whole")
    for name, row in exported(corpus, max_words=400, seed=3).items():
        assert 380 < len(" ".join(row["documents"]).split()) <= 400 < len(" ".join(whole[name]["documents"]).split())
        assert (row["support"], len(row["documents"])) == (whole[name]["support"], len(whole[name]["documents"]))
        assert_places_hold(row)


@given(st.integers(0, 2), st.integers(1, 900))
def test_within_any_budget_a_supported_sentence_has_all_its_passages(entries, number, budget):
    entry, cut = entries[number], within_budget(entries[number], budget)
    assert sum(len(source.text.split()) for source in cut.sources) <= budget
    assert all(source.text.startswith(source.evidence, source.evidence_start) for source in cut.sources)
    for old, new in zip(entry.sentences, cut.sentences, strict=True):
        assert all(cut.sources[each.source].text.startswith(each.text, each.start) for each in new.passages)
        assert new.supported == (old.supported and len(new.passages) == len(old.passages))


def test_words_are_counted_in_a_script_without_spaces():
    assert len(word_starts("水熊虫生活在苔藓里。 They don't mind.")) > 6


def listings(pages):
    def listed(url):
        return ListedSource(url, "a nugget", "article", 1.0, "2020-01-02T03:04:05Z", "", f"text of {url}")

    topics = (Topic(str(n), "", f"Summary {n}", "en") for n in range(len(pages)))
    return [
        Listing(topic, (), (), tuple(map(listed, map(str, own))), {}) for topic, own in zip(topics, pages, strict=True)
    ]


@given(st.lists(st.sets(st.integers(0, 60), min_size=1, max_size=2), min_size=1, max_size=30))
def test_splits_share_no_source(pages):
    splits = split_topics(listings(pages), USUAL)
    assert len(splits) == len(pages) and "train" in splits.values()
    assert len({(page, splits[str(n)]) for n, own in enumerate(pages) for page in own}) == len(set().union(*pages))


@pytest.mark.parametrize(("sizes", "counts"), [(USUAL.splits, [80, 10, 10]), ((0.5, 0, 0.5), [50, 0, 50])])
def test_splits_keep_their_proportions(sizes, counts):
    topics = listings([[n // 2] for n in range(100)])
    first, second = (split_topics(topics, ExportSettings(splits=sizes, split_seed=seed)) for seed in (0, 1))
    assert [list(first.values()).count(name) for name in ("train", "validation", "test")] == counts
    assert first != second


def test_qrels_have_sources_as_positives_and_off_topic_pages_as_negatives(english, topics, index, tmp_path, cli):
    topic = replace(topics[1], id='en:Aurora "lights"')
    build_corpus([topic], tmp_path / "corpus", search=index, settings=EVERY_PAGE, workers=Workers(1))
    (entry,) = Corpus(tmp_path / "corpus")
    run = cli("corpus", "export", "corpus", "--format", "qrels", "--index", index, "--splits", "0/0/1", "-o", "set")
    assert (run.status, run.stderr) == (0, "")

    (query,) = lines(tmp_path / "set" / "queries.jsonl")
    pages = {page["_id"]: page for page in lines(tmp_path / "set" / "corpus.jsonl")}
    _, *table = csv.reader((tmp_path / "set" / "qrels" / "test.tsv").read_text().splitlines(), delimiter="\t")
    trec = [line.split() for line in (tmp_path / "set" / "qrels" / "test.trec").read_text().splitlines()]
    assert trec == [[query["_id"], "0", page, grade] for _, page, grade in table]
    assert [pages[page]["text"] for _, page, grade in table if grade == "1"] == [each.text for each in entry.sources]
    (negative,) = (pages[page] for _, page, grade in table if grade == "0")
    assert "Parking permits" in negative["text"]

    bare = export_corpus(tmp_path / "corpus", format="qrels")
    assert "--index" in bare.notes[-1]
    assert "file:aurora-namesake.html 0" in (bare.folder / "qrels" / "train.trec").read_text()


@pytest.mark.parametrize(
    ("format", "settings", "cause"),
    [
        ("jsonl", {"min_support": 70}, "from 0 to 1"),
        ("jsonl", {"max_words": 0}, "at least 1"),
        ("jsonl", {"splits": (90, 10)}, "three sizes"),
        ("jsonl", {"splits": (1, float("nan"), 0)}, "three sizes"),
        ("jsonl", {"max_words": 1, "supported_only": True}, "nothing in .* to export; .*no evidence fits"),
        ("hmds", {"seed": 1}, "whole corpus"),
        ("qrels", {"max_words": 99}, "neither --max-words nor --seed"),
    ],
)
def test_what_cannot_be_exported_says_why_and_leaves_nothing(corpus, format, settings, cause):
    with pytest.raises(AboutnessError, match=cause):
        exported(corpus, format=format, **settings)
    assert [path.name for path in corpus.parent.iterdir()] == ["corpus"]
