"""`aboutness genre`"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import output, progress, tell
from aboutness.errors import AboutnessError
from aboutness.extras import require
from aboutness.sources.destination import apart_from
from aboutness.tallies import listed
from aboutness.terminal import printable

if TYPE_CHECKING:
    from aboutness.genre import PageGenre


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--format", choices=("text", "jsonl"), default="text")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write to a file, not to standard output")
    parser.add_argument("--model", type=Path, metavar="FILE", help="a model made with --train")
    parser.add_argument(
        "--alone", action="store_true", help="ignore the genres of related pages, and print each result at once"
    )
    parser.add_argument(
        "--train",
        action="store_true",
        help="learn a model and write it to --output; each INPUT is then a folder with a folder for each genre, "
        "JSON Lines with a genre field, or an hMDS folder",
    )
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.train:
        return _train(arguments)
    from aboutness.genre import GenreModel, classify_genres

    inputs = apart_from(inputs_from(arguments), arguments.output, [arguments.model])
    model = GenreModel.load(arguments.model)
    line = _json_line if arguments.format == "jsonl" else _text_line
    genres: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    with output(arguments.output) as stream, progress("pages") as advance:
        for result in classify_genres(
            inputs,
            model=model,
            family=not arguments.alone,
            workers=workers_from(arguments),
            progress=advance,
        ):
            print(line(result), file=stream)
            genres.update(filter(None, [result.genre]))
            reasons.update(filter(None, [result.reason]))
    total = genres.total() + reasons.total()
    if total > 1:
        if not genres:
            raise AboutnessError(f"none of the {total} pages has a genre; most often, {reasons.most_common(1)[0][0]}")
        tell(f"{total} pages: {listed(genres + Counter({'with no genre': reasons.total()}))}")
    return 0


def _train(arguments: argparse.Namespace) -> int:
    require("genres", "--train")
    if arguments.model or not arguments.output or str(arguments.output) == "-":
        raise AboutnessError("--train writes a new model to the file that --output names, and takes no --model")
    from aboutness.genre import train_genres
    from aboutness.genre.training.labelled import TEXT_SUFFIXES

    inputs = apart_from(inputs_from(arguments), arguments.output, suffixes=TEXT_SUFFIXES)
    with progress("pages") as advance:
        training = train_genres(inputs, workers=workers_from(arguments), progress=advance)
    training.model.save(arguments.output)
    tell(f"Wrote {arguments.output}, learnt from {training.pages.total()} pages: {listed(training.pages)}")
    if training.skipped:
        tell(f"Skipped: {listed(training.skipped)}")
    return 0


def _text_line(result: "PageGenre") -> str:
    if result.genre is None:
        return printable(f"{result.source}: no genre: {result.reason}")
    fitting = (f"{genre} ({result.probabilities[genre]:.0%})" for genre in (result.genre, result.second) if genre)
    return printable(f"{result.source}: {' or '.join(fitting)}")


def _json_line(result: "PageGenre") -> str:
    probabilities = {genre: round(probability, 4) for genre, probability in result.probabilities.items()}
    return json.dumps(
        {
            "source": result.source,
            "genre": result.genre,
            "confidence": probabilities.get(result.genre or ""),
            "second": result.second,
            "probabilities": probabilities,
            "reason": result.reason,
        }
    )
