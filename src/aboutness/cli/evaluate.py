"""`aboutness evaluate`: each experiment is a module named `evaluate_<subject>`."""

import argparse
from importlib import import_module

EXPERIMENTS = {
    "titles": "score each term ranker after each semantic step",
    "nuggets": "compare each method's nuggets with people's",
    "genres": "cross-validate genre classifiers",
}


def configure(parser: argparse.ArgumentParser) -> None:
    experiments = parser.add_subparsers(title="experiments", metavar="SUBJECT", required=True)
    for name, purpose in EXPERIMENTS.items():
        experiment = experiments.add_parser(name, help=purpose, description=purpose.capitalize())
        module = import_module(f"aboutness.cli.evaluate_{name}")
        module.configure(experiment)
        experiment.set_defaults(experiment=module.run)


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.experiment(arguments)
    return status
