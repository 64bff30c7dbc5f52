"""The dataset card: what the rows hold, in the figures by which summarization corpora are compared."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from string import Template
from typing import NamedTuple

from aboutness.corpus.export.budget import word_starts
from aboutness.corpus.export.settings import ExportSettings
from aboutness.corpus.records import Entry
from aboutness.corpus.terms import ngrams
from aboutness.language.words import words

TEMPLATE = Path(__file__).with_suffix(".md")
NGRAM_LENGTHS = (1, 2, 3, 4)
_MEANINGS = {
    "summary": "The text to be produced",
    "documents": "The sources' main texts, a block to a line",
    "urls": "Their addresses, in the same order",
    "support": "The share of the summary's sentences that the documents support",
    "article": "For a Wikipedia lead, its address, revision and licence; otherwise null",
    "nuggets": "The key facts, best first, with their places in the summary",
    "sentences": "Each sentence of the summary: whether it is `supported`, its `score` and the `passages` behind it",
    "sources": "Each document's `url`, `title`, `text` and `genre`, its `nugget` and the passage that states it",
}


class TopicFigures(NamedTuple):
    language: str
    genres: list[str]
    document_words: int
    summary_words: int
    novel: dict[int, float]
    """For each length, the share of the summary's different n-grams that no document has."""
    supported: list[bool]


def measured(entry: Entry) -> TopicFigures:
    summary, documents = words(entry.summary), [words(source.text) for source in entry.sources]
    novel = {}
    for length in NGRAM_LENGTHS:
        if grams := set(ngrams(summary, length)):
            found = grams.intersection(chain.from_iterable(ngrams(each, length) for each in documents))
            novel[length] = 1 - len(found) / len(grams)
    return TopicFigures(
        entry.language,
        [source.genre for source in entry.sources],
        sum(len(word_starts(source.text)) for source in entry.sources),
        len(word_starts(entry.summary)),
        novel,
        [sentence.supported for sentence in entry.sentences],
    )


def card(
    splits: Mapping[str, Sequence[TopicFigures]],
    features: list[dict[str, object]],
    settings: ExportSettings,
    made_with: str,
) -> str:
    every = list(chain.from_iterable(splits.values()))
    header = {
        "language": sorted({topic.language for topic in every}),
        "license": "other",
        "task_categories": ["summarization"],
        "tags": ["multi-document-summarization"],
        "configs": [
            {"config_name": "default", "data_files": [{"split": name, "path": f"data/{name}.jsonl"} for name in splits]}
        ],
        "dataset_info": {"features": features},
    }
    columns = {name: _figures(topics) for name, topics in {**splits, "all": every}.items()}
    table = [["", *columns], ["---"] * (len(columns) + 1)]
    table += [[label, *(column[label] for column in columns.values())] for label in columns["all"]]
    genres = Counter(genre for topic in every for genre in topic.genres)
    names = [feature["name"] for feature in features]
    return Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        # JSON is YAML too.
        header="\n".join(f"{key}: {json.dumps(value)}" for key, value in header.items()),
        made_with=made_with,
        first_split=next(iter(splits)),
        figures="\n".join(f"| {' | '.join(row)} |" for row in table),
        genres=", ".join(f"{genre} {count}" for genre, count in genres.most_common()),
        fields="\n".join(f"| `{name}` | {meaning} |" for name, meaning in _MEANINGS.items() if name in names),
        choices="\n".join(f"- {choice}" for choice in _choices(settings)),
    )


def _figures(topics: Sequence[TopicFigures]) -> dict[str, str]:
    def mean(measure: Callable[[TopicFigures], float]) -> float:
        return fmean(map(measure, topics))

    def share(values: Sequence[float]) -> str:
        return f"{fmean(values):.1%}" if values else "n/a"

    novel = {length: [each.novel[length] for each in topics if length in each.novel] for length in NGRAM_LENGTHS}
    return {
        "Topics": f"{len(topics):,}",
        "Documents a topic": f"{mean(lambda topic: len(topic.genres)):.1f}",
        "Words in a topic's documents": f"{mean(lambda topic: topic.document_words):,.0f}",
        "Words in a summary": f"{mean(lambda topic: topic.summary_words):,.0f}",
        "Compression": f"{mean(lambda topic: topic.document_words / topic.summary_words):,.1f}",
        **{f"Novel {length}-grams": share(values) for length, values in novel.items()},
        "Sentences supported": share([is_so for topic in topics for is_so in topic.supported]),
        "Summaries wholly supported": share([all(topic.supported) for topic in topics]),
    }


def _choices(settings: ExportSettings) -> list[str]:
    shares = ", ".join(f"{name} {share:.0%}" for name, share in settings.shares.items())
    order = "in the order of their facts" if settings.seed is None else f"shuffled with seed {settings.seed}"
    choices = [
        f"Topics were split with seed {settings.split_seed}, aiming at {shares}. "
        "No address, page text or summary is in two splits.",
        f"Documents are {order}.",
    ]
    if settings.max_words:
        choices.append(
            f"A topic's documents are cut to {settings.max_words:,} words in all. The passages that support the "
            "summary were kept first, so the cut was made with knowledge of the target."
        )
    if settings.min_support:
        choices.append(f"Topics with under {settings.min_support:.0%} of their sentences supported are left out.")
    if settings.supported_only:
        choices.append("Summaries are cut to their supported sentences, so a pronoun may have lost its antecedent.")
    return choices
