"""Rebuilds the shipped genre model."""

from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from aboutness.genre.evidence import gather
from aboutness.genre.linear import Linear, Vocabulary
from aboutness.genre.model import SHIPPED, GenreModel
from aboutness.page import Document, read_page
from training.common import records


def fit(examples, kinds):
    vocabularies, blocks = {}, []
    for kind in kinds:
        seen = {t: n for t, n in Counter(t for e, _ in examples for t in e.get(kind, ())).items() if n > 2}
        rarity = 1 + np.log(len(examples) / np.array(list(seen.values()), np.float32))
        vocabularies[kind] = vocabulary = Vocabulary({t: i for i, t in enumerate(seen)}, rarity)
        block = sparse.lil_matrix((len(examples), len(seen)))
        for i, (evidence, _) in enumerate(examples):
            rows, values = vocabulary.vector(evidence.get(kind, {}))
            block[i, rows] = values
        blocks.append(block)
    fitted = LogisticRegression(C=10, max_iter=200).fit(sparse.hstack(blocks).tocsr(), [g for _, g in examples])
    weights = np.split(fitted.coef_.T, np.cumsum([b.shape[1] for b in blocks])[:-1])
    return Linear(tuple(fitted.classes_), vocabularies, dict(zip(kinds, weights, strict=True)), fitted.intercept_)


def main() -> None:
    pages = {p["url"]: p for p in records("wikilive-pages")}
    labelled = [(pages[label["url"]], label["genre"]) for label in records("wikilive-genres")]
    hits = [(s, s["genre"]) for t in records("hmds-topics") for s in t["sources"]]
    full, bare = (
        [(gather(read_page(Document(p["url"], p["url"], title=p["title"], text=p.get("text")))), g) for p, g in found]
        for found in (labelled, hits)
    )
    address = fit(bare + [e for e in full if e[1] != "junk"], ["address", "title"])
    GenreModel({"address": address, "content": fit(full, ["address", "title", "words"])}).save(SHIPPED)
