"""Made-up pages for the genre tests."""

import json
import random

WORDS = {
    "recipe": "stir simmer flour butter oven minutes whisk bowl salt serve bake tablespoon",
    "match-report": "goal striker keeper minute header league penalty half referee corner win defence",
    "obituary": "died survived funeral beloved born family memorial years wife grandchildren peacefully church",
}
COMMON = "the a of and in to with was for at on by it then"


def text(label, seed, length=80):
    pool = f"{WORDS[label]} {COMMON}".split()
    return " ".join(random.Random(f"{label}{seed}").choices(pool, k=length)) + "."


def html(label, seed, more=""):
    return f"<!doctype html><title>{text(label, -seed, 4)}</title><p>{text(label, seed)}</p>{more}"


def records(count=8):
    """Each site has one page of each label."""
    return [
        {"url": f"https://site{seed}.example/{label}/{seed}", "html": html(label, seed), "genre": label}
        for seed in range(1, count + 1)
        for label in WORDS
    ]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path
