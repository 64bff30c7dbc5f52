"""Runs the whole evaluation, with no site on both sides of a split."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, compress, product
from operator import attrgetter
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from aboutness.errors import AboutnessError
from aboutness.extras import is_installed, missing_extra
from aboutness.genre.classify import with_family
from aboutness.genre.evaluation.classifiers import RULE_WORDS, Labels
from aboutness.genre.evaluation.records import CLASSIFIERS, GenreEvaluation, GenreGrid, Separability, TrialSetting
from aboutness.genre.evaluation.samples import add_parsed, sample_of
from aboutness.genre.evaluation.trials import count_matrix, run_trial, score_of
from aboutness.genre.records import JUNK, PageGenre
from aboutness.genre.training.examples import GenreExample, assign_folds
from aboutness.genre.training.fitting import fit_model
from aboutness.genre.training.labelled import map_labelled
from aboutness.genre.training.settings import DEFAULT_SETTINGS
from aboutness.genre.training.svm import hyperplanes, vectorise
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress

if TYPE_CHECKING:
    from spacy.language import Language


def evaluate_genres(
    inputs: InputsLike,
    grid: GenreGrid | None = None,
    *,
    pipeline: "Language | None" = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> GenreEvaluation:
    """The inputs are those of `train_genres`. A spaCy `pipeline` adds word classes and entities to `features`."""
    grid, workers = grid or GenreGrid(), workers or Workers()
    if pipeline and "features" not in grid.texts:
        raise AboutnessError("a parser only adds to the 'features' form of the pages, which was not chosen")
    classifiers, notes = _available(grid)
    samples, skipped = map_labelled(partial(sample_of, grid.texts), inputs, workers, None)
    examples = [sample.example for sample in samples]
    sites = len({example.group for example in examples})
    if sites < 2:
        raise AboutnessError("all these pages are from one site, and a site is never split between folds")
    folds = assign_folds(examples, min(grid.folds, sites))
    labels, gold = np.unique([example.label for example in examples], return_inverse=True)
    if len({*labels} - {JUNK}) < 2:
        raise AboutnessError(f"an evaluation needs at least two genres, and these pages have {', '.join(labels)}")
    spread = Counter(label for label, _ in {(example.label, example.group) for example in examples})
    if lone := sorted(label for label, count in spread.items() if count == 1):
        notes.append(f"A label whose pages are all from one site is never learnt when it is tested: {', '.join(lone)}.")
    if pipeline:
        notes.append(f"{add_parsed(samples, pipeline)} pages in the pipeline's language were parsed.")

    results: dict[int, PageGenre] = {}
    for found in workers.map(partial(_held_out, examples, folds), np.unique(folds).tolist()):
        results |= found
    answers = [results[row].genre or JUNK for row in range(len(examples))]
    confusion: dict[str, Counter[str]] = {label: Counter() for label in labels.tolist()}
    for example, answer in zip(examples, answers, strict=True):
        confusion[example.label][answer] += 1

    matrices = {text: count_matrix([sample.bags[text] for sample in samples]) for text in grid.texts}
    notes += [f"These pages have no '{text}' form to compare." for text in grid.texts if matrices[text] is None]
    settings = _settings(grid, [text for text in grid.texts if matrices[text] is not None], classifiers)
    # Workers run only a few trials ahead, so among quick ones a slow one would leave all but one of them idle.
    queue = sorted(settings, key=attrgetter("classifier"))
    trials = {}
    for setting, score in zip(queue, workers.map(partial(run_trial, matrices, gold, folds), queue), strict=True):
        trials[setting] = score
        if progress:
            progress(len(trials), len(settings))
    return GenreEvaluation(
        sites=sites,
        folds=len(set(folds)),
        skipped=skipped,
        score=score_of(labels[gold], answers),
        confidence=fmean([result.confidence for result in results.values() if result.confidence] or [0]),
        confusion=confusion,
        pairs=tuple(_pairs(examples, labels.tolist(), gold, folds)),
        trials={setting: trials[setting] for setting in settings},
        notes=tuple(notes),
    )


def _available(grid: GenreGrid) -> tuple[list[str], list[str]]:
    """The classifiers to try, and a note on any that is left out."""
    chosen = list(CLASSIFIERS if grid.classifiers is None else grid.classifiers)
    if "ripper" not in chosen or is_installed("rules"):
        return chosen, []
    missing = missing_extra("rules", "RIPPER")
    if grid.classifiers:
        raise missing
    return [name for name in chosen if name != "ripper"], [str(missing)]


def _settings(grid: GenreGrid, texts: list[str], classifiers: list[str]) -> list[TrialSetting]:
    settings = (
        TrialSetting(text, min(size, RULE_WORDS) if name == "ripper" else size, selection, name)
        for text, size, selection, name in product(texts, grid.vocabularies, grid.selections, classifiers)
    )
    return list(dict.fromkeys(settings))


def _held_out(examples: Sequence[GenreExample], folds: Labels, fold: int) -> dict[int, PageGenre]:
    """What a model made from the other folds says of this one's pages, by their place among the examples."""
    try:
        model = fit_model(list(compress(examples, folds != fold)))
    except AboutnessError as error:
        raise AboutnessError(f"there are too few sites to cross-validate. Without fold {fold + 1}, {error}") from error
    held = {row: examples[row] for row in np.flatnonzero(folds == fold).tolist()}
    alone = ((model.weigh(example.group, example.evidence), example.family) for example in held.values())
    return dict(
        zip(held, with_family(model, ((one, family if one.genre else None) for one, family in alone)), strict=True)
    )


def _pairs(examples: Sequence[GenreExample], labels: list[str], gold: Labels, folds: Labels) -> Iterator[Separability]:
    settings = DEFAULT_SETTINGS["page"]
    matrix, _ = vectorise(examples, settings.emphasis)
    for first, second in combinations(range(len(labels)), 2):
        chosen = np.isin(gold, (first, second))
        rows, sides, parts = matrix[chosen], (gold[chosen] == second).astype(np.intp), folds[chosen]
        right = 0
        for fold in np.unique(parts):
            held = parts == fold
            slopes, bias = hyperplanes(rows[~held], sides[~held], np.ones(np.count_nonzero(~held)), 2, settings)
            right += int(np.count_nonzero((rows[held] @ slopes + bias).argmax(axis=1) == sides[held]))
        yield Separability(
            labels[first], labels[second], right / len(sides), float(np.bincount(sides).max() / len(sides))
        )
