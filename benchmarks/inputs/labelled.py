"""Writes pages with labels, to train and compare genre models."""

import json
from itertools import chain, islice
from pathlib import Path

from training.common import records

LABELS = ("News Article", "Q&A", "Product Page", "Knowledge Article", "Tutorial")


def write_labelled(count: int, folder: Path) -> Path:
    """As many pages of each label. The set has 2,300 of them, and a copy would be no new page to a classifier."""
    rows = records("weborganizer-formats")
    by_label = ([row for row in rows if row["label"] == label] for label in LABELS)
    with (folder / "labelled.jsonl").open("w", encoding="utf-8") as lines:
        for row in islice(chain.from_iterable(zip(*by_label, strict=False)), count):
            print(json.dumps({field: row[field] for field in ("url", "text", "label")}), file=lines)
    return folder / "labelled.jsonl"
