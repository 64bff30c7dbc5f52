"""Takes passwords, tokens and session ids out of a page, once its links no longer have to be fetched."""

import io
import re
from dataclasses import replace
from typing import AnyStr

from aboutness.page.reader import read_page
from aboutness.page.records import Document, Obstacle, Page
from aboutness.urls import text_without_secrets, without_secrets

# Two trees of a larger page could pass the limit on memory.
_LONGEST_READ_AGAIN = 2**19
_PIECE = re.compile(rb".{1,1000000}[!-~]{0,100000}", re.DOTALL)


def cleaned(page: Page) -> Page:
    """The same object if none of the addresses that it goes by, or points to in its head, holds a secret."""
    document = page.document
    # A file's name is the user's own, and is needed to find the file.
    is_file = document.path is not None and "://" not in document.source
    source = document.source if is_file else without_secrets(document.source)
    url = document.url and without_secrets(document.url)
    had_secret = (source, url) != (document.source, document.url)
    if not had_secret and _with_clean_fields(page) is page:
        return page
    # Such a page repeats the secret in its links and forms, and indexes and corpora store its markup.
    document = _with_clean_content(replace(document, source=source, url=url))
    is_changed = (document.html, document.text) != (page.document.html, page.document.text)
    if is_changed and len(document.html or document.text or "") <= _LONGEST_READ_AGAIN:
        page = read_page(document)
    elif is_changed:
        page = replace(page, text=_clean(page.text), visible_text=_clean(page.visible_text))
    title = page.title and _clean(page.title)
    return replace(_with_clean_fields(page), document=document, title=title, had_secret=had_secret)


def _with_clean_fields(page: Page) -> Page:
    old = (page.base, page.canonical, page.previous, page.next, page.meta.get("og:url"), *page.alternates)
    new = tuple(address and without_secrets(address) for address in old)
    obstacle = page.obstacle and _with_clean_reason(page.obstacle)
    if new == old and obstacle == page.obstacle:
        return page
    base, canonical, previous, following, claimed, *alternates = new
    return replace(
        page,
        base=base or "",
        canonical=canonical,
        previous=previous,
        next=following,
        meta=page.meta | ({"og:url": claimed} if claimed is not None else {}),
        alternates=tuple(filter(None, alternates)),
        obstacle=obstacle,
    )


def _with_clean_content(document: Document) -> Document:
    return replace(
        document,
        html=document.html and _clean(document.html),  # type: ignore[type-var]
        text=document.text and _clean(document.text),
        title=document.title and _clean(document.title),
        obstacle=document.obstacle and _with_clean_reason(document.obstacle),
    )


def _with_clean_reason(obstacle: Obstacle) -> Obstacle:
    """A message that held a secret becomes plain text, so that no translation brings the secret back."""
    reason = _clean(obstacle.reason)
    return obstacle if reason == obstacle.reason else obstacle._replace(reason=reason)


def _clean(content: AnyStr) -> AnyStr:
    if isinstance(content, str):
        return text_without_secrets(content)
    clean = io.BytesIO()
    for piece in _PIECE.finditer(content):
        # Latin-1 carries the bytes of any other encoding through unchanged.
        clean.write(text_without_secrets(piece[0].decode("latin-1")).encode("latin-1"))
    return clean.getvalue()
