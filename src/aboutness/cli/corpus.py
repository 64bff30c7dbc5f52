"""`aboutness corpus` and its actions."""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.corpus_check import configure_check, run_check
from aboutness.cli.corpus_options import (
    add_bounds,
    add_entailment,
    add_export,
    bounds_from,
    entailment_from,
    export_settings_from,
)
from aboutness.cli.options import add_network, add_workers, network_from, workers_from
from aboutness.cli.printing import progress, tell
from aboutness.cli.topic_options import add_method, add_pipeline, add_topics, topics_from
from aboutness.corpus.records import ASSIGNMENTS, CorpusSettings
from aboutness.extras import require
from aboutness.tallies import counted, listed
from aboutness.terminal import printable

if TYPE_CHECKING:
    from aboutness.corpus.build.output import BuildResult

INCOMPLETE = 2
_DEFAULTS = CorpusSettings()


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add(name: str, purpose: str, action: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=purpose, description=purpose[0].upper() + purpose[1:])
        command.set_defaults(action=action)
        if action not in (_build, run_check):
            command.add_argument("corpus", type=Path, metavar="DIR", help="a corpus")
        return command

    _configure_build(add("build", "find sources for each topic; run it again to resume", _build))
    configure_check(add("check", "say how well each summary's own sources support it", run_check))
    report = add("report", "write an HTML page of the corpus's figures and evidence", _report)
    report.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: DIR/report.html")
    add("verify", "check every file and page against the manifest's hashes", _verify)
    add_export(add("export", "write the corpus in another layout, such as splits to train on", _export))
    rebuild = add("rebuild", "fetch the pages of a manifest again, live or from the Wayback Machine", _rebuild)
    rebuild.add_argument("--output", "-o", type=Path, metavar="DIR", help="default: DIR-rebuilt")
    rebuild.add_argument(
        "--search", action="append", default=[], metavar="DIR", help="take the pages from this index, and fetch nothing"
    )
    add_workers(rebuild)
    add_entailment(rebuild)
    _add_fetching(rebuild)
    add_network(add("archive", "ask the Wayback Machine to save each source, which makes its address public", _archive))


def _configure_build(parser: argparse.ArgumentParser) -> None:
    add_topics(parser)
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="DIR", help="the corpus to make or resume")
    parser.add_argument(
        "--search",
        action="append",
        metavar="DIR|citations|searxng|brave",
        help="where to find pages: an index, the Wikipedia article's citations (the default), SearXNG at $SEARXNG_URL, "
        "or Brave with $BRAVE_API_KEY; repeat it to combine them. With an index, citations are looked up in it "
        "and not downloaded; citations:DIR takes only the cited pages of that index",
    )
    parser.add_argument(
        "--sources",
        type=int,
        default=_DEFAULTS.sources,
        metavar="N",
        help="the most sources for a topic (default: %(default)s)",
    )
    parser.add_argument(
        "--hits",
        type=int,
        default=_DEFAULTS.hits,
        metavar="N",
        help="how many search hits for each nugget (default: %(default)s)",
    )
    parser.add_argument(
        "--assignment",
        choices=ASSIGNMENTS,
        default=_DEFAULTS.assignment,
        help="how sources are chosen: support takes those that state the most of the summary, "
        "optimal covers the most nuggets, and greedy is the 2017 thesis's way (default: %(default)s)",
    )
    parser.add_argument(
        "--least-evidence",
        type=float,
        default=_DEFAULTS.least_evidence,
        metavar="P",
        help="from 0 to 1: how likely it must be that a source states its fact (default: %(default)s)",
    )
    add_entailment(parser)
    add_bounds(parser)
    add_method(parser)
    add_pipeline(parser)
    parser.add_argument("--genre-model", type=Path, metavar="FILE", help="a model from `aboutness genre --train`")
    _add_fetching(parser)
    add_workers(parser)


def _add_fetching(parser: argparse.ArgumentParser) -> None:
    add_network(parser)
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="HOST",
        help="trust this host: it may be private, and --header and --ignore-robots apply to it; may be repeated",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.action is not run_check:
        require("corpus", "this command")
    status: int = arguments.action(arguments)
    return status


def _build(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.build.pipeline import build_corpus

    with progress("topics") as advance:
        result = build_corpus(
            topics_from(arguments),
            arguments.output,
            search=arguments.search or "citations",
            settings=CorpusSettings(
                arguments.sources,
                arguments.hits,
                arguments.method,
                arguments.assignment,
                least_evidence=arguments.least_evidence,
                **bounds_from(arguments),
            ),
            pipeline=arguments.pipeline,
            genre_model=arguments.genre_model,
            entailment=entailment_from(arguments),
            network=network_from(arguments),
            allow_hosts=arguments.allow_host,
            workers=workers_from(arguments),
            progress=advance,
        )
    _sum_up(result, arguments.output)
    if dropped := result.manifest.dropped:
        _say(f"Pages dropped: {listed(dropped)}")
    return INCOMPLETE if result.postponed else int(bool(result.manifest.unfinished))


def _sum_up(result: "BuildResult", folder: Path) -> None:
    manifest, topics = result.manifest, len(result.manifest.topics)
    for failed in manifest.unfinished:
        tell(f"topic {failed.id} {'is put off' if failed.id in result.postponed else 'failed'}: {failed.reason}")
    for listing in manifest.topics:
        if not listing.sources:
            cause = f"dropped {listed(Counter(listing.dropped))}" if listing.dropped else "the search found no page"
            tell(f"topic {listing.topic.id} has no sources: {cause}")
    if result.resumed:
        tell(f"topics kept from an earlier run: {result.resumed:,}")
    _say(
        f"{folder}: {counted(topics, 'topic')} and {counted(manifest.sources, 'source')}; "
        f"{manifest.sources / topics:.1f} sources and {manifest.genres_a_topic:.1f} genres a topic"
    )


def _report(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.report import report_corpus

    _say(f"Wrote {report_corpus(arguments.corpus, arguments.output)}")
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.store.verification import verify_corpus

    result = verify_corpus(arguments.corpus)
    for fault in result.faults:
        _say(fault)
    verdict = counted(len(result.faults), "fault") if result.faults else "every hash matches"
    _say(f"Checked {counted(result.topics, 'topic')} and {counted(result.sources, 'source')}: {verdict}")
    return int(bool(result.faults))


def _export(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.export import export_corpus

    result = export_corpus(
        arguments.corpus,
        arguments.output,
        format=arguments.format,
        settings=export_settings_from(arguments),
        indexes=arguments.index,
    )
    for note in result.notes:
        tell(note)
    _say(f"Wrote {result.folder}")
    return 0


def _rebuild(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.build.rebuild import rebuild_corpus

    with progress("topics") as advance:
        result = rebuild_corpus(
            arguments.corpus,
            arguments.output,
            search=arguments.search,
            workers=workers_from(arguments),
            entailment=entailment_from(arguments),
            network=network_from(arguments),
            allow_hosts=arguments.allow_host,
            progress=advance,
        )
    for state, addresses in (("changed", result.changed), ("lost", result.lost), ("unavailable", result.unavailable)):
        for address in addresses:
            _say(f"{state}: {address}")
    _sum_up(result.build, result.folder)
    counts = f"{len(result.identical):,} identical, {len(result.changed):,} changed, {len(result.lost):,} lost"
    if result.unavailable:
        counts += f", {len(result.unavailable):,} unavailable"
    _say(f"{counts}; {result.archived:,} from the Wayback Machine")
    return INCOMPLETE if result.build.postponed else int(bool(result.changed or result.lost or result.unavailable))


def _archive(arguments: argparse.Namespace) -> int:
    from aboutness.corpus.wayback.archive import archive_corpus

    failures = 0
    for url, failure in archive_corpus(arguments.corpus, network=network_from(arguments)):
        failures += bool(failure)
        _say(f"not saved: {url} ({failure})" if failure else f"saved: {url}")
    return int(bool(failures))


def _say(line: str) -> None:
    print(printable(line), flush=True)
