"""Rebuilds the word statistics that the rankers use when there is no profile, and the calibration of their scores."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.titles.method import Method, Reduction, StopWords
from aboutness.titles.profiles.pages import TitledPage, by_language, learn_pages, with_subjects
from aboutness.titles.ranking import prior
from aboutness.titles.ranking.background import FOLDER
from aboutness.titles.ranking.calibration import calibrate
from aboutness.titles.ranking.counts import PRIOR_PAGES
from aboutness.titles.ranking.scoring import SHIPPED_CALIBRATION
from aboutness.titles.ranking.terms import Term, reducer_for
from aboutness.titles.ranking.trials import trials
from aboutness.titles.reading.word_counts import count_words
from training.common import manifest, unpacked

# The news, encyclopedia, manual and shop sites are left out, so that figures measured on them are on unseen sites.
SETS = ("wcxb-dev", "multi-daniel", "multi-trafilatura")
CALIBRATION_SET = "multi-zyte-articles"
# Function words stay in the texts, so that the prior learns to sink them in languages that have no stop list.
STEMS = Method(stop_words=StopWords.NONE, reduction=Reduction.SNOWBALL, steps=frozenset())
FEWEST_SITES = 100
# A word or a pair that fewer sites have than this says something of those sites, and nothing of the language.
FEWEST_SIGHTINGS = 5
# A pair is kept where the text's word makes the title's this likely, and this many times as likely as it is anyway.
LEAST_CHANCE, LEAST_LIFT = 0.15, 10
# The cosine of a pair's word vectors. Counts alone pair "Tokyo" with "first", from a few guides for a first visit.
LEAST_LIKENESS = 0.35
PARTNERS = 3


def documents(name: str) -> Iterator[Document]:
    for row in manifest(name):
        html = (unpacked(name) / row["file"]).read_bytes()
        # DAnIEL was re-encoded, so the charsets that its pages declare are wrong.
        yield Document(row["file"], row.get("url") or None, html=html, charset="utf-8" if "daniel" in name else None)


def examples_in(name: str) -> list[tuple[str, TitledPage]]:
    """The set's titled pages, each with its site."""
    pages = learn_pages(documents(name), Workers(1), None)[0]
    return [(page.site, one) for page, one in zip(pages, with_subjects(pages), strict=True) if one.subject]


def one_per_site(examples: Iterable[tuple[str, TitledPage]]) -> list[TitledPage]:
    """One page for each site and language, so that a large site's habits do not pass for the language's."""
    return list({(site, one.counted.language): one for site, one in examples if site}.values())


def text_and_title(example: TitledPage) -> tuple[list[Term], set[str]]:
    """The terms of a page's text, and the stems of its title's words that could serve as keywords."""
    language = example.counted.language
    title = {word for word in count_words(example.subject, language) if not prior.is_label(word)} - stop_words(language)
    return reducer_for(language, STEMS).terms(example.counted.bag()), set(map(stemmer(language), title))


def fit_prior(examples: Sequence[TitledPage], *, frequencies: bool) -> list[float]:
    rows, titled = [], []
    for example in examples:
        terms, title = text_and_title(example)
        if terms:
            rows.append(prior.features(terms, example.counted.language if frequencies else None))
            titled += [term.key in title for term in terms]
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False).fit(np.vstack(rows), titled)
    return [round(weight, 3) for weight in model.coef_[0].tolist()]


def strong_pairs(
    pages: Sequence[tuple[list[Term], set[str]]], in_text: Counter[str], language: str
) -> dict[str, dict[str, float]]:
    """Equation 5.6: for a stem of the text, the chance of each other stem in the title. The likeliest come first."""
    in_title = Counter(stem for _, title in pages for stem in title)
    pairs = Counter(pair for terms, title in pages for pair in product((term.key for term in terms), sorted(title)))
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for (stem, partner), seen in pairs.most_common():
        chance = seen / (in_text[stem] + PRIOR_PAGES)
        least = max(LEAST_CHANCE, LEAST_LIFT * in_title[partner] / len(pages))
        strong = seen >= FEWEST_SIGHTINGS and chance >= least and partner != stem
        if strong and likeness(stem, partner, language) >= LEAST_LIKENESS:
            found[stem][partner] = chance
    return found


def likeness(stem: str, other: str, language: str) -> float:
    table = lexicon(language)
    first, second = table.meanings_of((stem, other))
    return float(first @ second)


def save_counts(language: str, examples: Sequence[TitledPage]) -> None:
    pages = [page for page in map(text_and_title, examples) if page[0]]
    in_text, in_both = Counter[str](), Counter[str]()
    expected: dict[str, float] = defaultdict(float)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for terms, title in pages:
        chances = prior.title_prior(prior.features(terms, language), language)
        for term, chance in zip(terms, chances.tolist(), strict=True):
            in_text[term.key] += 1
            in_both[term.key] += term.key in title
            expected[term.key] += chance
            forms[term.key][term.word] += 1
    kept = [stem for stem, sites in in_text.most_common() if sites >= FEWEST_SIGHTINGS]
    rows = {stem: row for row, stem in enumerate(("", *kept))}
    partners, chances = np.zeros((len(rows), PARTNERS), np.uint16), np.zeros((len(rows), PARTNERS), np.float16)
    for stem, found in strong_pairs(pages, in_text, language).items():
        for place, partner in enumerate([one for one in found if one in rows][:PARTNERS]):
            partners[rows[stem], place], chances[rows[stem], place] = rows[partner], found[partner]
    np.savez_compressed(
        FOLDER / f"{language}.npz",
        words=np.frombuffer("\n".join(["", *(forms[stem].most_common(1)[0][0] for stem in kept)]).encode(), np.uint8),
        in_both=np.array([in_both[stem] for stem in rows], np.uint16),
        expected=np.array([expected[stem] for stem in rows]).round(1).astype(np.float16),
        partners=partners,
        pair_chances=chances,
    )
    print(f"{language}: {len(pages):,} sites, {len(kept):,} words, {np.count_nonzero(chances):,} pairs")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    examples = one_per_site(example for name in SETS for example in examples_in(name))
    weights = {
        "with_frequencies": fit_prior(examples, frequencies=True),
        "without_frequencies": fit_prior(examples, frequencies=False),
    }
    prior.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    for language, group in by_language(examples).items():
        if language and len(group) >= FEWEST_SITES:
            save_counts(language, group)
    calibration = calibrate(trials([one for _, one in examples_in(CALIBRATION_SET)], Method(), None))
    assert calibration
    SHIPPED_CALIBRATION.write_text(json.dumps(asdict(calibration), indent=2) + "\n", encoding="utf-8")
