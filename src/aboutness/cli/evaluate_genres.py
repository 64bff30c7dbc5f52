"""`aboutness evaluate genres`"""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from aboutness.cli.options import add_workers, workers_from
from aboutness.cli.printing import progress, tell
from aboutness.errors import AboutnessError
from aboutness.extras import require
from aboutness.genre.evaluation.records import CLASSIFIERS, SELECTIONS, TEXTS, GenreEvaluation, GenreGrid
from aboutness.terminal import printable

if TYPE_CHECKING:
    from spacy.language import Language


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="LABELLED",
        help="a folder with a folder for each genre, JSON Lines with a genre field, or an hMDS folder",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--folds", type=int, default=GenreGrid().folds, metavar="N", help="default: %(default)s")
    group = parser.add_argument_group("what to compare (repeat an option to name several; default: all)")
    group.add_argument("--classifier", action="append", choices=CLASSIFIERS)
    group.add_argument("--text", action="append", choices=TEXTS, help="what the classifier reads of a page")
    group.add_argument("--vocabulary", action="append", type=int, metavar="WORDS", help="default: 500 and 4000")
    group.add_argument("--selection", action="append", choices=SELECTIONS, help="how the words are chosen")
    group = parser.add_argument_group("word classes and entities, for the 'features' form")
    group.add_argument("--parse", metavar="LANGUAGE", help="parse the pages in this language, such as en")
    group.add_argument("--pipeline", metavar="NAME|DIR", help="with this spaCy pipeline, not the usual one")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    require("genres", "this command")
    from aboutness.genre import evaluate_genres

    if arguments.pipeline and not arguments.parse:
        raise AboutnessError("--pipeline needs --parse LANGUAGE")
    grid = GenreGrid(
        arguments.classifier and tuple(arguments.classifier),
        tuple(arguments.text or TEXTS),
        tuple(arguments.vocabulary or GenreGrid().vocabularies),
        tuple(arguments.selection or SELECTIONS),
        arguments.folds,
    )
    pipeline = _pipeline(arguments.parse, arguments.pipeline) if arguments.parse else None
    with progress("trials") as advance:
        found = evaluate_genres(
            arguments.inputs, grid, pipeline=pipeline, workers=workers_from(arguments), progress=advance
        )
    for note in found.notes:
        tell(note)
    print(json.dumps(_fields(found)) if arguments.format == "json" else "\n".join(map(printable, _report(found))))
    return 0


def _pipeline(language: str, named: str | None) -> "Language":
    require("corpus", "--parse")
    import spacy

    from aboutness.corpus.nuggets import prepare_pipeline

    return spacy.load(prepare_pipeline(language, named))


def _fields(found: GenreEvaluation) -> dict[str, object]:
    return {
        "sites": found.sites,
        "folds": found.folds,
        "skipped": found.skipped,
        **found.score._asdict(),
        "confidence": found.confidence,
        "confusion": found.confusion,
        "pairs": [pair._asdict() | {"improvement": pair.improvement} for pair in found.pairs],
        "trials": [setting._asdict() | score._asdict() for setting, score in found.trials.items()],
    }


def _report(found: GenreEvaluation) -> Iterator[str]:
    pages = sum(answers.total() for answers in found.confusion.values())
    yield f"{pages} pages of {found.sites} sites, in {found.folds} folds that split no site"
    yield from (f"Skipped: {count} {kind}" for kind, count in found.skipped.most_common())
    yield (
        f"Default model: accuracy {found.score.accuracy:.1%}, macro-F1 {found.score.macro_f1:.1%}, "
        f"mean confidence {found.confidence:.1%}"
    )
    labels = list(dict.fromkeys([*found.confusion, *(name for row in found.confusion.values() for name in row)]))
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    names = {label: f"{number:>2} {label}" for number, label in zip(numbers, labels, strict=True)}
    confusion = [[names[row], *(str(answers[each]) for each in labels)] for row, answers in found.confusion.items()]
    yield from _table("Confusion: a row for each true label, a column for each answer", [["", *numbers], *confusion])

    cells = {(pair.first, pair.second): f"{pair.accuracy:.0%}" for pair in found.pairs}
    cells |= {(pair.second, pair.first): f"{pair.improvement:.0%}" for pair in found.pairs}
    pairs = [[names[row], *(cells.get((row, each), "-") for each in labels)] for row in found.confusion]
    caption = "Separability: accuracy above the diagonal, improvement on the commoner label below it"
    yield from _table(caption, [["", *numbers], *pairs])

    classifiers = list(dict.fromkeys(setting.classifier for setting in found.trials))
    rows = []
    for (text, size, selection), settings in groupby(sorted(found.trials), key=lambda setting: setting[:3]):
        accuracy = {setting.classifier: f"{found.trials[setting].accuracy:.1%}" for setting in settings}
        rows.append([text, str(size), selection, *(accuracy.get(name, "-") for name in classifiers)])
    yield from _table("Accuracy of each classifier", [["text", "words", "selection", *classifiers], *rows])


def _table(caption: str, rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("", caption)
    for first, *rest in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
