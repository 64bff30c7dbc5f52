"""EARL in JSON-LD, in the shape that W3C takes for reports on its ACT rules."""

import json
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.titles.reports.sections import is_file
from aboutness.titles.results import TitleResult

_CONTEXT = "https://www.w3.org/WAI/content-assets/wcag-act-rules/earl-context.json"
_ASSERTOR = "_:aboutness"


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    release = {"@type": "Version", "revision": version("aboutness")}
    assertor = {"@id": _ASSERTOR, "@type": "Assertor", "name": "aboutness", "release": release}
    stream.write(f'{{"@context": "{_CONTEXT}", "@graph": [\n{json.dumps(assertor)}')
    for result in results:
        stream.write(f",\n{json.dumps(_subject(result, words))}")
    stream.write("\n]}\n")


def _subject(result: TitleResult, words: Catalogue) -> dict[str, object]:
    info = {"info": words.say("report.missed-because", reason=result.findings[0].message)} if result.missed else {}
    return {
        "@type": "TestSubject",
        "source": Path(result.source).resolve().as_uri() if is_file(result) else result.source,
        "assertions": [
            {
                "@type": "Assertion",
                "assertedBy": _ASSERTOR,
                "mode": "earl:automatic",
                "test": {"@type": "TestCase", "title": rule, "isPartOf": ["WCAG2:page-titled"]},
                "result": {"@type": "TestResult", "outcome": f"earl:{outcome}", **info},
            }
            for rule, outcome in result.outcomes.items()
        ],
    }
