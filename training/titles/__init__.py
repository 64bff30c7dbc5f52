"""Trains the default title scorer on real pages, some of which are given wrong titles."""


def main() -> None:
    # Imported late, so that `held_out` runs without the training libraries.
    from training.titles.build import build

    build()
