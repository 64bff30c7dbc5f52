"""Two scripts that someone might write instead of installing `aboutness`. Each scores the pages of a folder.

`coverage`, the fastest, gives the share of the title's IDF weight that is in the main text, which resiliparse extracts.
`usual` gives the TF-IDF cosine of the two, with trafilatura and scikit-learn. Both cut words to five letters.

It imports nothing of this project. Run it with a Python that has those three libraries.
"""

import argparse
import json
import math
import re
from collections import Counter
from pathlib import Path

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str
from resiliparse.parse.html import HTMLTree

# In Chinese and Japanese, each character counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")


def stems(text: str) -> list[str]:
    return [word[:5] for word in _WORD.findall(text.casefold())]


def coverage(files: list[Path]) -> list[float]:
    trees = (HTMLTree.parse(bytes_to_str(file.read_bytes())) for file in files)
    pages = [(set(stems(tree.title or "")), set(stems(extract_plain_text(tree, main_content=True)))) for tree in trees]
    uses = Counter(word for title, text in pages for word in title | text)

    def weight(words: set[str]) -> float:
        return sum(math.log(len(pages) / uses[word]) for word in words)

    return [weight(title & text) / (weight(title) or 1) for title, text in pages]


def usual(files: list[Path]) -> list[float]:
    # Imported here, so that `coverage` does not pay for them.
    import trafilatura
    from sklearn.feature_extraction.text import TfidfVectorizer

    markups = (bytes_to_str(file.read_bytes()) for file in files)
    pages = [(HTMLTree.parse(html).title or "", trafilatura.extract(html, fast=True) or "") for html in markups]
    vectorizer = TfidfVectorizer(analyzer=stems, sublinear_tf=True)
    texts = vectorizer.fit_transform(text for _, text in pages)
    return vectorizer.transform(title for title, _ in pages).multiply(texts).sum(axis=1).A1.tolist()


def main() -> None:
    scorers = {"coverage": coverage, "usual": usual}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=scorers)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    files = sorted(file for file in options.folder.rglob("*.htm*") if file.is_file())
    for file, score in zip(files, scorers[options.peer](files), strict=True):
        print(json.dumps({"source": str(file), "score": score}))


if __name__ == "__main__":
    main()
