"""Knows Wikipedia, its sister sites and its mirrors: by their address, or by what the page says of itself."""

import re
from itertools import islice
from urllib.parse import unquote

from aboutness.page import Page
from aboutness.page.vocabulary import Words, plain
from aboutness.urls import host_of

# Each is a label of a host's name, under any ending.
_PROJECTS = (
    "wikipedia wikidata wikimedia wikibooks wikifunctions wikinews wikiquote wikisource wikiversity wikivoyage "
    "wiktionary mediawiki toolforge wmflabs wmcloud"
)
# Those that rewrite or reformat it, and so may bear none of its marks.
_MIRRORS = (
    "alchetron dbpedia everipedia everybodywiki grokipedia handwiki infogalactic justapedia kiddle wiki2 wikibrief "
    "wikiless wikimili wikimonde wikiwand wikizero"
)
_HOST_LABELS = frozenset(f"{_PROJECTS} {_MIRRORS}".split())
# Archives, translators, proxies and offline readers hold the original's address in their own.
_WITHIN_ADDRESS = re.compile(r"wikipedia[.-]org[./]|wikidata\.org/|/wikipedia_[a-z]{2,3}_[a-z]+", re.IGNORECASE)

_NAME = r"(?:wikip[eé]dia|википеди[яи]|вікіпеді[яї]|[维維]基百科|ウィキペディア|위키백과)"
_MENTION = re.compile(_NAME, re.IGNORECASE)
_TITLE_ENDING = re.compile(rf"[-–—|]\s*{_NAME}(?:[,，].{{0,30}})?$", re.IGNORECASE)
# These lists are sought near a mention. They cover the languages of `page.vocabulary`, in its order.
_TAGLINE = Words(
    """from wikipedia the free, help wikipedia by, article de wikipédia, aus wikipedia der freien,
    de wikipedia la enciclopedia libre, da wikipedia l'enciclopedia libera, origem wikipédia, uit wikipedia de vrije,
    z wikipedii wolnej, материал из википедии, 自由的百科全书, 自由的百科全書, フリー百科事典, 우리 모두의 백과사전"""
)
_REUSE = Words(
    """material from, text from, content from, based on, adapted from, taken from, copied from, derived from,
    sourced from, imported from, extracted from, retrieved from, issu de, tiré de, provient de, basiert auf, stammt aus,
    basado en, extraído de, tomado de, tratto da, baseado em, gebaseerd op"""
)
_THIS_TEXT = Words(
    """this article, this page, this text, this entry, this biography, this content, cet article, ce texte, cette page,
    dieser artikel, dieser text, diese seite, este artículo, este texto, questa voce, questo articolo, este artigo,
    dit artikel"""
)
_LICENCE = Words("cc by sa, sharealike, share alike, gfdl, gnu free, creative commons")
_PICTURE = Words("photo*, image*, picture*, map, commons user, wikipedia commons, foto*, bild*, imagen*, фото*")
NEAR = 120
MOST_MENTIONS = 50

# Writers link to articles. Only a copy keeps the links to their footnotes, edit forms and house rules.
_INNER_LINK = re.compile(r"wikipedia\.org/.*(?:#cite_(?:note|ref)|action=edit)|/wiki/Wikipedia:")
FEWEST_INNER_LINKS = 3
# Phrases that only Wikipedia's citation templates and maintenance tags produce.
_APPARATUS = re.compile(r"Archived from the original(?: \(PDF\))? on |\[citation needed\]|Jump up to:")
FEWEST_APPARATUS_MARKS = 3


def is_wikipedia_address(address: str) -> bool:
    labels = (host_of(address) or "").split(".")
    return not _HOST_LABELS.isdisjoint(labels) or bool(_WITHIN_ADDRESS.search(unquote(address).partition("utm_")[0]))


def is_wikipedia_page(page: Page) -> bool:
    if any(map(is_wikipedia_address, filter(None, (page.url, page.canonical, page.meta.get("og:url"))))):
        return True
    text = page.visible_text
    return (
        bool(_TITLE_ENDING.search((page.title or "")[-NEAR:]))
        or any(_is_credit(text, found.start()) for found in islice(_MENTION.finditer(text), MOST_MENTIONS))
        or len(_APPARATUS.findall(text)) >= FEWEST_APPARATUS_MARKS
        or len(set(filter(_INNER_LINK.search, page.markup.attributes("a[href]", "href")))) >= FEWEST_INNER_LINKS
    )


def _is_credit(text: str, place: int) -> bool:
    """Whether a mention of Wikipedia gives it as the source of the page's text, as its licence demands."""
    around = plain(text[max(0, place - NEAR) : place + NEAR])
    if _TAGLINE.occur_in(around):
        return True
    signs = sum(words.occur_in(around) for words in (_REUSE, _THIS_TEXT, _LICENCE))
    return signs >= 2 and not _PICTURE.occur_in(around)
