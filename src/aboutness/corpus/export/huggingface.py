"""Splits in JSON Lines with a dataset card, as the Hugging Face `datasets` library loads them."""

import json
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from string import Template

import msgspec

from aboutness.corpus.export.splits import SHARES, split_topics
from aboutness.corpus.store.folder import Corpus
from aboutness.errors import AboutnessError

CARD = Path(__file__).parent / "card.md"


def _fields(**kinds: object) -> list[dict[str, object]]:
    return [{"name": name, **(kind if isinstance(kind, dict) else {"dtype": kind})} for name, kind in kinds.items()]


# Left to infer these, the library fails on a split in which a list is always empty or a field always null.
_FEATURES = _fields(
    id="string",
    title="string",
    language="string",
    summary="string",
    article={"struct": _fields(url="string", revision="int64", licence="string", licence_url="string")},
    nuggets={"list": _fields(text="string", start="int64", end="int64", score="float64")},
    sentences={
        "list": _fields(
            text="string",
            score="float64",
            supported="bool",
            passages={"list": _fields(source="int64", start="int64", text="string")},
        )
    },
    sources={
        "list": _fields(
            **dict.fromkeys(("url", "title", "nugget", "genre"), "string"),
            relevance="float64",
            **dict.fromkeys(("match", "matched", "evidence"), "string"),
            evidence_start="int64",
            text="string",
        )
    },
)


def write_dataset(corpus: Corpus, folder: Path) -> list[str]:
    listings = [listing for listing in corpus.manifest.topics if listing.sources]
    if not listings:
        raise AboutnessError(f"no topic of {corpus.folder} has a source, so there is nothing to put in a dataset")
    splits = split_topics(listings)
    sizes = Counter(splits.values())
    # The library refuses a split with no rows.
    names = [name for name in SHARES if sizes[name]]
    (folder / "data").mkdir()
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / "data" / f"{name}.jsonl").open("wb")) for name in names}
        for entry in corpus:
            if entry.id in splits:
                row = msgspec.to_builtins(entry)
                del row["dropped"]
                if row["article"]:
                    del row["article"]["external_links"]
                files[splits[entry.id]].write(json.dumps(row).encode() + b"\n")

    header = {
        "language": sorted({listing.topic.language for listing in listings}),
        "license": "other",
        "task_categories": ["summarization"],
        "tags": ["multi-document-summarization"],
        "configs": [
            {"config_name": "default", "data_files": [{"split": name, "path": f"data/{name}.jsonl"} for name in names]}
        ],
        "dataset_info": {"features": _FEATURES},
    }
    sources, genres = Counter[str](), Counter[str]()
    for listing in listings:
        sources[splits[listing.topic.id]] += len(listing.sources)
        genres.update(source.genre for source in listing.sources)
    card = Template(CARD.read_text(encoding="utf-8")).substitute(
        # JSON is YAML too.
        header="\n".join(f"{key}: {json.dumps(value)}" for key, value in header.items()),
        splits="\n".join(f"| {name} | {sizes[name]} | {sources[name]} |" for name in names),
        genres=", ".join(f"{genre} {count}" for genre, count in genres.most_common()),
        made_with=corpus.manifest.made_with,
    )
    (folder / "README.md").write_bytes(card.encode())

    notes = [f"there is no {name} split: too few topics share no source" for name in SHARES if name not in names]
    if left_out := len(corpus.manifest.topics) - len(listings):
        notes.append(f"topics left out because they have no sources: {left_out}")
    return notes
