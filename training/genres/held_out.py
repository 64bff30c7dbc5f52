"""Scores five genre models, each on the fifth of the topics that neither it nor its choice of settings saw.

A set with no topics is split by site. The models are left in DIR, as 0.npz to 4.npz.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from aboutness.genre import GenreModel, PageGenre, classify_genres
from aboutness.genre.evaluation.trials import score_of
from aboutness.genre.records import JUNK
from aboutness.genre.training.examples import GenreExample
from aboutness.genre.training.fitting import fit_model
from aboutness.genre.training.settings import ViewSettings
from aboutness.page import Document
from training.common import FOLDS, fold_of, manifest, records
from training.genres.choice import choose_settings
from training.genres.priors import prior_examples
from training.genres.sets import Labelled, labelled_pages

SCORED = ("hmds", "wikilive-genres", "wcxb")
FROM_LISTS = ("known-site", "address-cues", "title-cues")
CORE = {"NA NE": "article", "NA SR": "article", "IP DS": "organization", "ID DF": "forum-post"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.genres.held_out", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    folder = parser.parse_args().folder
    examples, tests = list(prior_examples()), defaultdict[tuple[int, str], list[Labelled]](list)
    for labelled in labelled_pages():
        if example := labelled.example():
            examples.append(example)
        if labelled.collection in SCORED and (group := example.group if example else labelled.topic):
            tests[fold_of(group), labelled.collection].append(labelled)
    for labelled in _untrained_texts():
        tests[fold_of(labelled.document.source), labelled.collection].append(labelled)

    answers = defaultdict[str, list[tuple[str, PageGenre]]](list)
    for fold in range(FOLDS):
        seen = [example for example in examples if fold_of(example.group) != fold]
        settings = choose_settings(seen)
        model = fit_model(seen, settings)
        model.save(folder / f"{fold}.npz")
        for (place, name), pages in tests.items():
            if place == fold:
                answers[name] += _answers(model, pages)
        answers["hmds, without cues.toml"] += _answers(_without_lists(seen, settings["hit"]), tests[fold, "hmds"])
    for name, found in sorted(answers.items()):
        score = score_of([label for label, _ in found], [result.genre or JUNK for _, result in found])
        confidence = fmean(result.confidence for _, result in found if result.confidence)
        figures = f"accuracy {score.accuracy:.1%}, macro-F1 {score.macro_f1:.0%}, mean confidence {confidence:.0%}"
        print(f"{name}: {len(found)} pages, {figures}")


def _answers(model: GenreModel, pages: Sequence[Labelled]) -> Iterator[tuple[str, PageGenre]]:
    results = classify_genres([page.document for page in pages], model=model)
    return zip((page.label for page in pages), results, strict=True)


def _without_lists(examples: Sequence[GenreExample], settings: ViewSettings) -> GenreModel:
    """The lists were written with all the topics in view, and this model shows the most that they can have added."""
    emphasis = {kind: share for kind, share in settings.emphasis.items() if kind not in FROM_LISTS}
    others = [example for example in examples if example.evidence.keys() - FROM_LISTS]
    return fit_model(others, {"hit": replace(settings, emphasis=emphasis)})


def _untrained_texts() -> Iterator[Labelled]:
    """Plain text from two sets that no model learns from, at an address that says nothing."""
    texts = [("zyte", entry["gold_body"], "article") for entry in manifest("multi-zyte-articles")]
    for record in records("core-en-train-sample"):
        if label := CORE.get(" ".join(record["label"])):
            texts.append((f"core, {label}", record["text"], label))
    for number, (name, text, label) in enumerate(texts):
        url = f"https://site{number}.example/{number}"
        yield Labelled(name, Document(url, url, text=text), label, 0)


if __name__ == "__main__":
    main()
