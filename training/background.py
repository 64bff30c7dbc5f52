"""Rebuilds the counts that the rankers use with no profile, and the scores that sound titles fall to."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np
from scipy import sparse

from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.titles.method import Method, Reduction
from aboutness.titles.profiles.pages import LearnedPage, TitledPage, by_language, learn_pages, with_subjects
from aboutness.titles.ranking.background import FOLDER
from aboutness.titles.ranking.calibration import calibrate, spread
from aboutness.titles.ranking.collection import Incidence, Table
from aboutness.titles.ranking.scoring import SHIPPED_CALIBRATION
from aboutness.titles.ranking.terms import Reducer
from aboutness.titles.ranking.trials import trials
from training.common import manifest, unpacked

# The news, encyclopedia and shop sites are left out, so that figures measured on them are on unseen sites.
SETS = ("wcxb-dev", "multi-daniel", "multi-trafilatura", "site-debian-docs", "site-debian-handbook")
CALIBRATION_SET = "multi-zyte-articles"
PAGES_PER_SITE = 60
FEWEST_PAGES = 100
# A word or a pair that fewer pages have than this says something of those pages, and nothing of the language.
FEWEST_SIGHTINGS = 3
MOST_WORDS = 12_000
PARTNERS = 6


def documents(name: str) -> Iterator[Document]:
    rows = manifest(name)
    sites = Counter(row.get("site") for row in rows)
    for site in sites:
        chosen = [row for row in rows if row.get("site") == site]
        for row in spread(chosen, PAGES_PER_SITE) if site else chosen:
            html = (unpacked(name) / row["file"]).read_bytes()
            # DAnIEL was re-encoded, so the charsets that its pages declare are wrong.
            yield Document(
                row["file"], row.get("url") or None, html=html, charset="utf-8" if "daniel" in name else None
            )


def examples_in(name: str) -> list[TitledPage]:
    pages: list[LearnedPage] = learn_pages(documents(name), Workers(1), None)[0]
    return [example for example in with_subjects(pages) if example.subject]


def matrix(pages: Incidence, width: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pages.columns), np.int32), pages.columns, pages.starts), (len(pages), width))


def save(language: str, examples: list[TitledPage]) -> None:
    page_words = [example.counted._replace(title=example.subject) for example in examples]
    table = Table(page_words, Reducer(language, Reduction.SNOWBALL, german=False, listed=False))
    common = np.argsort(-table.in_text, kind="stable")[:MOST_WORDS]
    kept = np.array([0, *common[table.in_text[common] >= FEWEST_SIGHTINGS]])
    texts, titles = (matrix(pages, len(table.words))[:, kept] for pages in (table.texts, table.titles))
    counts = (texts.T @ titles).tocsr()
    in_titles = titles.sum(axis=0)
    partners, pairs = np.zeros((2, len(kept), PARTNERS), np.uint16)
    for row, in_text in enumerate(table.in_text[kept]):
        span = slice(counts.indptr[row], counts.indptr[row + 1])
        columns, seen = counts.indices[span], counts.data[span]
        # The pairs worth their room are those furthest above chance.
        expected = in_text * in_titles[columns] / len(page_words)
        surprise = (seen - expected) / np.sqrt(expected + 1) * (columns != row) * (seen >= FEWEST_SIGHTINGS)
        best = np.argsort(-surprise, kind="stable")[: min(PARTNERS, np.count_nonzero(surprise > 1))]
        partners[row, : len(best)], pairs[row, : len(best)] = columns[best], seen[best]
    np.savez_compressed(
        FOLDER / f"{language}.npz",
        words=np.frombuffer("\n".join(table.words[column] for column in kept).encode(), np.uint8),
        in_text=table.in_text[kept].astype(np.uint16),
        in_both=table.in_both[kept].astype(np.uint16),
        title_rate=table.in_both.sum() / table.in_text.sum(),
        partners=partners,
        pairs=pairs,
    )
    print(f"{language}: {len(page_words):,} pages, {len(kept):,} words, {np.count_nonzero(pairs):,} pairs")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for language, examples in by_language(example for name in SETS for example in examples_in(name)).items():
        if language and len(examples) >= FEWEST_PAGES:
            save(language, examples)
    calibration = calibrate(trials(examples_in(CALIBRATION_SET), Method(), None))
    assert calibration
    SHIPPED_CALIBRATION.write_text(json.dumps(asdict(calibration), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
