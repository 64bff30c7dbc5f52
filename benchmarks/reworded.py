"""Audits short pages alone, each with a fair title that shares no content word with it, and with a wrong twin.

The pages are model-written, and the scorer was not trained on them.
"""

import argparse
import json
from collections import Counter
from html import escape
from pathlib import Path

from aboutness import Document, TitleResult, analyse

PAGES = Path(__file__).parent / "data" / "reworded.jsonl"
LANGUAGES = ("en", "fr")


def audited(language: str, kind: str) -> list[TitleResult]:
    """`kind` is `fair` or `wrong`."""
    rows = [row for row in map(json.loads, PAGES.read_bytes().splitlines()) if row["language"] == language]
    pages = (f"<html lang={language}><title>{escape(row[kind])}</title><p>{escape(row['text'])}" for row in rows)
    return [result for page in pages for result in analyse(Document("page.html", html=f"<!doctype html>{page}"))]


def main() -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.reworded", description=__doc__).parse_args()
    for language in LANGUAGES:
        fair, wrong = audited(language, "fair"), audited(language, "wrong")
        above = sum(ours.score > theirs.score for ours, theirs in zip(fair, wrong, strict=True))
        print(f"{language}: {above} of {len(fair)} fair titles score above their twin")
        for kind, results in (("fair", fair), ("wrong", wrong)):
            print(f"  {kind}: {dict(Counter(str(result.verdict) for result in results))}")


if __name__ == "__main__":
    main()
