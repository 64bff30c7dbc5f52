"""Measures sentence support on WiCE's development claims, beside IDF-weighted word coverage.

The method's few constants were chosen on the claims of half of the articles. This reports on the other half, or
with --tuning on that one.
"""

import math
import sys
import zlib
from collections import Counter
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from aboutness.corpus.selection.support import SUPPORTED, SupportFinder
from aboutness.corpus.terms import SourcePassage, terms
from aboutness.language.words import words
from training.common import records

LABELS = ("not_supported", "partially_supported", "supported")


def main() -> None:
    claims = records("wice-claim-dev")
    pages = Counter(word for claim in claims for word in set(words(" ".join(claim["evidence"]))))
    half = 0 if "--tuning" in sys.argv else 1
    chosen = [claim for claim in claims if zlib.crc32(claim["meta"]["claim_title"].encode()) % 2 == half]

    # For each method and claim: the score, and the number of the sentence given as the best.
    results: dict[str, list[tuple[float, int | None]]] = {"ours": [], "best sentence": [], "whole page": []}
    for claim in chosen:
        passages = [
            SourcePassage(text, number, frozenset(terms(text, "en"))) for number, text in enumerate(claim["evidence"])
        ]
        support = SupportFinder([passages], "en").support(claim["claim"])
        results["ours"].append((support.score, support.passages[0].start if support.passages else None))
        rarity = {word: math.log((len(claims) + 1) / (pages[word] + 0.5)) for word in words(claim["claim"])}
        shares = [coverage(rarity, text) for text in claim["evidence"]]
        results["best sentence"].append((max(shares), shares.index(max(shares))))
        results["whole page"].append((coverage(rarity, " ".join(claim["evidence"])), None))

    labels = [LABELS.index(claim["label"]) for claim in chosen]
    marked = [{int(number) for group in claim["supporting_sentences"] for number in group} for claim in chosen]
    print(f"{len(chosen)} claims\n{'':14} AUC full  AUC any  Spearman  passage")
    for name, found in results.items():
        scores = [score for score, _ in found]
        full, some = (roc_auc_score([label > least for label in labels], scores) for least in (1, 0))
        right = [best in gold for (_, best), gold, label in zip(found, marked, labels, strict=True) if label and gold]
        passage = f"{fmean(right):8.1%}" if any(right) else ""
        print(f"{name:14} {full:8.3f} {some:8.3f} {spearmanr(labels, scores)[0]:9.3f} {passage}")
    passed = Counter(
        LABELS[label] for label, (score, _) in zip(labels, results["ours"], strict=True) if score >= SUPPORTED
    )
    print(f"scoring {SUPPORTED} or more: {dict(passed)}, of {dict(Counter(claim['label'] for claim in chosen))}")


def coverage(rarity: dict[str, float], text: str) -> float:
    held = set(words(text))
    return sum(weight for word, weight in rarity.items() if word in held) / sum(rarity.values())


if __name__ == "__main__":
    main()
