"""Sets of real pages whose titles have no labels and are taken to be fair, in groups that are audited together."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from aboutness.page import Document
from training.common import SCRATCH, manifest, records, unpacked

# Related sets share a fold, so that a model is measured on kinds of site that it has never seen.
FOLDS = (
    ("site-abcnews-en", "multi-daniel"),
    ("site-wikipedia-en", "site-wikipedia-fr"),
    ("site-adit-fr", "multi-trafilatura"),
    ("site-shops-swde-en", "multi-zyte-articles"),
    ("site-debian-docs", "site-debian-handbook"),
)
# These are spread over the folds, so they must not bring in a site that a fold leaves out.
SHORT_PAGES = "short-pages"
EXTRA_SETS = ("wcxb-dev", "wikilive-pages", SHORT_PAGES)
HOSTS_OF_FOLDS = ("wikipedia.org", "abcnews.go.com", "amazon.com", "python.org", "apache.org", "debian")
HELD_OUT = SCRATCH / "held-out-titles"
LARGEST_SITE = 500
# Many of its titles were translated apart from their headings, so they say the same in other words.
LARGER_SITES = {"libreoffice-help-fr:fr": 1600}
MIXED_GROUP = 450
MARKDOWN_PAGES = 1350


@dataclass(frozen=True)
class Group:
    name: str
    data_set: str
    documents: list[Document]

    @property
    def one_site(self) -> bool:
        return self.data_set.startswith("site-")


def fold_of(data_set: str, member: str) -> int:
    spread = zlib.crc32(member.encode()) % len(FOLDS)
    return next((number for number, fold in enumerate(FOLDS) if data_set in fold), spread)


def groups(data_set: str) -> Iterator[Group]:
    shuffle = random.Random(data_set).shuffle
    if data_set == "wikilive-pages":
        rows = list({row["url"]: row for row in records(data_set)}.values())
    else:
        rows = manifest(data_set)
    if data_set in EXTRA_SETS:
        rows = [row for row in rows if not any(host in (row["url"] or "") for host in HOSTS_OF_FOLDS)]
    shuffle(rows)
    listed = defaultdict(list)
    for number, row in enumerate(rows[:MARKDOWN_PAGES] if data_set == "wikilive-pages" else rows):
        listed[row.get("site", "") if data_set.startswith("site-") else number // MIXED_GROUP].append(row)
    for name, members in listed.items():
        documents = [_document(data_set, row) for row in members[: LARGER_SITES.get(name, LARGEST_SITE)]]
        yield Group(f"{data_set}-{name}".replace(":", "-"), data_set, documents)


def _document(data_set: str, row: dict) -> Document:
    if "file" not in row:
        return Document(row["url"], url=row["url"], title=row["title"], text=row["text"][:50_000])
    path = unpacked(data_set) / row["file"]
    # Half the pages with a known address are read as fetched from it, and half as saved files.
    url = row["url"] if row.get("url") and random.Random(row["file"]).random() < 0.5 else None
    # DAnIEL was re-encoded, so its pages declare the wrong encodings.
    charset = "utf-8" if row.get("utf8") else None
    url = None if data_set.startswith("site-") else url
    return Document(str(path), url=url, path=None if url else row["file"], html=path.read_bytes(), charset=charset)
