"""`aboutness evaluate nuggets`"""

import argparse
import json
from pathlib import Path

from aboutness.cli.printing import tell
from aboutness.cli.topic_options import add_pipeline, add_threshold
from aboutness.extras import require


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="summaries and people's nuggets, in the hMDS layout")
    parser.add_argument("--language", metavar="CODE", help="the summaries' language (default: detected)")
    add_threshold(parser)
    add_pipeline(parser)
    parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="(default: text)")


def run(arguments: argparse.Namespace) -> int:
    require("corpus", "this command")
    from aboutness.corpus.nuggets.evaluation import evaluate_nuggets

    result = evaluate_nuggets(
        arguments.folder, language=arguments.language, threshold=arguments.threshold, pipeline=arguments.pipeline
    )
    for failure in result.failures:
        tell(f"skipped {failure.id}: {failure.reason}")
    if arguments.format == "text":
        print(f"{f'topics: {result.topics}':20}{'strict':^24}{'lenient':^24}".rstrip())
        print(f"{'method':12}{'nuggets':>8}" + f"{'P':>8}{'R':>8}{'F':>8}" * 2)
    for score in result.scores:
        measures = {"strict": score.strict, "lenient": score.lenient}
        figures = {name: measure._asdict() | {"f": measure.f} for name, measure in measures.items()}
        if arguments.format == "jsonl":
            print(json.dumps({"method": score.method, "topics": result.topics, "nuggets": score.nuggets} | figures))
        else:
            cells = "".join(f"{value:8.1%}" for measure in figures.values() for value in measure.values())
            print(f"{score.method:12}{score.nuggets:8.1f}{cells}")
    return 1 if result.failures else 0
