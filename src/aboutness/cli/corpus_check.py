"""`aboutness corpus check`"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aboutness.cli.corpus_options import add_entailment, entailment_from
from aboutness.cli.options import add_workers, workers_from
from aboutness.cli.printing import output, progress, tell
from aboutness.corpus.topics import FailedTopic
from aboutness.errors import AboutnessError
from aboutness.sources.destination import apart_from
from aboutness.tallies import counted, listed
from aboutness.terminal import printable

if TYPE_CHECKING:
    from aboutness.corpus.check import CheckedSummary


def configure_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "summaries", metavar="FILE", help="JSON Lines with id, summary and sources; a corpus; or - for standard input"
    )
    parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="(default: text)")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write here, not to standard output")
    parser.add_argument("--language", default="", metavar="CODE", help="the summaries' language (default: detected)")
    parser.add_argument("--keep-wikipedia", action="store_true", help="do not count Wikipedia and its mirrors as leaks")
    add_entailment(parser)
    add_workers(parser)


def run_check(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.check import check_corpus

    apart_from(arguments.summaries, arguments.output, suffixes=(".jsonl", ".json", ".gz"))
    results = check_corpus(
        arguments.summaries,
        language=arguments.language,
        entailment=entailment_from(arguments),
        keep_wikipedia=arguments.keep_wikipedia,
        workers=workers_from(arguments),
    )
    totals, genres = Counter[str](), Counter[str]()
    with output(arguments.output) as stream, progress("summaries") as advance:
        for done, result in enumerate(results, 1):
            if isinstance(result, FailedTopic):
                totals["failed"] += 1
                tell(f"skipped {result.id}: {result.reason}")
            else:
                totals += _counts(result)
                genres += result.genres
            if arguments.format == "jsonl":
                stream.write(json.dumps(_row(result), ensure_ascii=False) + "\n")
            elif not isinstance(result, FailedTopic):
                stream.writelines(f"{printable(line)}\n" for line in _lines(result))
            if advance:
                advance(done, None)
        if not totals["summaries"]:
            raise AboutnessError(f"{arguments.summaries}: there is no summary that can be checked")
    _sum_up(totals, genres)
    return int(bool(totals["failed"]))


def _counts(result: "CheckedSummary") -> Counter[str]:
    return Counter(
        summaries=1,
        sentences=len(result.sentences),
        supported=sum(sentence.supported for sentence in result.sentences),
        sources=len(result.sources),
        leaks=result.leaks,
        duplicates=sum(source.is_duplicate for source in result.sources),
        skipped=sum(bool(source.skipped) for source in result.sources),
    )


def _sum_up(totals: Counter[str], genres: Counter[str]) -> None:
    tell(
        f"Summaries checked: {totals['summaries']:,}, and skipped: {totals['failed']:,}. "
        f"{totals['supported']:,} of {counted(totals['sentences'], 'sentence')} supported "
        f"({totals['supported'] / totals['sentences']:.0%})."
    )
    tell(
        f"{counted(totals['sources'], 'source')}: {counted(totals['leaks'], 'leak')}, "
        f"{counted(totals['duplicates'], 'duplicate')}, {totals['skipped']:,} unreadable."
        + (f" Genres: {listed(genres)}." if genres else "")
    )


def _row(result: "CheckedSummary | FailedTopic") -> dict[str, Any]:
    if isinstance(result, FailedTopic):
        return {"id": result.id, "sentences": [], "error": result.reason}
    shares = {"support": round(result.support, 4), "redundancy": round(result.redundancy, 4)}
    return {"id": result.id, **shares, "leaks": result.leaks, "genres": result.genres, **asdict(result)}


def _lines(result: "CheckedSummary") -> Iterator[str]:
    """The text report: the unsupported sentences, and the sources that leak, repeat or cannot be read."""
    supported = sum(sentence.supported for sentence in result.sentences)
    yield f"{result.id}: {supported} of {counted(len(result.sentences), 'sentence')} supported"
    for sentence in result.sentences:
        if not sentence.supported:
            yield f"  {sentence.score:.2f}  {sentence.text}"
            for quote in sentence.passages[:1]:
                yield f"        closest, in source {quote.source + 1}: {quote.text}"
    for number, source in enumerate(result.sources, 1):
        if faults := [each for each in (source.skipped, source.leak, source.is_duplicate and "duplicate") if each]:
            yield f"  source {number}{f' ({source.url})' if source.url else ''}: {', '.join(faults)}"
