"""`python -m training [STEP...]` rebuilds what the package ships: all of it, or the steps that are named."""

import argparse
from importlib import import_module

# In order: later steps learn through the tables of earlier ones.
STEPS = (
    "lexicon",
    "concepts",
    "widths",
    "background",
    "titles",
    "genres",
    "nuggets",
    "relevance",
    "evidence",
    "support",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(STEPS))
    chosen = parser.parse_args().steps or STEPS
    if unknown := set(chosen) - set(STEPS):
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    for step in filter(chosen.__contains__, STEPS):
        print(f"== {step}", flush=True)
        import_module(f"training.{step}").main()


if __name__ == "__main__":
    main()
