"""Arguments that find a project's settings, and override them."""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.printing import tell
from aboutness.messages import ENGLISH, catalogue

if TYPE_CHECKING:
    from aboutness.titles.project.settings import Settings


def add_settings(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--threshold", type=float, metavar="SCORE", help="fail titles that score below this")
    group.add_argument(
        "--ignore", action="append", default=[], metavar="RULES", help="rules to turn off, parted by commas"
    )
    group.add_argument("--allow-incomplete", action="store_true", help="pass even if some pages could not be read")
    config = group.add_mutually_exclusive_group()
    config.add_argument(
        "--config", type=Path, metavar="FILE", help="settings (default: the nearest aboutness.toml or pyproject.toml)"
    )
    config.add_argument("--no-config", action="store_true", help="use no settings file")


def settings_from(arguments: argparse.Namespace, language: str = ENGLISH) -> "Settings":
    from aboutness.titles.project.settings import OFF, Settings
    from aboutness.titles.project.settings_file import find_settings, load_settings

    settings = Settings()
    if arguments.config:
        settings = load_settings(arguments.config)
    elif not arguments.no_config and (settings := find_settings()).file:
        tell(catalogue(language).say("note.settings", file=os.path.relpath(settings.file)))
    ignored = {rule: OFF for rules in arguments.ignore for rule in rules.replace(",", " ").split()}
    return replace(
        settings,
        threshold=settings.threshold if arguments.threshold is None else arguments.threshold,
        rules={**settings.rules, **ignored},
        allow_incomplete=arguments.allow_incomplete or settings.allow_incomplete,
    )
