"""A few of a page's own words, for a report to show."""

import re

from aboutness.page import Page
from aboutness.page.content import without_permalink
from aboutness.page.lines import size

LONGEST_EXCERPT = 200
SEARCHED = 3000
# A shorter line is a date, a byline or an item of a menu.
SHORTEST_PROSE = 40

# A full stop after an initial or a form such as "Mr", or before a small letter, ends an abbreviation.
_SENTENCE = re.compile(r".{20,600}?(?:(?<!\b\w)(?<!\b[A-Z][a-z])[.!?](?=\s+[^\sa-z]|$)|[。！？])")
_TRAIL = re.compile(r" [|»›>·•/] ")


def first_sentence(page: Page) -> str:
    """Of the main text. A page with no sentence gives its first long line, or else its first lines."""
    headings = {"", page.title, *(heading.text for heading in page.headings)}
    lines = [without_permalink(line.strip("\ufeff")) for line in page.text[:SEARCHED].split("\n")]
    # Above the main heading are a tagline, a banner or a menu.
    main = next((heading.text for heading in page.headings if heading.level == 1), None)
    start = lines.index(main) if main in lines[:-1] else 0
    lines = [line for line in dict.fromkeys(lines[start:]) if line not in headings and "©" not in line]
    prose = (line for line in lines if size(line) >= SHORTEST_PROSE and not _TRAIL.search(line))
    first = ""
    for line in prose:
        if sentence := _SENTENCE.match(line):
            return excerpt(sentence[0])
        first = first or line
    return excerpt(first or " · ".join(lines))


def excerpt(text: str) -> str:
    if len(text := " ".join(text.split())) <= LONGEST_EXCERPT:
        return text
    kept = text[:LONGEST_EXCERPT].rpartition(" ")[0]
    return f"{kept if 2 * len(kept) > LONGEST_EXCERPT else text[:LONGEST_EXCERPT]}…"
