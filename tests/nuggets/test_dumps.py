"""Topics from a MediaWiki XML dump: its forms, its pages, and choosing among them."""

import bz2
import gzip
import random
import subprocess
import sys
from collections import Counter

import pytest
from made_dumps import dump, header, page

from aboutness import AboutnessError, ArticleChoice, Topics, Workers, read_topics
from aboutness.corpus.topics import Article, Citation

MILL = """{{Infobox mill
| name = Tarn Mill<ref>[https://listed.example/7 Listed buildings]</ref>
}}
'''Tarn Mill''' is a [[windmill]] in [[Norfolk, England|Norfolk]].<ref name="guide"/> It grinds [[oat]]s<ref>{{cite web
 |url=https://oats.example/?a=1&section=2 |archive-url=https://archive.example/oats <!-- http://x.example --> }}</ref>
and rye.

== History ==
[[File:Mill.jpg|thumb|The [[sail]]s]]
Mr. Ash built it in 1820. It is {{convert|12|m}} high.<ref name=guide>See https://guide.example/mills.</ref> It
stands in {{unheard of|3}}.<ref>https://maps.example/</ref>
{| class="wikitable"
| Millers
|}
{{Featured article}}
[[Category:Windmills_in Norfolk|Tarn]]"""
PAGES = [
    page("Tarn Mill", MILL, revision=41),
    page("Old Mill", "#REDIRECT [[Tarn Mill]]", redirect="Tarn Mill"),
    page("Mill", "'''Mill''' may be a building or a person.\n{{disambiguation}}"),
    page("List of mills", "These are the '''mills''' of Norfolk."),
    page("Talk:Tarn Mill", "Is it a mill?", namespace=1),
    page("Weir", "A '''weir''' is a low dam.<!-- {{dab}} -->{{good article}}\n[[Category:Dams]]", saved="2019-01-01"),
    page("Lock", "A '''lock''' is {{unheard of|3}} long."),
    page("Sluice", "== Use ==\nIt lets water out."),
    page("Éclusier", "An '''éclusier''' keeps a lock on a French canal, and lives by it. See [[:Category:Dams]]."),
]
TITLES = ["Tarn Mill", "Weir", "Éclusier"]


@pytest.fixture
def read(tmp_path):
    def read(data=None, unused=None, workers=1, **choice):
        (tmp_path / "dump.xml").write_bytes(data or dump(*PAGES))
        topics = Topics(tmp_path / "dump.xml", choice=ArticleChoice(**choice))
        return list(read_topics(topics, workers=Workers(workers), unused=unused))

    return read


@pytest.fixture(scope="module")
def many():
    """Several batches, and several blocks of bzip2. Every tenth lead has a hole."""
    chance = random.Random(1)
    leads = (f"'''Mill {n}''' is {'a mill' if n % 10 else '{{x}} old'}." for n in range(300))
    return [page(f"Mill {n}", f"{lead}<!--{chance.randbytes(6000).hex()}-->") for n, lead in enumerate(leads)]


def titles(topics):
    return [topic.title for topic in topics]


def test_a_topic_has_its_lead_links_revision_licence_body_and_citations(read):
    mill, weir, _ = read()
    assert (mill.id, mill.language) == ("en:Tarn Mill", "en")
    assert mill.summary == "Tarn Mill is a windmill in Norfolk. It grinds oats and rye."
    assert [mill.summary[start:end] for start, end in mill.links] == ["windmill", "Norfolk", "oats"]
    assert mill.article_body.startswith("Mr. Ash built it in 1820. It is 12 metres (39 ft) high. It")
    assert "Millers" not in mill.article_body
    assert mill.citations == (
        Citation("https://guide.example/mills", "Tarn Mill is a windmill in Norfolk.", in_lead=True),
        Citation("https://oats.example/?a=1&section=2", "It grinds oats and rye.", in_lead=True),
        Citation("https://archive.example/oats", "It grinds oats and rye.", in_lead=True),
        Citation("https://guide.example/mills", "It is 12 metres (39 ft) high."),
        Citation("https://maps.example/", ""),
        Citation("https://listed.example/7", ""),
    )
    addresses = tuple(dict.fromkeys(citation.url for citation in mill.citations))
    licence = ("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/")
    assert mill.article == Article("https://en.wikipedia.org/wiki/Tarn_Mill", 41, *licence, addresses)
    assert weir.article.licence == "CC BY-SA 3.0"


def test_another_wiki_is_not_given_wikipedias_licence(read):
    assert read(dump(*PAGES, host="mills.example"))[0].article.licence == ""


def test_every_other_page_is_counted(read, caplog):
    assert titles(read(unused=(unused := Counter()))) == TITLES
    assert unused == dict.fromkeys(("redirect", "disambiguation", "list", "not-article", "hole", "no-lead"), 1)
    assert "1 redirect" in caplog.messages[0]
    assert caplog.messages[1] == "Markup that most often could not be turned into text: 1 template:unheard of"


@pytest.mark.parametrize(
    "data",
    [
        bz2.compress(dump(*PAGES)),
        b"".join(bz2.compress(part.encode()) for part in (header(), *PAGES, "</mediawiki>")),
        gzip.compress(dump(*PAGES)),
        dump(*PAGES).decode().encode("utf-16"),
        b'\xef\xbb\xbf<?xml version="1.0"?>\r\n' + dump(*PAGES).replace(b"\n", b"\r\n"),
        dump(*PAGES[:4]) + dump(*PAGES[4:]),
    ],
    ids=["bzip2", "multistream", "gzip", "utf-16", "saved on Windows", "parts joined"],
)
def test_a_dump_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == read()


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        ({"categories": ["windmills in_Norfolk"]}, ["Tarn Mill"]),
        ({"categories": ["Category:Dams", "Canals"]}, ["Weir"]),
        ({"quality": "featured"}, ["Tarn Mill"]),
        ({"quality": ["featured", "good"]}, ["Tarn Mill", "Weir"]),
        ({"min_words": 7, "max_words": 12}, ["Tarn Mill"]),
        ({"titles": ["éclusier", "Weir"]}, ["Weir", "Éclusier"]),
        ({"quality": ["featured", "good"], "max_words": 6, "sample": 5}, ["Weir"]),
    ],
)
def test_articles_are_chosen(read, choice, chosen):
    assert titles(read(**choice)) == chosen


def test_a_named_article_is_followed_to_its_redirects_target_or_fails_with_its_reason(read):
    *failed, mill = read(titles=["Old_Mill", "Mill", "Lock", "Nowhere"])
    assert (mill.title, mill.article.redirected_from) == ("Tarn Mill", "Old_Mill")
    assert [topic.id for topic in failed] == ["Mill", "Lock", "Nowhere"]
    for topic, reason in zip(
        failed, ("disambiguation", "cannot be rendered: template:unheard of", "no such"), strict=True
    ):
        assert reason in topic.reason


def test_a_sample_depends_on_its_seed_alone(read, many):
    alone, shared = Counter(), Counter()
    sample = titles(read(dump(*many), alone, sample=20))
    assert titles(read(bz2.compress(dump(*many), 1), shared, workers=2, sample=20)) == sample
    assert (len(sample), alone.total(), alone) == (20, 280, shared)
    assert set(titles(read(dump(*reversed(many)), sample=30))) > set(sample)
    assert len(set(titles(read(dump(*many), sample=20, seed=1))) & set(sample)) < 8


@pytest.mark.parametrize("pack", [bytes, lambda data: bz2.compress(data, 1)], ids=["plain", "bzip2"])
def test_a_dump_that_is_cut_short_gives_what_it_has_and_says_so(read, many, pack):
    data = pack(dump(*many))
    *topics, failed = read(data[: len(data) * 3 // 4], workers=2)
    assert len(topics) > 150
    assert "cut short" in failed.reason


def test_a_damaged_page_costs_only_itself(read):
    data = dump(*PAGES).replace(b"low dam", b"low &dam; \xff")
    assert titles(read(data, unused := Counter())) == ["Tarn Mill", "Éclusier"]
    assert unused["damaged"] == 1


def test_a_page_with_its_history_gives_its_last_revision(read):
    old, new = (page("Weir", f"A '''weir''' is {what}.", revision=n) for n, what in enumerate(("old", "new")))
    [weir] = read(dump(old.removesuffix("</page>\n") + new[new.index("<revision>") :]))
    assert (weir.summary, weir.article.revision) == ("A weir is new.", 1)


def test_what_cannot_be_done_is_refused_by_name(read):
    with pytest.raises(AboutnessError, match=r"none of its pages can be used \(7 not-chosen"):
        read(categories=["Canals"])
    with pytest.raises(AboutnessError, match="not a MediaWiki XML dump"):
        read(b'{"title": "Weir", "summary": "A dam."}', sample=1)
    with pytest.raises(AboutnessError, match="at least 9 and at most 3"):
        read(min_words=9, max_words=3)
    with pytest.raises(AboutnessError, match="limit of 64 MiB"):
        read(dump(page("Weir", "a" * 66 * 2**20)))


def test_a_program_may_end_in_the_middle_of_a_dump(tmp_path, many):
    (tmp_path / "dump.bz2").write_bytes(bz2.compress(dump(*many) * 4, 1))
    code = "import aboutness as a; topics = a.read_topics('dump.bz2', workers=a.Workers(2)); print(next(topics).id)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == "en:Mill 1\n"


def test_the_command_reads_a_piped_dump_and_saves_topics_that_read_back(cli, english, read, tmp_path):
    (tmp_path / "titles.csv").write_text("Note;URL\nold;https://en.wikipedia.org/wiki/Tarn_Mill\n")
    run = cli("nuggets", "-", "--titles", "titles.csv", "--format", "jsonl", stdin=bz2.compress(dump(*PAGES)))
    assert run.status == 0
    assert read(run.stdout.encode()) == read()[:1]
    assert "Norfolk" in [nugget["text"] for nugget in run.rows[0]["nuggets"]]


def test_a_pipe_cannot_follow_a_redirect(cli, tmp_path):
    (tmp_path / "titles.txt").write_text("Old Mill")
    run = cli("nuggets", "-", "--titles", "titles.txt", stdin=dump(*PAGES))
    assert run.status == 2
    assert "name 'Tarn Mill'" in run.stderr
