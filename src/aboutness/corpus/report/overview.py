"""The report's page: the figures of the whole corpus, then its topics."""

import os
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from aboutness.corpus.report.parts import bars, colour, drop_name
from aboutness.corpus.report.rouge import Rouge, baselines
from aboutness.corpus.report.topic import topic_row
from aboutness.corpus.store.folder import ENTRIES, PAGES, Corpus
from aboutness.corpus.store.manifest import MANIFEST, Manifest
from aboutness.corpus.store.progress import PROGRESS
from aboutness.html_report import CORPUS_TITLE, self_contained_page
from aboutness.sources.destination import apart_from
from aboutness.storage import replacing
from aboutness.tallies import counted

STYLE, SCRIPT = Path(__file__).with_name("report.css"), Path(__file__).with_name("report.js")
_COLUMNS = {
    "title": "Topic",
    "sources": "Sources by genre",
    "genres": "Genres",
    "nuggets": "Nuggets covered",
    "support": "Sentences supported",
    "lead": "Lead ROUGE&#8209;2",
    "oracle": "Oracle ROUGE&#8209;2",
}


class _Measured(NamedTuple):
    lead: Rouge
    oracle: Rouge
    supported: list[bool]
    row: str


def report_corpus(folder: str | os.PathLike[str], output: str | os.PathLike[str] | None = None) -> Path:
    """Write one HTML file that loads nothing else, by default report.html in the corpus. Gives its path."""
    corpus = Corpus(folder)
    path = Path(output) if output else corpus.folder / "report.html"
    apart_from((), path, [corpus.folder / name for name in (ENTRIES, PAGES, MANIFEST, PROGRESS)])
    most = max((len(listing.sources) for listing in corpus.manifest.topics), default=0)
    topics = []
    for number, (entry, listing) in enumerate(zip(corpus, corpus.manifest.topics, strict=True), 1):
        lead, oracle = baselines(entry)
        supported = [sentence.supported for sentence in entry.sentences]
        topics.append(_Measured(lead, oracle, supported, topic_row(entry, listing, f"t{number}", lead, oracle, most)))
    name = corpus.folder.resolve().name
    body = f"""<main><header><p class="kind">Corpus report</p><h1>{escape(name)}</h1>{_recipe(corpus.manifest)}</header>
{_figures(corpus.manifest, topics)}{_panels(corpus.manifest, topics)}
{_unfinished(corpus.manifest)}{_topics(corpus.manifest, topics)}</main>"""
    with replacing(path) as file:
        style, script = (asset.read_text(encoding="utf-8") for asset in (STYLE, SCRIPT))
        page = self_contained_page(f"{CORPUS_TITLE}: {name}", body, style=style, script=script)
        file.write(page.encode(errors="replace"))
    return path


def _recipe(manifest: Manifest) -> str:
    settings = manifest.recipe.settings
    facts = [
        f"Searched {' and '.join(manifest.recipe.searches)}",
        f"{settings.hits} hits a nugget",
        f"{settings.method} nuggets",
        f"{settings.assignment} assignment",
        *([f"{counted(len(settings.include_hosts), 'host')} included"] if settings.include_hosts else []),
        *([f"{counted(len(settings.exclude_hosts), 'host')} excluded"] if settings.exclude_hosts else []),
        *([f"pages from before {settings.before}"] if settings.before else []),
        *(["Wikipedia kept"] if settings.keep_wikipedia else []),
        f"{'rebuilt' if manifest.recipe.rebuilt_from else 'built'} with {manifest.made_with}",
    ]
    return f'<p class="note">{escape(" · ".join(facts))}</p>'


def _figures(manifest: Manifest, topics: Sequence[_Measured]) -> str:
    listings = manifest.topics
    sources, nuggets = manifest.sources, sum(len(each.nuggets) for each in listings)
    served = sum(len({source.nugget for source in each.sources}) for each in listings)
    supported, sentences = sum(sum(each.supported) for each in topics), sum(len(each.supported) for each in topics)
    figures = [
        ("Topics", f"{len(listings):,}", f"{sum(not each.sources for each in listings):,} with no source"),
        ("Sources a topic", f"{sources / len(listings):.1f}", f"{sources:,} in all"),
        ("Genres a topic", f"{manifest.genres_a_topic:.1f}", "by the classifier"),
        ("Nuggets covered", f"{served / (nuggets or 1):.0%}", f"{served:,} of {nuggets:,}"),
        ("Sentences supported", f"{supported / (sentences or 1):.0%}", f"{supported:,} of {sentences:,}"),
    ]
    tiles = "".join(f"<div><dt>{name}</dt><dd>{value}<small>{note}</small></dd></div>" for name, value, note in figures)
    return f'<dl class="figures">{tiles}</dl>'


def _panels(manifest: Manifest, topics: Sequence[_Measured]) -> str:
    genres = Counter(source.genre for listing in manifest.topics for source in listing.sources)
    rouge = "".join(
        f'<tr><th scope="row">{name}</th>'
        + "".join(f"<td>{100 * fmean(column):.1f}</td>" for column in zip(*scores, strict=True))
        + "</tr>"
        for name, scores in (("Lead", [each.lead for each in topics]), ("Oracle", [each.oracle for each in topics]))
    )
    return f"""<div class="panels">
<section><h2>Sources by genre</h2>
{bars([(name, count, colour(name)) for name, count in genres.most_common()])}</section>
<section><h2>Pages dropped</h2>
{bars([(drop_name(name), count, "plain") for name, count in manifest.dropped.most_common()])}</section>
<section><h2>Extractive baselines</h2>
<table class="rouge"><tr><td></td><th scope="col">ROUGE-1</th><th scope="col">ROUGE-2</th></tr>{rouge}</table>
<p class="note">Mean F1 on stems, at the summary's length. The <b>lead</b> takes the sources' first sentences in turn.
The <b>oracle</b> picks the sentences nearest to the summary, so it is about the best that extraction can do.</p>
</section></div>"""


def _unfinished(manifest: Manifest) -> str:
    items = "".join(f"<li><b>{escape(topic.id)}</b>: {escape(topic.reason)}</li>" for topic in manifest.unfinished)
    return f'<section class="unfinished"><h2>Unfinished topics</h2><ul>{items}</ul></section>' if items else ""


def _topics(manifest: Manifest, topics: Sequence[_Measured]) -> str:
    genres = sorted({source.genre for listing in manifest.topics for source in listing.sources})
    options = "".join(f'<option value="{escape(genre)}">{escape(genre)}</option>' for genre in genres)
    heads = "".join(f'<button data-key="{key}" disabled>{label}</button>' for key, label in _COLUMNS.items())
    return f"""<section class="topics"><h2>Topics</h2>
<p class="note">In each summary, a <span class="nugget">nugget</span> links to its source, unless it
<span class="unserved">has none</span>. The score after each sentence links to the passages behind it, and has a
<span class="score good">✓</span> if the sources support the sentence.</p>
<form id="filters" hidden>
<label>Search <input type="search" name="words" placeholder="Title, summary or host"></label>
<label>With a source of genre <select name="genre"><option value="">Any</option>{options}</select></label>
<label>Show <select name="kind"><option value="all">All topics</option><option value="whole">Wholly supported</option>
<option value="weak">Under half supported</option><option value="empty">With no source</option></select></label>
<output id="shown" class="note"></output></form>
<div class="row heads">{heads}</div>
<div id="list">{"".join(topic.row for topic in topics)}</div></section>"""
