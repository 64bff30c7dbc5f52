"""Builds the word tables: frequencies from wordfreq, and vectors distilled from multilingual MiniLM."""

from collections import Counter

import numpy as np

from aboutness.language.lexicon import DIMENSIONS, FOLDER, UNKNOWN_ZIPF
from aboutness.language.stems import stemmer
from aboutness.language.words import fold
from training.common import SCRATCH

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WITH_VECTORS = {"en": 24_000, "fr": 14_000, "de": 14_000, "es": 10_000, "ru": 10_000, "zh": 12_000, "ja": 10_000}
WITH_VECTORS |= dict.fromkeys(("it", "pt", "nl", "pl"), 4_000)
FREQUENCIES_ONLY = "ar bg ca cs da el fa fi he hi hu id ko no ro sk sv tr uk vi"
STEMS = 20_000
STEMS_WITHOUT_VECTORS = 6_000


def common_stems(language: str, count: int) -> list[tuple[str, float, str]]:
    """Each stem with the frequency of all its forms, and its commonest form."""
    import wordfreq

    stem = stemmer(language)
    totals: Counter[str] = Counter()
    forms: dict[str, str] = {}
    for word, frequency in wordfreq.get_frequency_dict("nb" if language == "no" else language).items():
        # wordfreq writes every long number as zeros, and we cut words at their punctuation.
        if not any(character.isdigit() or character in "'’.:,_-·" for character in word) and word[0].isalpha():
            key = stem(fold(word))
            totals[key] += frequency
            forms.setdefault(key, word)
    return [(key, frequency, forms[key]) for key, frequency in totals.most_common(count)]


def embed(language: str, forms: list[str]) -> np.ndarray:
    cached = SCRATCH / f"minilm-{language}-{len(forms)}.npy"
    if not cached.exists():
        from sentence_transformers import SentenceTransformer

        SCRATCH.mkdir(exist_ok=True)
        np.save(cached, SentenceTransformer(TEACHER).encode(forms, batch_size=256, normalize_embeddings=True))
    vectors = np.load(cached)
    # Each language sits a little apart from the others; centring lines them up.
    return vectors - vectors.mean(axis=0)


def main() -> None:
    sizes = dict.fromkeys(FREQUENCIES_ONLY.split(), STEMS_WITHOUT_VECTORS)
    sizes |= {language: max(STEMS, count) for language, count in WITH_VECTORS.items()}
    stems = {language: common_stems(language, size) for language, size in sizes.items()}
    full = {
        language: embed(language, [form for _, _, form in stems[language][:count]])
        for language, count in WITH_VECTORS.items()
    }
    pooled = np.concatenate(list(full.values()))
    variances, axes = np.linalg.eigh(pooled.T @ pooled)
    # Partial whitening keeps the first axes, which tell names from words, from deciding every likeness.
    projection = (axes / np.abs(variances) ** 0.25)[:, : -DIMENSIONS - 1 : -1]
    FOLDER.mkdir(parents=True, exist_ok=True)
    for language, entries in stems.items():
        vectors = full.get(language, pooled[:0]) @ projection
        vectors *= 127 / np.linalg.norm(vectors, axis=1, keepdims=True)
        zipfs = [UNKNOWN_ZIPF, *(9 + np.log10(frequency) for _, frequency, _ in entries)]
        np.savez_compressed(
            FOLDER / f"{language}.npz",
            stems=np.frombuffer("\n".join(stem for stem, _, _ in entries).encode(), np.uint8),
            zipf_tenths=np.rint(np.array(zipfs) * 10).astype(np.uint8),
            vectors=np.rint(np.vstack([np.zeros(DIMENSIONS), vectors])).astype(np.int8),
        )
