import pytest
from made_pdfs import pdf, printed

from aboutness.page import Document, ObstacleKind, clean_text, pdf as reading, read_page

STORY = [
    f"In {year} the {city} keepers of the Port Ellen lighthouse wrote down every ship that passed the point, and "
    f"they sent their lists to the Northern Lighthouse Board in {city} when the year was over."
    for year, city in ((1832, "Edinburgh"), (1850, "Glasgow"), (1881, "Oban"))
]


def read(data):
    return read_page(Document("file.pdf", pdf=data))


def test_paragraphs_are_joined_and_margins_left_out():
    pages = [[f"Harbour Journal, page {number}", *printed(text), str(number)] for number, text in enumerate(STORY, 1)]
    page = read(pdf(*pages))
    assert (page.obstacle, page.language) == (None, "en")
    assert clean_text(page).split("\n") == STORY


def test_a_broken_word_is_whole_again():
    lines = ["The keepers of the point wrote down every ship that passed the light-", "house, and sent the list away."]
    assert "passed the lighthouse, and" in read(pdf(lines)).text


@pytest.mark.parametrize(
    ("stated", "title"), [("Port Ellen Lighthouse",) * 2, ("draft3.doc", "The lists"), ("", "The lists")]
)
def test_a_stated_title_counts_if_the_text_has_it(stated, title):
    assert read(pdf(["The lists", *printed(*STORY)], title=stated)).title == title


@pytest.mark.parametrize(
    ("data", "kind", "reason"),
    [
        (pdf(b"0 0 99 99 re f", ["2"]), ObstacleKind.NO_TEXT, "scan"),
        (pdf(printed(*STORY), locked=True), ObstacleKind.UNREADABLE, "password"),
        (pdf(printed(*STORY))[:150], ObstacleKind.UNREADABLE, "damaged"),
        (pdf(*[b""] * 1001), ObstacleKind.UNREADABLE, "1,000 pages"),
        (b"%PDF-" + bytes(2**25), ObstacleKind.UNREADABLE, "32 MiB"),
    ],
    ids=["scanned", "encrypted", "cut short", "long", "large"],
)
def test_a_file_that_cannot_be_read_says_why(data, kind, reason):
    obstacle = read(data).obstacle
    assert obstacle.kind is kind
    assert reason in obstacle.reason


def test_a_file_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(reading, "MOST_SECONDS", 0)
    assert "seconds" in read(pdf(printed(*STORY))).obstacle.reason
