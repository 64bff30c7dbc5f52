"""A topic's row, which opens on its summary and the evidence for it."""

import json
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from aboutness.corpus.passages import places_of
from aboutness.corpus.records import Entry, Listing, MatchKind, SentenceSupport, Source, supported_share
from aboutness.corpus.report.parts import chip, drop_name, strip
from aboutness.corpus.report.rouge import Rouge
from aboutness.corpus.store.captures import shown_address
from aboutness.urls import host_of


def topic_row(entry: Entry, listing: Listing, key: str, lead: Rouge, oracle: Rouge, most_sources: int) -> str:
    """`key` starts the ids of its elements."""
    genres = Counter(source.genre for source in entry.sources)
    supported = sum(sentence.supported for sentence in entry.sentences)
    served = len({source.nugget for source in entry.sources})
    # What the script sorts and filters by.
    data = {
        "title": entry.title,
        "words": " ".join([entry.id, entry.title, *(host_of(source.url) or "" for source in entry.sources)]),
        "genre-names": json.dumps(list(genres)),
        "sources": len(entry.sources),
        "genres": len(genres),
        "nuggets": served / (len(entry.nuggets) or 1),
        "support": supported_share(entry.sentences),
        "lead": lead.two,
        "oracle": oracle.two,
    }
    attributes = " ".join(f'data-{name}="{escape(str(value))}"' for name, value in data.items())
    credit = ""
    if article := entry.article:
        facts = (
            _link(article.url, host_of(article.url) or "A wiki"),
            f"revision {article.revision}",
            escape(article.licence),
        )
        credit = f'<p class="note">{", ".join(filter(None, facts))}.</p>'
    sources = "".join(_source(source, f"{key}s{number}", number) for number, source in enumerate(entry.sources, 1))
    sentences = "".join(_support(each, key, number) for number, each in enumerate(entry.sentences, 1))
    return f"""<details id="{key}" {attributes}><summary class="row">
<span class="name">{escape(entry.title)}</span>{strip(genres, most_sources)}
<span data-name="Genres">{len(genres)}</span>
<span data-name="Nuggets">{served}<small>/{len(entry.nuggets)}</small></span>
<span data-name="Sentences">{supported}<small>/{len(entry.sentences)}</small></span>
<span data-name="Lead">{100 * lead.two:.1f}</span><span data-name="Oracle">{100 * oracle.two:.1f}</span></summary>
<div class="topic"><div><div class="pinned"><h3>Summary</h3>
<p class="summary" lang="{escape(entry.language)}" dir="auto">{"".join(_summary(entry, key))}</p>{credit}</div></div>
<div><h3>Sources</h3>{sources or '<p class="note">None were found.</p>'}
<h3>Support for each sentence</h3>{sentences}
<h3>Dropped pages</h3>{"".join(_dropped(listing)) or '<p class="note">None.</p>'}</div>
</div></details>"""


def _dropped(listing: Listing) -> Iterator[str]:
    """A rebuilt corpus has the original's counts without its addresses."""
    for reason, count in Counter(listing.dropped).most_common():
        label = f"{escape(drop_name(reason))} <small>{count:,}</small>"
        addresses = map(shown_address, listing.dropped_pages.get(reason, ()))
        if items := "".join(f"<li>{_link(address, address)}</li>" for address in addresses):
            yield f'<details class="dropped"><summary>{label}</summary><ul>{items}</ul></details>'
        else:
            yield f'<p class="dropped">{label}</p>'


def _summary(entry: Entry, key: str) -> Iterator[str]:
    """Nuggets overlap and links cannot, so the text is cut wherever one starts or ends."""
    numbers = {source.nugget: number for number, source in enumerate(entry.sources, 1)}
    starts = places_of((sentence.text for sentence in entry.sentences), entry.summary)
    sentence_ends = {
        start + len(sentence.text): f'<a href="#{key}t{number}" title="See its support">{_score(sentence)}</a>'
        for number, (start, sentence) in enumerate(zip(starts, entry.sentences, strict=True), 1)
    }
    cuts = {0, len(entry.summary), *sentence_ends, *(cut for each in entry.nuggets for cut in (each.start, each.end))}
    for start, end in pairwise(sorted(cuts)):
        text = escape(entry.summary[start:end])
        covering = [nugget for nugget in entry.nuggets if nugget.start <= start < nugget.end]
        served = [nugget for nugget in covering if nugget.text in numbers]
        if served:
            yield f'<a class="nugget" href="#{key}s{numbers[served[0].text]}">{text}</a>'
        else:
            yield f'<span class="unserved" title="A nugget with no source">{text}</span>' if covering else text
        for number in (numbers[nugget.text] for nugget in served if nugget.end == end):
            yield f'<sup><a href="#{key}s{number}">{number}</a></sup>'
        if end in sentence_ends:
            yield f"&nbsp;{sentence_ends[end]}"


def _source(source: Source, key: str, number: int) -> str:
    # A rebuilt source has no evidence if its nugget is no longer found in it.
    parts = source.evidence.partition(source.matched) if source.matched else ("", "", "")
    before, matched, after = map(escape, parts)
    wording = "" if source.match is MatchKind.VERBATIM else f" · {source.match} match for “{escape(source.nugget)}”"
    return f"""<article id="{key}"><b>{number}</b><div><h4>{_link(source.url, source.title or source.url)}</h4>
<p class="note">{chip(source.genre)} {escape(host_of(source.url) or "a file")}
· relevance {source.relevance:.2f}{wording}</p>
<blockquote dir="auto">{before}<mark>{matched}</mark>{after}</blockquote></div></article>"""


def _support(sentence: SentenceSupport, key: str, number: int) -> str:
    quotes = "".join(
        f'<blockquote dir="auto">{escape(quote.text)} '
        f'<a href="#{key}s{quote.source + 1}">source&nbsp;{quote.source + 1}</a></blockquote>'
        for quote in sentence.passages
    )
    return (
        f'<article id="{key}t{number}">{_score(sentence)}<div><p class="claim" dir="auto">{escape(sentence.text)}</p>'
        f"{quotes}</div></article>"
    )


def _score(sentence: SentenceSupport) -> str:
    shade, sign = ("good", "✓ ") if sentence.supported else ("weak", "")
    return f'<span class="score {shade}">{sign}{sentence.score:.2f}</span>'


def _link(url: str, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url.startswith(("http://", "https://")) else escape(text)
