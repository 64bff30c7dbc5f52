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
from aboutness.corpus.selection.support import SUPPORTED
from aboutness.corpus.store.folder import ENTRIES, PAGES, Corpus
from aboutness.corpus.store.manifest import MANIFEST, Manifest
from aboutness.corpus.store.progress import PROGRESS
from aboutness.html_report import CORPUS_TITLE, self_contained_page
from aboutness.sources.destination import apart_from
from aboutness.storage import replacing

STYLE = Path(__file__).parent / "report.css"


class _Measured(NamedTuple):
    lead: Rouge
    oracle: Rouge
    support: list[float]
    row: str


def report_corpus(folder: str | os.PathLike[str], output: str | os.PathLike[str] | None = None) -> Path:
    """Write one HTML file that loads nothing else, by default report.html in the corpus. Gives its path."""
    corpus = Corpus(folder)
    path = Path(output) if output else corpus.folder / "report.html"
    apart_from((), path, [corpus.folder / name for name in (ENTRIES, PAGES, MANIFEST, PROGRESS)])
    most = max((len(listing.sources) for listing in corpus.manifest.topics), default=0)
    topics = []
    for number, entry in enumerate(corpus, 1):
        lead, oracle = baselines(entry)
        support = [sentence.score for sentence in entry.sentences]
        topics.append(_Measured(lead, oracle, support, topic_row(entry, f"t{number}", lead, oracle, most)))
    name = corpus.folder.resolve().name
    body = f"""<main><header><p class="kind">Corpus report</p><h1>{escape(name)}</h1>{_recipe(corpus.manifest)}</header>
{_figures(corpus.manifest, topics)}{_panels(corpus.manifest, topics)}
{_unfinished(corpus.manifest)}{_topics(topics)}</main>"""
    with replacing(path) as file:
        page = self_contained_page(f"{CORPUS_TITLE}: {name}", body, style=STYLE.read_text(encoding="utf-8"))
        file.write(page.encode(errors="replace"))
    return path


def _recipe(manifest: Manifest) -> str:
    settings = manifest.recipe.settings
    facts = [
        f"Searched {' and '.join(manifest.recipe.searches)}",
        f"{settings.hits} hits a nugget",
        f"{settings.method} nuggets",
        f"{settings.assignment} assignment",
        f"{'rebuilt' if manifest.recipe.rebuilt_from else 'built'} with {manifest.made_with}",
    ]
    return f'<p class="note">{escape(" · ".join(facts))}</p>'


def _figures(manifest: Manifest, topics: Sequence[_Measured]) -> str:
    listings = manifest.topics
    sources, nuggets = manifest.sources, sum(len(each.nuggets) for each in listings)
    scores = [score for topic in topics for score in topic.support]
    supported = sum(score >= SUPPORTED for score in scores)
    figures = [
        ("Topics", f"{len(listings):,}", f"{sum(not each.sources for each in listings):,} with no source"),
        ("Sources a topic", f"{sources / len(listings):.1f}", f"{sources:,} in all"),
        ("Genres a topic", f"{manifest.genres_a_topic:.1f}", "by the classifier"),
        ("Nuggets covered", f"{sources / (nuggets or 1):.0%}", f"{sources:,} of {nuggets:,}"),
        ("Sentences supported", f"{supported / (len(scores) or 1):.0%}", f"{supported:,} of {len(scores):,}"),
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


def _topics(topics: Sequence[_Measured]) -> str:
    return f"""<section class="topics"><h2>Topics</h2>
<p class="note">Open a topic to read its summary. A <span class="nugget">nugget</span> links to its source, unless it
<span class="unserved">has none</span>. The score after each sentence links to the passages behind it: from
<span class="score good">{SUPPORTED:.2f}</span> the sentence counts as supported.</p>
<div class="row heads" aria-hidden="true"><span>Topic</span><span>Sources by genre</span><span>Genres</span>
<span>Nuggets covered</span><span>Sentences supported</span><span>Lead ROUGE&#8209;2</span>
<span>Oracle ROUGE&#8209;2</span></div>
{"".join(topic.row for topic in topics)}</section>"""
