"""Fits the ranker's networks and writes them into the package. Member N learns from every fold of hMDS but N."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from aboutness.corpus.nuggets.candidates import NuggetCandidate, candidates
from aboutness.corpus.nuggets.evaluation import containments, overlaps
from aboutness.corpus.nuggets.features import Matrix, describe
from aboutness.corpus.nuggets.phrases import entities
from aboutness.corpus.nuggets.pipelines import parse
from aboutness.corpus.nuggets.ranker import PATH, Perceptron, standardised, with_rivals
from aboutness.corpus.nuggets.records import ALIKE
from aboutness.corpus.topics import Topic
from training.common import FOLDS, fold_of, manifest, records, unpacked
from training.nuggets.linked_leads import lead_and_links

HIDDEN_UNITS = 48
# One small network on so few topics is noisy, so each member is the mean of several.
SEEDS = 5
LEAD_LENGTHS = range(300, 4500)
FEWEST_LINKS = 5


class Example(NamedTuple):
    found: list[NuggetCandidate]
    features: Matrix
    targets: np.ndarray
    """The three outcomes of `NuggetRanker.chances`."""


def example(topic: Topic, chosen: list[str]) -> Example:
    doc = parse(topic)
    named = entities(doc)
    found = candidates(doc, named, ())
    texts = [doc[candidate.start : candidate.end].text for candidate in found]
    overlap = np.array(overlaps(texts, chosen, topic.language))
    # People reword a little, so the closest candidate stands for each of their nuggets.
    alike = overlap >= ALIKE
    closest = alike & (overlap == overlap.max(axis=0))
    targets = np.any([closest, alike, containments(texts, chosen)], axis=2).T
    return Example(found, describe(doc, topic.title, named, found), targets)


def linked_leads(language: str) -> Iterator[Example]:
    name = f"site-wikipedia-{language}"
    for page in manifest(name):
        html = (unpacked(name) / page["file"]).read_text("utf-8", errors="replace")
        summary, links = lead_and_links(html)
        if len(summary) in LEAD_LENGTHS and len(links) >= FEWEST_LINKS:
            yield example(Topic(page["file"], re.sub(" [-—] Wikip.*", "", page["title"]), summary, language), links)


def fit(features: Matrix, targets: np.ndarray, *, decay: float, epochs: int, seeds: range) -> Perceptron:
    """Fits a network for each seed, and joins them into one wider network whose log-odds are their mean."""
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.05
    inputs = standardised(features, mean, scale)
    settings = {"alpha": decay, "max_iter": epochs, "batch_size": 256, "learning_rate_init": 7e-4}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is meant.
        fitted = [MLPClassifier((HIDDEN_UNITS,), random_state=seed, **settings).fit(inputs, targets) for seed in seeds]
    return Perceptron(
        mean,
        scale,
        hidden=np.hstack([network.coefs_[0] for network in fitted]),
        hidden_bias=np.hstack([network.intercepts_[0] for network in fitted]),
        output=np.vstack([network.coefs_[1] for network in fitted]) / len(fitted),
        output_bias=np.mean([network.intercepts_[1] for network in fitted], axis=0),
    )


def build() -> None:
    leads = [*linked_leads("en"), *linked_leads("fr")]
    linked = np.concatenate([lead.targets[:, 0] for lead in leads])
    links = fit(np.vstack([lead.features for lead in leads]), linked, decay=0.1, epochs=8, seeds=range(3))

    topics = records("hmds-topics")
    examples = [example(Topic(row["id"], row["title"], row["summary"]), row["nuggets"]) for row in topics]
    folds = [fold_of(row["title"]) for row in topics]
    members = []
    for left_out in range(FOLDS):
        seen = [one for one, fold in zip(examples, folds, strict=True) if fold != left_out]
        features = np.vstack([with_rivals(links, one.found, one.features) for one in seen])
        seeds = range(left_out * SEEDS, (left_out + 1) * SEEDS)
        members.append(fit(features, np.vstack([one.targets for one in seen]), decay=1, epochs=12, seeds=seeds))

    arrays = {f"links_{part}": getattr(links, part) for part in Perceptron._fields}
    arrays |= {f"members_{part}": np.stack([getattr(one, part) for one in members]) for part in Perceptron._fields}
    np.savez_compressed(PATH, **{name: array.astype(np.float16) for name, array in arrays.items()})
    print(f"{PATH.name}: {len(leads)} leads with links, {len(topics)} topics with nuggets")
