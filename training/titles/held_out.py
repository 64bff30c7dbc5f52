"""The `aboutness` command, with the title models that never saw one fold's sites.

python -m training.titles.held_out FOLD analyse INPUT...
"""

import sys

from aboutness.cli import main
from aboutness.titles.scorer import model
from aboutness.titles.suggestions import ranker
from training.titles.page_sets import HELD_OUT


def use_models_without(fold: int) -> None:
    model.FOLDER = HELD_OUT / str(fold)
    ranker.WEIGHTS = model.FOLDER / ranker.WEIGHTS.name
    if not (model.FOLDER / model.FIRST_STAGE).exists():
        raise SystemExit("There are no held-out models yet. `python -m training titles` makes them.")
    model.scorer.cache_clear()
    ranker.default_ranker.cache_clear()


# A worker that is not forked runs this module under the second name.
if __name__ in ("__main__", "__mp_main__"):
    use_models_without(int(sys.argv[1]))
if __name__ == "__main__":
    raise SystemExit(main(sys.argv[2:]))
