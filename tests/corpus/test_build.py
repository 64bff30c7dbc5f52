import errno
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from corpus_web import files_of
from fastwarc.warc import ArchiveIterator

from aboutness.corpus.build.pipeline import build_corpus
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.search.index_writer import index_pages
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.store.manifest import Manifest
from aboutness.corpus.store.verification import verify_corpus
from aboutness.corpus.topics import Topic
from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.parallel import Workers

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def build(tmp_path, topics, index):
    def run(name="corpus", topics=topics, **options):
        return build_corpus(topics, tmp_path / name, **{"search": index, "workers": Workers(1)} | options)

    return run


def stop_after(count, error=KeyboardInterrupt):
    def progress(done, _):
        if done == count:
            raise error

    return progress


def test_the_command_builds_the_example_as_the_api_does(cli, examples, index, build, tmp_path):
    run = cli("corpus", "build", examples / "topics.jsonl", "--search", index, "--output", "typed", "--workers", 2)
    assert run.status == 0
    assert f"3 topics and {build().manifest.sources} sources" in run.stdout
    assert files_of(tmp_path / "typed") == files_of(tmp_path / "corpus")
    assert sorted(files_of(tmp_path / "corpus")) == ["corpus.jsonl", "manifest.json", "pages.warc.gz"]


def test_each_source_holds_a_nugget_of_its_own(build, tmp_path):
    build()
    rows = list(map(json.loads, (tmp_path / "corpus" / "corpus.jsonl").read_bytes().splitlines()))
    assert [row["id"] for row in rows] == ["tardigrade", "aurora", "sourdough"]
    for row in rows:
        sources = row["sources"]
        # A summary of many documents needs a handful of them, and of more than two kinds.
        assert len({each["url"] for each in sources}) == len({each["nugget"] for each in sources}) == len(sources) >= 5
        assert len({each["genre"] for each in sources}) >= 3
        for source in sources:
            assert source["nugget"] in [nugget["text"] for nugget in row["nuggets"]]
            assert source["matched"] in source["evidence"]
            assert source["evidence_score"] >= CorpusSettings().least_evidence
            assert source["text"][source["evidence_start"] :].startswith(source["evidence"])
        for sentence in row["sentences"]:
            best = sentence["passages"][0]
            assert sources[best["source"]]["text"][best["start"] :].startswith(best["text"])
    with (tmp_path / "corpus" / "pages.warc.gz").open("rb") as file:
        stored = [record.headers["WARC-Target-URI"] for record in ArchiveIterator(file)]
    assert stored == [source["url"] for row in rows for source in row["sources"]]


def test_each_drop_has_its_reason(build):
    listings = build().manifest.topics
    reasons = {
        url.rpartition("/")[2]: why for each in listings for why, urls in each.dropped_pages.items() for url in urls
    }
    assert reasons["tardigrade-mirror.html"] == "copy-of-summary"
    assert reasons["tardigrade-french.html"] == "other-language"
    assert reasons["aurora-namesake.html"] == "off-topic"
    assert [why for name, why in reasons.items() if name.startswith("tardigrade-news")] == ["near-duplicate"]
    assert sum(sum(each.dropped.values()) for each in listings) == len(reasons)


def test_settings_limit_the_sources_and_choose_the_assignment(build):
    best, greedy = (build(way, settings=CorpusSettings(sources=3, assignment=way)) for way in ("optimal", "greedy"))
    assert [len(each.sources) for each in best.manifest.topics] == [3, 3, 3]
    assert 3 <= greedy.manifest.sources <= 9
    best, greedy = (build(f"all-{way}", settings=CorpusSettings(assignment=way)) for way in ("optimal", "greedy"))
    assert greedy.manifest.topics != best.manifest.topics
    assert greedy.manifest.sources <= best.manifest.sources
    with pytest.raises(AboutnessError, match="hits must be from 1 to 200, not 0"):
        CorpusSettings(hits=0)
    with pytest.raises(AboutnessError, match="least evidence must be from 0 to 1, not 60"):
        CorpusSettings(least_evidence=60)


FILLER = "Visitors who come in the summer will find that the paths are dry and that the tea room is open every day."


def pages(**texts):
    return [
        Document(
            name, f"https://example.org/{name}", title="Tarn Mill", text=f"{text} {FILLER} {text[::-1].split()[0]}"
        )
        for name, text in texts.items()
    ]


def test_a_variant_is_a_last_resort_and_is_marked(build, tmp_path):
    topic = Topic("m", "Tarn Mill", "Tarn Mill is a windmill. It was sold to the National Heritage Trust.", "en")
    short = "We walked up the hill last week, and the old windmill looked well. Tarn Mill was sold to the NHT. "
    short += "Its people have mended the sails and hope to have them turning again by next spring."
    other = "Tarn Mill is a windmill. There is none finer in the county, and it has stood on its hill for a long time "
    other += "and can be seen from the coast road on any clear morning when the mist has lifted from the marsh."

    def matches(name):
        build(name, [topic], search=tmp_path / "index", settings=CorpusSettings(method="entities"))
        return {(each.match, each.matched) for each in next(iter(Corpus.open(tmp_path / name))).sources}

    index_pages(pages(short=short, other=other), tmp_path / "index")
    assert matches("last") == {("verbatim", "Tarn Mill"), ("variant", "NHT.")}

    full = "Tarn Mill was sold to the National Heritage Trust. The windmill had been left to rot for forty years, and "
    full += "its owners say that they will spend whatever is needed to put the cap and the stones back in order."
    index_pages(pages(full=full), tmp_path / "index")
    assert {match for match, _ in matches("full")} == {"verbatim"}


def test_a_page_that_has_the_nuggets_and_not_their_facts_is_no_source(build, tmp_path):
    topic = Topic("m", "Tarn Mill", "Tarn Mill was struck by a storm in 1907, which injured at least 50 people.", "en")
    states = "A storm struck Tarn Mill in 1907, and at least 50 people were injured. The miller had the cap mended by "
    states += "the spring, and went on grinding barley for the abbey until his son gave up the lease."
    other = "Tarn Mill\n\nStorm\n\nThe sails can turn in winds of at least 50 knots, says the guide, who has worked "
    other += "here for most of her life and sells a booklet about the machinery, now in print no. 1907, at the door."
    index_pages(pages(states=states, other=other), tmp_path / "index")
    (listing,) = build(topics=[topic], search=tmp_path / "index").manifest.topics
    assert [source.url for source in listing.sources] == ["https://example.org/states"]
    assert listing.dropped_pages == {"no-nugget": ["https://example.org/other"]}


def test_a_topic_is_the_same_whatever_else_is_built(build, topics, tmp_path):
    storm = Topic(
        "storm",
        "Carrington Event",
        "The Carrington Event was a geomagnetic storm in September 1859. It brought the aurora to Cuba and Hawaii, "
        "gave shocks to telegraph operators, and is the benchmark for extreme space weather.",
    )
    every = [*topics, storm, replace(topics[0], id="again")]

    def entries(name, wanted):
        build(name, wanted)
        return {entry.id: entry for entry in Corpus(tmp_path / name)}

    together = entries("together", every)
    assert together == entries("reversed", every[::-1])
    assert together == {topic.id: entries(topic.id, [topic])[topic.id] for topic in every}
    assert {each.url for each in together["storm"].sources} & {each.url for each in together["aurora"].sources}


@pytest.mark.parametrize("done", [1, 3])
def test_an_interrupted_build_resumes_to_the_same_corpus(build, tmp_path, done):
    build("whole")
    with pytest.raises(KeyboardInterrupt):
        build(progress=stop_after(done))
    assert build().resumed == done
    assert files_of(tmp_path / "corpus") == files_of(tmp_path / "whole")


def test_topics_can_be_added_even_if_the_disk_fills_as_they_are_written(build, tmp_path, topics, monkeypatch):
    build("whole")
    build(topics=topics[1:2])

    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Manifest, "save", fill)
        build()
    assert build().resumed == 3
    assert files_of(tmp_path / "corpus") == files_of(tmp_path / "whole")


def test_one_failing_topic_does_not_stop_the_rest(cli, examples, index, tmp_path):
    lines = (examples / "topics.jsonl").read_text().splitlines()
    odd = {"id": "odd", "title": "Odd", "summary": "Ni ddaw neb yma.", "language": "cy"}
    unknown = {"id": "unknown", "title": "Zither", "summary": "A zither is a stringed instrument that is played flat."}
    (tmp_path / "topics.jsonl").write_text("\n".join([lines[0], "{broken", json.dumps(odd), json.dumps(unknown)]))
    run = cli("corpus", "build", "topics.jsonl", "--search", index, "--output", "corpus", "--workers", 1)
    assert run.status == 1
    assert "topic odd failed" in run.stderr and "topic unknown has no sources: " in run.stderr
    corpus = Corpus.open(tmp_path / "corpus")
    assert [entry.id for entry in corpus] == ["tardigrade", "unknown"]
    assert len(corpus.manifest.unfinished) == 2


@pytest.mark.parametrize("name", ["notes.txt", "corpus.jsonl", "manifest.json"])
def test_a_folder_that_holds_something_else_is_left_alone(build, tmp_path, name):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / name).write_text('{"name": "mine"}')
    with pytest.raises(AboutnessError, match=r"something other than a corpus|not in the format"):
        build()
    assert files_of(tmp_path / "corpus") == {name: b'{"name": "mine"}'}


def test_another_corpus_is_left_alone(build, tmp_path, topics):
    build()
    before = files_of(tmp_path / "corpus")
    for options, message in [
        ({"settings": CorpusSettings(hits=30)}, r"other settings \(hits: 10, and now 30\)"),
        ({"topics": topics[:2]}, "'sourdough' is not among"),
        ({"topics": [replace(topics[0], summary="It is an animal."), *topics[1:]]}, "'tardigrade' differs"),
    ]:
        with pytest.raises(AboutnessError, match=message):
            build(**options)
        assert files_of(tmp_path / "corpus") == before
    (tmp_path / "corpus" / "corpus.jsonl").write_bytes(edited := before["corpus.jsonl"].replace(b"moss", b"Moss"))
    with pytest.raises(AboutnessError, match="has changed since it was built"):
        build()
    assert files_of(tmp_path / "corpus") == before | {"corpus.jsonl": edited}


def test_a_second_build_into_the_same_folder_is_refused(build, tmp_path):
    def meddle(done, _):
        if done == 1:
            with pytest.raises(AboutnessError, match="another build is writing"):
                build()

    build(progress=meddle)
    assert verify_corpus(tmp_path / "corpus").faults == ()


def test_damaged_progress_gives_one_line_and_is_kept(build, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        build(progress=stop_after(1))
    (path,) = (tmp_path / "corpus").iterdir()
    path.write_bytes(b"nonsense" * 100)
    with pytest.raises(AboutnessError, match="cannot use the saved progress"):
        build()
    assert path.exists()


@pytest.mark.parametrize(("version", "message"), [(3, "format version 3.*upgrade"), (-1, "cannot use the saved")])
def test_progress_of_another_version_is_refused_and_kept(build, tmp_path, version, message):
    with pytest.raises(KeyboardInterrupt):
        build(progress=stop_after(1))
    (path,) = (tmp_path / "corpus").iterdir()
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {version}")
    before = path.read_bytes()
    with pytest.raises(AboutnessError, match=message):
        build()
    assert path.read_bytes() == before


def test_a_slip_leaves_no_folder(build, tmp_path):
    for options, message in [
        ({"search": "citations"}, "not from Wikipedia"),
        ({"search": "bing"}, "cannot search bing"),
        ({"search": tmp_path}, "is not an index"),
        ({"search": "brave"}, "set the environment variable BRAVE_API_KEY"),
        ({"topics": tmp_path / "absent.jsonl"}, "absent.jsonl"),
    ]:
        with pytest.raises(AboutnessError, match=message):
            build(**options)
        assert not (tmp_path / "corpus").exists()


def test_a_cluster_gives_the_same_corpus_though_a_worker_dies(build, tmp_path, topics, index):
    distributed = pytest.importorskip("distributed")
    many = [replace(topic, id=f"{topic.id}{copy}") for copy in range(6) for topic in topics]
    shared = shutil.copytree(index, tmp_path / "index")
    build("local", many, search=shared)
    with distributed.LocalCluster(2, 1, host="127.0.0.1", dashboard_address=None, silence_logs=60) as cluster:
        killed = []

        def kill_a_worker(done, _):
            if done == 2:
                killed.append(cluster.workers[0].process.process)
                cluster.sync(killed[0].kill)

        build(
            "remote", many, search=shared, workers=Workers(scheduler=cluster.scheduler_address), progress=kill_a_worker
        )
        assert killed[0].exitcode
    assert files_of(tmp_path / "remote") == files_of(tmp_path / "local")


def test_a_full_disk_gives_one_line_and_loses_nothing(build, examples, index, stored_index, tmp_path):
    resource = pytest.importorskip("resource")

    def complaint(most_bytes, *arguments):
        done = subprocess.run(
            [sys.executable, "-B", "-m", "aboutness", *arguments, "--workers", "1"],
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
        )
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        return done.stderr

    assert "could not be written" in complaint(4000, "index", examples / "pages", "-o", stored_index)
    assert index_pages(pages(one="Tarn Mill is old."), stored_index).total == 22

    arguments = ["corpus", "build", examples / "topics.jsonl", "--search", index, "-o", tmp_path / "corpus"]
    assert "saved progress" in complaint(60_000, *arguments)
    assert 0 < build().resumed < 3
    build("whole")
    assert files_of(tmp_path / "corpus") == files_of(tmp_path / "whole")
