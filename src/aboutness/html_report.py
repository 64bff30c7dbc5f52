"""The frame of a report that is one HTML file, and that loads nothing."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape

CORPUS_TITLE = "Corpus report"
_GENERATOR = '<meta name="generator" content="aboutness">'
# Reports of release 0.1 do not name their generator.
_SIGNS = (_GENERATOR, "<title>Page title audit", f"<title>{CORPUS_TITLE}")


def is_report(head: bytes) -> bool:
    """Whether a file that starts like this is one of our own reports."""
    return any(sign.encode() in head for sign in _SIGNS)


def self_contained_page(title: str, body: str, *, style: str, script: str = "", language: str = "en") -> str:
    """`title` is text. `body` is markup, so pass what comes from pages through `html.escape` or `embedded_json`.

    As a second line of defence, the page's policy lets only this script run, and allows no request.
    """
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
{_GENERATOR}
<title>{escape(title)}</title>
<style>{style}</style>
</head>
<body>
{body}
{f"<script>{script}</script>" if script else ""}
</body>
</html>
"""


def embedded_json(element_id: str, value: object) -> str:
    """An inert element whose text a script can give to `JSON.parse`."""
    # With no "<" in it, nothing can close the element or open a comment.
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{element_id}">{text}</script>'
