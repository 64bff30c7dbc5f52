"""Arguments that choose a title method, a profile and a concept table."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from aboutness.errors import AboutnessError
from aboutness.titles.method import PAPER, Method, Metric, Ranker, Reduction, Step, StopWords
from aboutness.titles.profiles.store import Profiles

NAMED_METHODS = {"learned": None, "paper": PAPER, "ranked": Method()}


def add_method(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("scoring", "Any option here but --method learned scores by ranked terms.")
    group.add_argument(
        "--method",
        choices=NAMED_METHODS,
        help="learned: the shipped model (default); paper: Naive Bayes with Average Precision and every "
        "semantic step; ranked: the same, with the ranker that suits the site",
    )
    group.add_argument("--metric", choices=_names(Metric), help="default: average-precision")
    group.add_argument("--beta", type=float, help="for f-beta; above 1 favours recall (default: 2)")
    add_ranking(group, Method(), "the profile's best, or else tf-idf")


def add_ranking(group: argparse._ArgumentGroup, default: Method, default_ranker: str) -> None:
    group.add_argument("--ranker", choices=_names(Ranker), help=f"default: {default_ranker}")
    group.add_argument(
        "--stop-words", choices=_names(StopWords), help="how to find the words to ignore (default: list)"
    )
    group.add_argument(
        "--reduction",
        choices=_names(Reduction),
        help=f"how the forms of a word are joined (default: {default.reduction})",
    )
    group.add_argument(
        "--without",
        action="extend",
        type=_steps,
        metavar="STEPS",
        help=f"turn off some of these, parted by commas: {', '.join(Step)}; or all",
    )


def method_from(arguments: argparse.Namespace, default: Method | None = None) -> Method | None:
    """None stands for the learned model."""
    given = vars(arguments)
    kinds = {"ranker": Ranker, "metric": Metric, "stop_words": StopWords, "reduction": Reduction, "beta": float}
    changes: dict[str, Any] = {name: kind(given[name]) for name, kind in kinds.items() if given.get(name) is not None}
    if "beta" in changes and changes.setdefault("metric", Metric.F_BETA) is not Metric.F_BETA:
        raise AboutnessError(f"--beta goes with --metric f-beta, not with {changes['metric']}")
    if arguments.without:
        changes["steps"] = frozenset(Step).difference(arguments.without)
    name = given.get("method")
    if name == "learned" and changes:
        raise AboutnessError("the learned model takes no ranker, metric or steps; leave out --method learned")
    method = NAMED_METHODS[name] if name else default
    return replace(method or Method(), **changes) if changes else method


def add_profile(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what is known of the site")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--profile", metavar="NAME|FILE", help="use this one (default: the site's own, if stored)")
    choice.add_argument("--no-profile", action="store_true", help="use none")
    group.add_argument(
        "--concepts",
        type=Path,
        metavar="FILE",
        help="a table of names and what they belong to, such as people and firms: CSV, or DBpedia triples",
    )


def profiles_from(arguments: argparse.Namespace) -> Profiles | None:
    """None where the command line does not say."""
    if arguments.no_profile:
        return Profiles.none()
    return None if arguments.profile is None else Profiles.named(arguments.profile)


def _names(choices: type[Ranker | Metric | StopWords | Reduction]) -> list[str]:
    return [choice.value for choice in choices]


def _steps(names: str) -> list[Step]:
    try:
        return list(Step) if names == "all" else [Step(name.strip()) for name in names.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"the steps are {', '.join(Step)}, not {names!r}") from None
