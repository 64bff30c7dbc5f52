"""`aboutness nuggets`"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

import msgspec

from aboutness.cli.options import add_workers, workers_from
from aboutness.cli.printing import output, progress, tell
from aboutness.cli.topic_options import add_method, add_pipeline, add_threshold, add_topics, topics_from
from aboutness.corpus.nuggets import TopicNuggets, extract_nuggets
from aboutness.corpus.topics import FailedTopic
from aboutness.corpus.topics.local import TEXT_SUFFIXES
from aboutness.errors import AboutnessError
from aboutness.extras import require
from aboutness.sources.destination import apart_from
from aboutness.terminal import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_topics(parser)
    add_method(parser)
    add_threshold(parser)
    add_pipeline(parser)
    parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="(default: text)")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write here, not to standard output")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    require("corpus", "this command")
    apart_from(arguments.topics, arguments.output, suffixes=TEXT_SUFFIXES)
    if arguments.titles:
        apart_from(arguments.titles, arguments.output, suffixes=TEXT_SUFFIXES)
    results = extract_nuggets(
        topics_from(arguments),
        method=arguments.method,
        threshold=arguments.threshold,
        pipeline=arguments.pipeline,
        workers=workers_from(arguments),
    )
    done = failed = 0
    with output(arguments.output) as stream, progress("topics") as advance:
        for done, result in enumerate(results, 1):
            if isinstance(result, FailedTopic):
                failed += 1
                tell(f"skipped {result.id}: {result.reason}")
            stream.write(_as_json(result) if arguments.format == "jsonl" else _as_text(result))
            if advance:
                advance(done, None)
        if failed == done:
            raise AboutnessError("no topic could be used")
    if failed:
        tell(f"{failed} of {done} topics were skipped")
    return 1 if failed else 0


def _as_json(result: TopicNuggets | FailedTopic) -> str:
    row: dict[str, object]
    if isinstance(result, FailedTopic):
        row = {"id": result.id, "nuggets": [], "error": result.reason}
    else:
        topic = result.topic
        row = {"id": topic.id, "title": topic.title, "language": topic.language, "summary": topic.summary}
        row["nuggets"] = list(map(asdict, result.nuggets))
        if topic.links:
            row["links"] = [topic.summary[start:end] for start, end in topic.links]
        if topic.article:
            row["article"] = asdict(topic.article)
        if topic.article_body:
            row["article_body"] = topic.article_body
        if topic.citations:
            row["citations"] = msgspec.to_builtins(topic.citations)
    return json.dumps(row, ensure_ascii=False) + "\n"


def _as_text(result: TopicNuggets | FailedTopic) -> str:
    if isinstance(result, FailedTopic):
        return ""
    lines = (f"{rank:4}  {' '.join(nugget.text.split())}" for rank, nugget in enumerate(result.nuggets, 1))
    return "\n".join(map(printable, (result.topic.title, *lines))) + "\n\n"
