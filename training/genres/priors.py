"""What the hMDS guidelines say of each group in cues.toml, as examples that hold nothing but that cue.

Some groups are too rare among the labelled pages to earn a weight. These give them one, which real pages can outvote.
"""

from collections.abc import Iterator

from aboutness.genre.family import FamilyLinks
from aboutness.genre.features.evidence import GenreEvidence
from aboutness.genre.training.examples import GenreExample

SITES = {
    "article": ("news", "magazine"),
    "forum-post": ("forum",),
    "microblog": ("microblog",),
    "organization": ("shop", "press-release", "tourism"),
    "encyclopedic-short": ("dictionary", "database"),
    "encyclopedic-long": ("wiki", "encyclopedia", "law"),
    "social-media": ("social",),
    "scientific": ("journal",),
    "education": ("teaching",),
    "dialogues": ("transcripts",),
}
WORDS = {
    "forum-post": ("forum",),
    "organization": ("commerce", "tourism", "announcement"),
    "encyclopedic-short": ("record",),
    "scientific": ("scholarly",),
    "education": ("teaching",),
    "dialogues": ("interview",),
}
COPIES = 10


def prior_examples() -> Iterator[GenreExample]:
    for label, evidence in _cues():
        for copy in range(COPIES):
            yield GenreExample(label, evidence, FamilyLinks(b"", b"", b""), f"prior {copy}", weight=0.5)


def _cues() -> Iterator[tuple[str, GenreEvidence]]:
    for label, groups in SITES.items():
        yield from ((label, {"known-site": {group: 1}}) for group in groups)
    for label, groups in WORDS.items():
        for group in groups:
            yield label, {"title-cues": {group: 1}}
            yield label, {"address-cues": {f"section:{group}": 1, f"path:{group}": 1}}
