"""A line of JSON for each page."""

import json
from collections.abc import Iterable
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.titles.results import TitleResult

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    for result in results:
        record = {
            "source": result.source,
            "title": result.title,
            "score": result.score,
            "verdict": result.verdict,
            "outcomes": result.outcomes,
            "findings": [finding._asdict() for finding in result.findings],
            "suggestion": result.suggestion,
            "language": result.language,
            "origin": result.origin and result.origin._asdict(),
            "path": result.path,
            "site": result.site,
            "line": result.line,
            "key_terms": result.key_terms,
            "duplicate_group": result.duplicate_group,
            "profile": result.profile,
            "accepted": [{**finding._asdict(), "reason": reason} for finding, reason in result.accepted],
            "missed": result.missed,
            "rgaa": result.rgaa,
            "heading": result.heading,
            "first_sentence": result.first_sentence,
            "role": result.role,
            "canonical": result.canonical,
            "indexability": result.indexability,
        }
        stream.write(_encode(record) + "\n")
