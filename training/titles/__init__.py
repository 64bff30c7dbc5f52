"""Trains the default title scorer on real sites and their faults, and on pages that are given wrong titles."""


def main() -> None:
    # Imported late, so that `held_out` runs without the training libraries.
    from training.titles.build import build

    build()
