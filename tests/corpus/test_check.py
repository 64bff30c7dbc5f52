"""`aboutness corpus check`, and the sentence support that it shares with a build."""

import json

import pytest
from corpus_web import PAGES
from hypothesis import given, strategies as st

from aboutness import AboutnessError, Corpus, SourcedSummary, Workers, build_corpus, check_corpus
from aboutness.page import Document

NEWS = (
    "Norvane bought Halbrook in March 2019 for 40 million euros. Its shares rose by 12 per cent that day. "
    "Ada Quill founded Halbrook in 1987. Tom Reed sells tractors in Kendal. The factory was not closed."
)


def check(summary, *sources, **options):
    (result,) = check_corpus([SourcedSummary("s", summary, sources)], workers=Workers(1), **options)
    return result


def sentence(claim, *sources, **options):
    (found,) = check(claim, *sources, **options).sentences
    return found


def lines(*rows):
    return "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows).encode()


@pytest.mark.parametrize(
    "claim",
    [
        "Norvane bought Halbrook in March 2019.",
        "Halbrook was bought by Norvane for forty million euros.",
        "In 1987, Ada Quill founded Halbrook.",
        "The factory wasn't closed.",
    ],
)
def test_what_the_source_states_is_supported(claim):
    assert sentence(claim, NEWS, language="en").supported


@pytest.mark.parametrize(
    "claim",
    [
        "Halbrook bought Norvane in March 2019 for 40 million euros.",
        "Norvane was bought by Halbrook in March 2019.",
        "Norvane bought Halbrook in March 1987 for 40 million euros.",
        "Norvane bought Halbrook in June 2019 for 40 million euros.",
        "Norvane bought Halbrook in March 2019 for 12 million euros.",
        "Norvane bought Halbrook in March 2019 for 55 million euros.",
        "Norvane did not buy Halbrook in March 2019.",
        "The factory was closed.",
        "Tom Reed founded Halbrook in 1987.",
        "Norvane bought Halbrook after a long quarrel over patents with Lisbon's saffron growers.",
        "It was so.",
    ],
)
def test_a_swap_another_figure_a_negation_or_an_addition_is_not(claim):
    found = sentence(claim, NEWS, language="en")
    assert not found.supported and found.score < 0.5


@pytest.mark.parametrize(
    ("language", "source", "wrong"),
    [
        ("de", "Die Mühle wurde 1820 von Mönchen gebaut.", "Die Mühle wurde nicht 1820 von Mönchen gebaut."),
        ("fr", "Le moulin a été bâti en 1820 par des moines.", "Le moulin a été bâti en 1920 par des moines."),
        ("zh", "这座磨坊由僧人建于1820年。", "这座磨坊由僧人建于1920年。"),
    ],
)
def test_other_languages(language, source, wrong):
    assert [sentence(claim, source, language=language).supported for claim in (source, wrong)] == [True, False]


def test_support_joins_passages_of_several_sources():
    texts = ["The mill is old. The mill ground barley for the abbey.", "In 1907 a flood wrecked the mill."]
    found = sentence("The mill ground barley for the abbey until a flood wrecked it in 1907.", *texts)
    assert sorted((quote.source, quote.start) for quote in found.passages) == [(0, 17), (1, 0)]
    assert found.supported


@given(st.text(), st.lists(st.text(), max_size=3))
def test_any_text_gets_scores_and_quotes_that_are_in_their_source(summary, sources):
    result = check(f"The mill stands. {summary}", *(f"{text} It is a mill." for text in sources), language="en")
    for found in result.sentences:
        assert 0 <= found.score <= 1 and len(found.passages) <= 3
        assert all(quote.text and quote.source < len(sources) for quote in found.passages)


def test_leaks_duplicates_genres_and_unreadable_sources_are_reported(topics):
    def page(name, url=None):
        return Document(name, url or f"https://example.org{name}", html=PAGES[name])

    names = ["/tardigrade-news", "/tardigrade-news-syndicated", "/tardigrade-mirror", "/sourdough-blocked"]
    sources = [*map(page, names), page("/tardigrade-facts", "https://en.wikipedia.org/wiki/Tun")]
    result = check(topics[0].summary, *sources)
    assert [each.leak for each in result.sources] == [None, None, "copy-of-summary", None, "wikipedia"]
    assert [each.is_duplicate for each in result.sources] == [False, True, False, False, False]
    assert (result.sources[3].skipped, result.leaks, result.sources[0].genre) == ("bot-wall", 2, "article")
    assert sum(result.genres.values()) == 4
    assert check(topics[0].summary, *sources, keep_wikipedia=True).leaks == 1


def test_a_check_agrees_with_the_build(english, topics, index, tmp_path):
    build_corpus(topics, tmp_path / "corpus", search=index, workers=Workers(1))
    checked = check_corpus(tmp_path / "corpus", workers=Workers(2))
    ours, stored = ([each for one in side for each in one.sentences] for side in (checked, Corpus(tmp_path / "corpus")))
    assert [(each.text, each.supported) for each in ours] == [(each.text, each.supported) for each in stored]
    assert [each.score for each in ours] == pytest.approx([each.score for each in stored], abs=0.02)


def test_the_command_shows_what_needs_a_look(cli, examples):
    run = cli("corpus", "check", examples / "answers.jsonl")
    assert run.status == 0
    assert run.stdout.startswith("merger: 2 of 3 sentences supported")
    assert "The deal cost 200 jobs." in run.stdout and "makes pumps" not in run.stdout
    assert "2 sources: 0 leaks, 0 duplicates" in run.stderr


@pytest.mark.parametrize(
    "given",
    [
        {"title": "Halbrook", "sources": [{"text": "Rain fell."}, {"url": "https://a.example/", "text": NEWS}]},
        {"Sources": ["Rain fell.", {"HTML": f"<title>Sold</title><p>{NEWS}</p>"}]},
        {"documents": ["Rain fell.", NEWS]},
        {"articles": [{"title": "Rain", "text": "Rain fell."}, {"title": "Sold", "text": NEWS}]},
        {"document": f"Rain fell. ||||| {NEWS} |||||"},
    ],
    ids=["ours", "html", "export", "wcep", "multi-news"],
)
def test_the_layouts_of_other_corpora_are_read(cli, given):
    row = {"id": 7, "summary": "– Ada Quill founded Halbrook in 1987."} | given
    (found,) = cli("corpus", "check", "-", "--format", "jsonl", "--workers", 1, stdin=lines(row)).rows
    assert (found["id"], found["support"], len(found["sources"])) == ("7", 1, 2)
    assert found["sentences"][0]["passages"][0]["text"] == "Ada Quill founded Halbrook in 1987."


def test_a_bad_line_is_named_and_the_rest_go_on(cli):
    good = {"id": "good", "summary": "Rain fell all night.", "sources": []}
    bad = ["{broken", {"summary": "Rain fell."}, {"summary": "Rain fell.", "sources": [[]]}, {"sources": [NEWS]}]
    run = cli("corpus", "check", "-", "--format", "jsonl", "--workers", 1, stdin=lines(*bad, good))
    assert run.status == 1
    causes = ["JSON", "no 'sources'", "source 1: its text must be text", "no summary"]
    assert [cause in row["error"] for cause, row in zip(causes, run.rows, strict=False)] == [True] * 4
    assert run.rows[-1]["sentences"] == [{"text": good["summary"], "score": 0, "supported": False, "passages": []}]


def test_a_check_overwrites_no_input_and_no_earlier_result(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text("{}")
    (tmp_path / "out.txt").write_text("earlier")
    assert [cli("corpus", "check", "in.jsonl", "-o", name).status for name in ("in.jsonl", "out.txt")] == [2, 2]
    assert [(tmp_path / name).read_text() for name in ("in.jsonl", "out.txt")] == ["{}", "earlier"]


@pytest.fixture
def tiny_model(tmp_path):
    """Saves a model that gives the same answer to everything."""
    transformers = pytest.importorskip("transformers", reason="install the entailment extra")

    def save(name, labels, answer):
        ids = dict(enumerate(labels))
        sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
        model = transformers.BertForSequenceClassification(transformers.BertConfig(vocab_size=5, id2label=ids, **sizes))
        model.classifier.bias.data[labels.index(answer)] = 20
        model.save_pretrained(tmp_path / name)
        vocabulary = {word: number for number, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"])}
        transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / name)
        return tmp_path / name

    return save


def test_an_entailment_model_from_a_folder_has_the_last_word(tiny_model, english, topics, index, tmp_path):
    yes, no = (tiny_model(answer, ["neutral", "ENTAILMENT"], answer) for answer in ("ENTAILMENT", "neutral"))
    claim = "Norvane purchased Halbrook, a rival, in March 2019."
    assert [sentence(claim, NEWS, entailment=model).supported for model in (yes, no)] == [True, False]
    built = build_corpus(topics[:1], tmp_path / "corpus", search=index, entailment=yes)
    assert built.manifest.recipe.entailment == "ENTAILMENT"


def test_a_model_that_is_damaged_or_of_another_kind_is_refused(tiny_model):
    folder = tiny_model("moods", ["glad", "sad"], "glad")
    with pytest.raises(AboutnessError, match="is no entailment model: its labels are glad, sad"):
        check("Rain fell.", entailment=folder)
    (folder / "model.safetensors").write_text("nonsense")
    with pytest.raises(AboutnessError, match="cannot load the entailment model"):
        check("Rain fell.", entailment=folder)


def test_a_bare_address_supports_nothing():
    result = check("The pear is a fruit.", "https://a.example/the-pear-is-a-fruit")
    assert (result.support, result.sources[0].skipped) == (0, "no-text")


def test_one_text_is_one_source():
    assert SourcedSummary("s", "The factory was not closed.", NEWS).sources == (NEWS,)


def test_a_json_array_is_refused_as_a_whole(tmp_path):
    (path := tmp_path / "answers.json").write_text(json.dumps([{"summary": NEWS, "sources": [NEWS]}], indent=2))
    with pytest.raises(AboutnessError, match="JSON, not JSON Lines"):
        list(check_corpus(path, workers=Workers(1)))
