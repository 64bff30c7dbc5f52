"""Small pages, written for these tests."""

from aboutness import analyse
from aboutness.page import Document

SUBJECTS = {
    "Feeding a sourdough starter": "Feed a sourdough starter every day with equal weights of flour and water. "
    "A healthy starter doubles within six hours and smells of yoghurt.",
    "Mending a bicycle puncture": "To mend a puncture, lever the bicycle tyre off the rim and find the hole in the "
    "tube. Roughen the rubber, glue on a patch and wait five minutes.",
    "Tuning a guitar by ear": "Tune the lowest string of the guitar first. Then press each string at the fifth fret "
    "and match the next one to it by ear.",
    "Watching meteor showers": "Meteor showers are best watched after midnight, far from street lamps. Give your eyes "
    "twenty minutes in the dark, and expect a meteor every few minutes.",
    "Knitting woollen socks": "Woollen socks are knitted in the round on four needles. Knit the cuff first, turn the "
    "heel, and close the toe of each sock without a seam.",
}
SOURDOUGH, BICYCLE, GUITAR, METEORS, SOCKS = SUBJECTS


def html(title, subject=SOURDOUGH, *, head="", body=None, heading=True, lang="en"):
    """`title` is markup, or None for a page with no title element."""
    element = "" if title is None else f"<title>{title}</title>"
    if body is None:
        body = f"<h1>{subject}</h1>" * heading + f"<p>{SUBJECTS[subject]}</p>"
    return f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8">{element}{head}</head><body>{body}</body>'


def audit(markup, url=None, **options):
    [result] = analyse(Document(url or "page.html", url=url, html=markup), **options)
    return result


def audit_site(pages, host="https://example.org/", **options):
    documents = [Document(host + path, url=host + path, html=markup) for path, markup in pages.items()]
    return dict(zip(pages, analyse(documents, **options), strict=True))


def site(pattern="{} | Craft Notes"):
    return {f"{number}.html": html(pattern.format(subject), subject) for number, subject in enumerate(SUBJECTS)}


def write(folder, pages):
    for path, markup in pages.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(markup, encoding="utf-8")
    return folder


def rules(result):
    return [finding.rule for finding in result.findings]
