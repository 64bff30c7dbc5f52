"""Trains the nugget ranker: first on what Wikipedia's editors link, then on the nuggets that people chose for hMDS."""


def main() -> None:
    # Imported late, so that `held_out` runs without the training libraries.
    from training.nuggets.build import build

    build()
