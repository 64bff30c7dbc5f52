"""The `aboutness` command, with the title models that never saw one fold's sites.

python -m training.titles.held_out FOLD analyse INPUT...
"""

import sys

from aboutness.cli import main
from aboutness.titles import model
from aboutness.titles.suggestions import ranker
from training.titles.sites import HELD_OUT

# Outside the guard, so that workers that are not forked use the same models.
model.WEIGHTS, ranker.WEIGHTS = (HELD_OUT / sys.argv[1] / path.name for path in (model.WEIGHTS, ranker.WEIGHTS))

if __name__ == "__main__":
    raise SystemExit(main(sys.argv[2:]))
