"""`python -m training [STEP...]` rebuilds what the package ships: all of it, or the steps that are named."""

import argparse
from importlib import import_module

from training.common import data_file

# With the data sets that each reads, and in order: later steps learn through the tables of earlier ones.
STEPS = {
    "lexicon": "",
    "concepts": "wordnets",
    "widths": "title-pixel-widths",
    "background": "wcxb-dev multi-daniel multi-trafilatura multi-zyte-articles",
    "titles": """real-sites owner-fixes site-abcnews-en site-adit-fr site-debian-docs site-debian-handbook
        site-shops-swde-en site-wikipedia-en site-wikipedia-fr multi-daniel multi-trafilatura multi-zyte-articles
        wcxb-dev wikilive-pages""",
    "genres": """hmds-topics wikilive-genres wikilive-pages weborganizer-formats frecore-dev fnc1-train wcxb-dev
        harvest-forums html-fixtures-rare-genres multi-daniel multi-trafilatura site-debian-docs site-wikipedia-en
        site-wikipedia-fr""",
    "nuggets": "hmds-topics site-wikipedia-en site-wikipedia-fr",
    "relevance": "wikilive-topics wikilive-pages wikilive-genres",
    "evidence": "wikilive-topics wikilive-pages",
    "support": "wice-claim-dev wikilive-topics wikilive-pages",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(STEPS))
    chosen = parser.parse_args().steps or STEPS
    if unknown := set(chosen) - set(STEPS):
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    steps = [step for step in STEPS if step in chosen]
    # A run that stopped halfway would leave models that do not match their tables.
    for step in steps:
        for name in STEPS[step].split():
            data_file(name)
    for step in steps:
        print(f"== {step}", flush=True)
        import_module(f"training.{step}").main()


if __name__ == "__main__":
    main()
