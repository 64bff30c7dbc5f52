"""Prints a seeded sample of a corpus's evidence, with no scores, for a reader to label.

python -m benchmarks.evidence CORPUS SEED
"""

import argparse
import random
from collections.abc import Iterator

from aboutness import Corpus, Entry, Source
from aboutness.corpus.terms import sentences


def lines(entry: Entry, source: Source) -> Iterator[str]:
    start = next(nugget.start for nugget in entry.nuggets if nugget.text == source.nugget)
    before = [text for _, text in sentences(source.text[: source.evidence_start])]
    after = [text for _, text in sentences(source.text[source.evidence_start + len(source.evidence) :])]
    yield f"Topic: {entry.title}"
    yield f"Summary's sentence: {[text for place, text in sentences(entry.summary) if place <= start][-1]}"
    yield f"Nugget: {source.nugget}"
    yield f"Before: {''.join(before[-1:])}"
    yield f"Evidence: {source.evidence}"
    yield f"After: {''.join(after[:1])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("seed", type=int)
    parser.add_argument("--size", type=int, default=100)
    options = parser.parse_args()
    every = [(entry, source) for entry in Corpus(options.corpus) for source in entry.sources]
    for number, pair in enumerate(random.Random(options.seed).sample(every, min(options.size, len(every))), 1):
        print(f"## {number}", *lines(*pair), "", sep="\n")


if __name__ == "__main__":
    main()
