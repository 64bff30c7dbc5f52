"""Fits the model that says whether sources support a sentence, on WiCE's development claims, and measures it by folds.

A claim of WiCE has one page. `data/support.jsonl` adds a model's labels for sentences that have many, where words
turn up by chance far more often: they are of the Wiki Live Challenge topics of folds 0 to 2.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple, get_args

from sklearn.metrics import roc_auc_score

from aboutness.corpus.passages import passages, sentences
from aboutness.corpus.support.alignment import Aligner
from aboutness.corpus.support.entailment import EntailmentModel
from aboutness.corpus.support.logistic import Measures
from aboutness.corpus.support.sentences import SUPPORTED, SupportFinder, score_of
from aboutness.page import clean_text
from training import wikilive
from training.common import FOLDS, fold_of, records
from training.logistic import fit, save

LABELS = Path(__file__).parent / "data" / "support.jsonl"
INVERSE_PENALTY = 0.05
# Few of WiCE's claims have a wrong number, so some are given one, and count this much.
ALTERED_COUNT = 0.5
_NUMBER = re.compile(r"\b\d{2,4}\b")
_AUXILIARY = re.compile(r"\b(was|were|is|are) (?!not\b)")

Kind = Literal["wice", "other number", "negated", "many pages"]
Case = tuple[str, list[str], list[tuple[str, bool, Kind]]]
"""A title, the texts of its sources, and claims with whether each is supported."""


class Example(NamedTuple):
    fold: int
    measures: Measures
    is_disputed: bool
    is_supported: bool
    kind: Kind


def with_other_number(claim: str, page: str) -> Iterator[str]:
    """The new number stands elsewhere on the page, so finding its digits is not enough."""
    chance = random.Random(claim)
    if found := list(_NUMBER.finditer(claim)):
        old = chance.choice(found)
        if others := [new for new in _NUMBER.findall(page) if len(new) == len(old[0]) and new not in claim]:
            yield claim[: old.start()] + chance.choice(others) + claim[old.end() :]


def negated(claim: str) -> Iterator[str]:
    if (denial := _AUXILIARY.sub(r"\1 not ", claim, count=1)) != claim:
        yield denial


def examples(entailment: EntailmentModel | None) -> Iterator[Example]:
    for title, sources, claims in chain(_wice_claims(), _sentences_with_many_pages()):
        cut = [passages(text, "en") for text in sources]
        aligner, finder = Aligner(cut, "en", title), SupportFinder(cut, "en", title, entailment)
        for claim, is_supported, kind in claims:
            if found := aligner.align(claim):
                yield Example(fold_of(title), finder.measures(claim, found), found.is_disputed, is_supported, kind)


def _sentences_with_many_pages() -> Iterator[Case]:
    for row in map(json.loads, LABELS.read_bytes().splitlines()):
        topic, labels = wikilive.topics()[row["topic"]], row["supported"]
        named = {wikilive.checksum(text): text for _, text in sentences(topic.summary)}
        claims = [(named[name], labels[name], "many pages") for name in labels if name in named]
        yield topic.title, [clean_text(wikilive.page(url)) for url in row["sources"]], claims


def _wice_claims() -> Iterator[Case]:
    for row in records("wice-claim-dev"):
        page, is_supported = "\n".join(row["evidence"]), row["label"] == "supported"
        claims: list[tuple[str, bool, Kind]] = [(row["claim"], is_supported, "wice")]
        if is_supported:
            claims += [(claim, False, "other number") for claim in with_other_number(row["claim"], page)]
            claims += [(claim, False, "negated") for claim in negated(row["claim"])]
        yield row["meta"]["claim_title"], [page], claims


def calibrated(seen: Sequence[Example]) -> dict[str, float]:
    """Fits the weights on real claims and altered numbers, then calibrates them on the real claims alone.

    Negated claims are left out, since a rule catches those.
    """
    used = [each for each in seen if each.kind != "negated"]
    counts = [ALTERED_COUNT if each.kind == "other number" else 1 for each in used]
    measures, labels = [each.measures for each in used], [each.is_supported for each in used]
    weights = fit(measures, labels, inverse_penalty=INVERSE_PENALTY, counts=counts)
    real = [each for each in used if each.kind != "other number"]
    odds = [{"odds": sum(weights[name] * value for name, value in each.measures.items())} for each in real]
    line = fit(odds, [each.is_supported for each in real], inverse_penalty=1)
    return {name: weight * line["odds"] for name, weight in weights.items()} | {"bias": line["bias"]}


def report(found: Sequence[Example]) -> None:
    models = [calibrated([each for each in found if each.fold != fold]) for fold in range(FOLDS)]
    scored = [(score_of(models[each.fold], each.measures, is_disputed=each.is_disputed), each) for each in found]
    for kind in get_args(Kind):
        scores, truths = zip(*((score, each.is_supported) for score, each in scored if each.kind == kind), strict=True)
        passed = [truth for score, truth in zip(scores, truths, strict=True) if score >= SUPPORTED]
        figures = f"{len(passed) / len(scores):.1%} called supported"
        if any(truths):
            figures = f"AUC {roc_auc_score(truths, scores):.3f}, precision {fmean(passed):.1%}"
            figures += f", recall {sum(passed) / sum(truths):.1%}"
        print(f"{kind}, {len(scores)} claims, by folds: {figures}")


def main(*, with_entailment: bool = False) -> None:
    entailment = EntailmentModel.open(with_entailment)
    found = list(examples(entailment))
    report(found)
    save("entailment" if entailment else "sentences", calibrated(found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.support", description=__doc__)
    parser.add_argument("--entailment", action="store_true", help="fit the model of the `entailment` extra")
    main(with_entailment=parser.parse_args().entailment)
