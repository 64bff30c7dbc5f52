"""Fits the eight weights that say whether a page is about a topic.

It learns from the Wiki Live Challenge topics of folds 0 to 2. Folds 3 and 4 are kept for measuring.
"""

from collections import defaultdict

from aboutness.corpus.selection.leaks import LeakDetector
from aboutness.corpus.selection.relevance import PageTerms, Subject, likeness
from aboutness.corpus.selection.screen import FEWEST_WORDS
from aboutness.corpus.topics import Topic
from aboutness.page import Document, read_page
from training.common import fold_of, records
from training.logistic import fit, save

# A search returns pages that resemble the topic, so those are the ones to tell apart.
NEAREST_PAGES = 150


def is_for_training(title: str) -> bool:
    return fold_of(title) < 3


def main() -> None:
    junk = {label["url"] for label in records("wikilive-genres") if label["genre"] == "junk" and label["sure"]}
    read, pages, collected_for = {}, {}, defaultdict(set)
    for row in records("wikilive-pages"):
        page = read_page(Document(row["url"], row["url"], text=row["text"], title=row["title"]))
        if (
            not page.obstacle
            and page.language == "en"
            and len((words := PageTerms(page, "en")).sequence) >= FEWEST_WORDS
        ):
            read[row["url"]], pages[row["url"]] = page, words
            collected_for[row["url"]].add(row["topic"])

    features, labels = [], []
    for row in records("wikilive-topics"):
        if is_for_training(row["title"]):
            subject = Subject(Topic(row["id"], row["title"], row["summary"]))
            leaks = LeakDetector(row["summary"], "en")
            ranked = sorted(pages, key=lambda url: -likeness(subject.vector, pages[url].vector))
            for rank, url in enumerate(ranked):
                is_source = row["title"] in collected_for[url] and url not in junk
                if (is_source or rank < NEAREST_PAGES) and not leaks.leak_in(read[url]):
                    features.append(subject.features(pages[url]))
                    labels.append(is_source)

    save("relevance", fit(features, labels, inverse_penalty=1))
    print(f"{len(labels)} pairs, {sum(labels)} of them sources")
