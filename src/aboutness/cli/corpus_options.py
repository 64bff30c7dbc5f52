"""The options of `corpus build` that keep pages out, those of `corpus export`, and the entailment model."""

import argparse
import re
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any

from aboutness.corpus.export.settings import EXPORT_FORMATS, ExportSettings
from aboutness.corpus.hosts import listed_hosts


def add_bounds(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which pages may be sources").add_argument
    for name, purpose in (("include", "only these hosts"), ("exclude", "none of these hosts")):
        add(
            f"--{name}-host",
            action="append",
            default=[],
            metavar="HOST|FILE",
            help=f"{purpose}, with their subdomains; may be repeated",
        )
    add("--before", type=_day, metavar="YYYY-MM-DD", help="only pages captured or published before this day")
    add("--keep-undated", action="store_true", help="with --before, keep the pages that state no date")
    add("--keep-wikipedia", action="store_true", help="allow Wikipedia and its mirrors, if your summaries are your own")


def bounds_from(arguments: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments of `CorpusSettings`."""
    return {
        "include_hosts": listed_hosts(arguments.include_host),
        "exclude_hosts": listed_hosts(arguments.exclude_host),
        "before": arguments.before,
        "keep_undated": arguments.keep_undated,
        "keep_wikipedia": arguments.keep_wikipedia,
    }


def add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=EXPORT_FORMATS,
        required=True,
        help="huggingface: splits with every field; jsonl: splits with plain columns; qrels: a retrieval set; "
        "hmds: the hMDS layout; manifest: no page text, for sharing",
    )
    parser.add_argument("--output", "-o", type=Path, metavar="DIR", help="a new folder (default: DIR-FORMAT)")
    add, usual = (
        parser.add_argument_group("for training, in huggingface, jsonl and qrels").add_argument,
        ExportSettings(),
    )
    add("--supported-only", action="store_true", help="cut each summary to its supported sentences")
    add(
        "--min-support",
        type=float,
        default=0,
        metavar="SHARE",
        help="leave out topics with a smaller share of supported sentences, from 0 to 1",
    )
    add(
        "--max-words",
        type=int,
        metavar="N",
        help="cut a topic's documents to N words in all, keeping supporting passages first",
    )
    add("--seed", type=int, metavar="N", help="shuffle each topic's documents with this seed")
    add("--splits", type=_sizes, default=usual.splits, metavar="TRAIN,VALIDATION,TEST", help="default: 80,10,10")
    add("--split-seed", type=int, default=usual.split_seed, metavar="N", help="seed for assigning topics to splits")
    add(
        "--index",
        action="append",
        default=[],
        metavar="DIR",
        help="for qrels: an index that has the text of the hard negatives",
    )


def export_settings_from(arguments: argparse.Namespace) -> ExportSettings:
    return ExportSettings(**{field.name: getattr(arguments, field.name) for field in fields(ExportSettings)})


def _sizes(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, re.split(r"[\s,/:%]+", text.strip("% "))))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not three sizes, such as 80,10,10") from None


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a day, such as 2024-06-30") from None


def add_entailment(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--entailment", action="store_true", help="let a pretrained model help to judge each sentence's support")
    add("--entailment-model", metavar="NAME|DIR", help="the same, with this model of the Hugging Face Hub or folder")


def entailment_from(arguments: argparse.Namespace) -> bool | str:
    wanted: bool | str = arguments.entailment_model or arguments.entailment
    return wanted
