"""The report for a terminal: the worst pages first, then the counts."""

from collections.abc import Iterable
from typing import TextIO

from aboutness.terminal import printable
from aboutness.titles.reports.summary import Summary, worst_first
from aboutness.titles.results import TitleResult


def write(results: Iterable[TitleResult], stream: TextIO) -> None:
    summary = Summary()
    for result in sorted((result for result in summary.counting(results) if result.findings), key=worst_first):
        score = "" if result.score is None else f"  score {result.score:.1f}"
        lines = [f"{result.verdict}  {result.source}{score}", f"  title: {result.title}"]
        lines += [f"  {finding.severity} {finding.rule}: {finding.message}" for finding in result.findings]
        stream.write("\n".join(map(printable, lines)) + "\n\n")
    stream.writelines(f"{line}\n" for line in summary.lines())
