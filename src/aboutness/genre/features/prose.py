"""What a page's text shows: its words, and the measures of the thesis's figure 6-11 that need no parser."""

import re
from collections import Counter

from aboutness.genre.features.cues import word_groups
from aboutness.genre.features.scales import graded, threshold_tokens
from aboutness.language.words import words
from aboutness.page import Page

# A sample of this size shows a genre as well as the whole, and bounds the time that a page can take.
SAMPLE = 3000
OPENING = 250
PARAGRAPH = 120
MOST_LINES = 2000

_PUNCTUATION = ".,;:!?\"'’“()[]-–—/|%$@#*&="
_PERSONS = {
    "i": ("i", "my", "me", "je", "ich"),
    "we": ("we", "our", "us", "nous", "wir"),
    "you": ("you", "your", "vous", "du"),
    "he": ("he", "she", "his", "her", "il", "elle", "er"),
    "said": ("said", "says", "told"),
    "was": ("was", "were", "had"),
}
_SPEAKER = re.compile(r"^([A-Z][\w.]*(?: [A-Z][\w.]*){0,2}) ?[:：] ?\S.{40}", re.MULTILINE)
_CITATION = re.compile(r"\[\d{1,3}\]")
_AUTHOR_DATE = re.compile(r" (?:19|20)\d\d[a-z]?[);]")


def prose_bags(page: Page) -> dict[str, list[str]]:
    lines = [line for line in page.text.split("\n", MOST_LINES)[:MOST_LINES] if line.strip()]
    paragraphs = [line[:SAMPLE] for line in lines if len(line) >= PARAGRAPH]
    short = [line for line in lines if len(line) < PARAGRAPH]
    prose = _sample(paragraphs)
    labels = _sample(short)
    body = words(prose)
    headings = words(" ".join(heading.text for heading in page.headings)[: SAMPLE // 4])
    sample = _sample(lines)
    measures = {
        "length": len(page.text),
        "paragraphs": len(paragraphs),
        "prose": sum(map(len, paragraphs)),
        "prose-share": sum(map(len, paragraphs)) / (len(page.text) or 1),
        "short-lines": len(short),
        "headings": len(page.headings),
        "questions": sum(line.endswith(("?", "？")) for line in lines),
        "turns": sum(
            count for count in Counter(_SPEAKER.findall("\n".join(line[:80] for line in lines))).values() if count > 2
        ),
        "footnotes": len(_CITATION.findall(prose)),
        "author-dates": len(_AUTHOR_DATE.findall(prose)),
        **_style(prose or sample),
        **_voice(body),
    }
    return {
        "words": body,
        "labels": words(labels),
        "opening": words(page.text[:OPENING]),
        "headings": headings,
        "heading-cues": list(word_groups(headings[:30])),
        "style": list(graded(measures)),
        "size": [*threshold_tokens("text", len(page.text)), *threshold_tokens("prose", sum(map(len, paragraphs)))],
    }


def _sample(lines: list[str]) -> str:
    """About `SAMPLE` characters from the start and the end. The end is where references, replies and offers stand."""
    text = "\n".join(lines)
    return text if len(text) <= SAMPLE else f"{text[: SAMPLE * 3 // 4]}\n{text[-SAMPLE // 4 :]}"


def _style(text: str) -> dict[str, float]:
    tokens = text.split()
    count = len(tokens) or 1
    marks = {mark: text.count(mark) for mark in _PUNCTUATION}
    endings = {"statements": marks["."] + text.count("。"), "queries": marks["?"], "exclamations": marks["!"]}
    endings["items"] = sum(line[-1:].isalnum() for line in text.split("\n"))
    sentences = sum(endings.values()) or 1
    return {
        # Word length varies little, and the power spreads it over the scale.
        "word-length": (len(text) / count) ** 4,
        "sentence-length": count / sentences,
        "letters": sum(map(str.isalpha, tokens)) / count,
        "numbers": sum(map(str.isdigit, tokens)) / count,
        "capitals": sum(map(str.istitle, tokens)) / count,
        "symbols": sum(marks.values()) / count,
        **{name: found / sentences for name, found in endings.items()},
        **{mark: found / count for mark, found in marks.items()},
    }


def _voice(body: list[str]) -> dict[str, float]:
    counts = Counter(body)
    return {name: sum(counts[word] for word in group) / (len(body) or 1) for name, group in _PERSONS.items()}
