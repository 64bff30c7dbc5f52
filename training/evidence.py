"""Fits the model that says whether a passage states a nugget's fact, and measures it by folds of topics.

`data/evidence.tsv` has a model's labels for passages of the Wiki Live Challenge topics of folds 0 to 2. It holds no
text: a nugget goes by its place in the summary, and a passage by the CRC-32 of its words.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from aboutness.corpus.nuggets import find_nuggets
from aboutness.corpus.passages import passages
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.selection.relevance import PageTerms, Subject
from aboutness.corpus.support.evidence import Fact, PageText
from aboutness.corpus.support.logistic import Measures, chance
from aboutness.page import clean_text
from training import wikilive
from training.common import FOLDS
from training.logistic import fit, save

LABELS = Path(__file__).parent / "data" / "evidence.tsv"
INVERSE_PENALTY = 0.05


class Example(NamedTuple):
    fold: int
    measures: Measures
    states: bool


def examples() -> Iterator[Example]:
    """A label whose nugget or passage is no longer found is passed over."""
    labels = defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["topic"]].append(row)
    for number, topic in enumerate(map(wikilive.topics().__getitem__, labels)):
        found, subject = find_nuggets(topic), Subject(topic)
        facts = {f"{nugget.start}-{nugget.end}": Fact(nugget, topic) for nugget in found.nuggets + found.reserves}
        for label in labels[topic.id]:
            page = wikilive.page(label["url"])
            text = PageText(passages(clean_text(page), "en"), subject.relevance(PageTerms(page, "en")))
            for sighting in facts[label["nugget"]].sightings(text) if label["nugget"] in facts else ():
                if wikilive.checksum(sighting.passage.text) == label["passage"]:
                    yield Example(number % FOLDS, sighting.measures, label["states"] == "1")
                    break


def fitted(seen: list[Example]) -> dict[str, float]:
    return fit([each.measures for each in seen], [each.states for each in seen], inverse_penalty=INVERSE_PENALTY)


def main() -> None:
    found = list(examples())
    models = [fitted([each for each in found if each.fold != fold]) for fold in range(FOLDS)]
    scores, truths = [chance(models[each.fold], each.measures) for each in found], [each.states for each in found]
    taken = [truth for score, truth in zip(scores, truths, strict=True) if score >= CorpusSettings().least_evidence]
    print(f"{len(found)} passages, by folds: AUC {roc_auc_score(truths, scores):.3f}, precision {fmean(taken):.1%}")
    save("evidence", fitted(found))
