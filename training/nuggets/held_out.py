"""The `aboutness` command, where a topic that the ranker learned from is ranked by the member that never saw it.

python -m training.nuggets.held_out evaluate nuggets DIR
"""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from aboutness.cli import main
from aboutness.corpus.nuggets import NuggetMethod, TopicNuggets, methods
from aboutness.corpus.nuggets.ranker import shipped_ranker
from aboutness.corpus.topics import Topic
from aboutness.language.words import words
from training.common import fold_of, records

if TYPE_CHECKING:
    from spacy.tokens import Doc


def use_held_out_members() -> None:
    # By its words, because the release's folders spell a title with other punctuation.
    folds = {tuple(words(row["title"])): fold_of(row["title"]) for row in records("hmds-topics")}
    whole, apply_method = shipped_ranker(), methods.apply_method

    def apply_held_out(method: NuggetMethod, topic: Topic, doc: "Doc", threshold: int) -> TopicNuggets:
        fold = folds.get(tuple(words(topic.title)))
        ranker = whole if fold is None else replace(whole, members=(whole.members[fold],))
        return apply_method(method, topic, doc, threshold, ranker)

    methods.apply_method = apply_held_out


# A worker that is not forked runs this module under the second name.
if __name__ in ("__main__", "__mp_main__"):
    use_held_out_members()
if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
