"""A corpus's topics as training examples: chosen, cut and ordered as the settings say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from aboutness.corpus.export.budget import within_budget
from aboutness.corpus.export.settings import ExportSettings
from aboutness.corpus.export.splits import shuffle_key, split_topics
from aboutness.corpus.passages import places_of
from aboutness.corpus.records import Entry, Listing, supported_share
from aboutness.corpus.store.folder import Corpus
from aboutness.errors import AboutnessError
from aboutness.language.words import is_unspaced


class TrainingExample(NamedTuple):
    split: str
    entry: Entry
    listing: Listing


def examples(corpus: Corpus, settings: ExportSettings, notes: list[str]) -> Iterator[TrainingExample]:
    """Yields the topics that the settings keep, and then adds to `notes` what was left out.

    Splits are assigned before any topic is left out, so that a filter never moves a topic from test to train.
    """
    splits = split_topics([listing for listing in corpus.manifest.topics if listing.sources], settings)
    left_out, used = Counter[str](), set[str]()
    for listing, whole in zip(corpus.manifest.topics, corpus, strict=True):
        entry = within_budget(whole, settings.max_words) if settings.max_words else whole
        if reason := _fault(whole, entry, settings):
            left_out[reason] += 1
            continue
        entry = _supported_part(entry) if settings.supported_only else entry
        used.add(splits[entry.id])
        yield TrainingExample(splits[entry.id], _shuffled(entry, settings.seed), listing)
    reasons = [f"topics left out because {reason}: {count}" for reason, count in left_out.items()]
    if not used:
        raise AboutnessError(f"there is nothing in {corpus.folder} to export; {'; '.join(reasons)}")
    for name in settings.shares:
        if name not in used:
            cause = (
                "its topics were left out"
                if name in splits.values()
                else "there are too few topics, or too many of them share sources"
            )
            notes.append(f"there is no {name} split: {cause}")
    notes += reasons


def _fault(whole: Entry, entry: Entry, settings: ExportSettings) -> str | None:
    if not entry.sources:
        return "no evidence fits in the word budget" if whole.sources else "they have no sources"
    if (share := supported_share(entry.sentences)) < settings.min_support:
        return f"their support is under {settings.min_support:g}"
    return "they have no supported sentence" if settings.supported_only and not share else None


def _supported_part(entry: Entry) -> Entry:
    """The entry with only its supported sentences. Paragraph breaks are kept, and nuggets get their new offsets."""
    summary, nuggets, end = "", {}, 0
    places = places_of([sentence.text for sentence in entry.sentences], entry.summary)
    for start, sentence in zip(places, entry.sentences, strict=True):
        if not sentence.supported:
            continue
        if summary:
            summary += "\n" if "\n" in entry.summary[end:start] else "" if is_unspaced(sentence.text[0]) else " "
        shift, end = len(summary) - start, start + len(sentence.text)
        summary += sentence.text
        for nugget in entry.nuggets:
            if start <= nugget.start and nugget.end <= end:
                nuggets[nugget] = replace(nugget, start=nugget.start + shift, end=nugget.end + shift)
    return replace(
        entry,
        summary=summary,
        nuggets=tuple(nuggets[nugget] for nugget in entry.nuggets if nugget in nuggets),
        sentences=tuple(sentence for sentence in entry.sentences if sentence.supported),
    )


def _shuffled(entry: Entry, seed: int | None) -> Entry:
    if seed is None:
        return entry
    order = sorted(
        range(len(entry.sources)), key=lambda old: shuffle_key(seed, f" {entry.id} {entry.sources[old].url}")
    )
    sentences = tuple(
        replace(each, passages=tuple(replace(quote, source=order.index(quote.source)) for quote in each.passages))
        for each in entry.sentences
    )
    return replace(entry, sources=tuple(entry.sources[old] for old in order), sentences=sentences)
