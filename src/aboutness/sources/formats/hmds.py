"""Reads the layout of the hMDS corpus (Zopf, Peyrard and Eckle-Kohler, 2016), as its release really is.

hMDS/english/topics.txt                          D01T01_7_World_Trade_Center
hMDS/english/D01T01/reference/summary.raw.txt    the summary; summary.txt has a sentence on each line
hMDS/english/D01T01/metadata/nuggets.txt         4:1987
hMDS/english/D01T01/metadata/4.txt               address, matching text, genre, title, licence
hMDS/english/D01T01/input/4.html, M4.raw.txt     the page, which the public release leaves out
"""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import read_lines, read_text

# Our name for each genre, and the release's. A genre's number is its place here, from 1.
GENRES = {
    "article": "article",
    "forum-post": "forum post",
    "microblog": "twitter",
    "organization": "organization",
    "encyclopedic-short": "encyclopedic short",
    "encyclopedic-long": "encyclopedic long",
    "social-media": "social media",
    "scientific": "scientific",
    "education": "education",
    "dialogues": "dialogues",
}
LANGUAGE_FOLDERS = {"en": "english", "de": "german", "es": "spanish", "fr": "french", "zh": "chinese"}
UNKNOWN = "unknown"
# The release unpacks as <archive>/hMDS/<language>/<topic>.
DEEPEST_TOPIC = 3

_NUMBERED = re.compile(r"\s*(\d{1,9})\s*:(.*)")
_ARCHIVED = re.compile(r"https?://web\.archive\.org/(?:web/\d+\w*|(?P<save>save)(?:/_embed)?)/(?P<url>.+)")


@dataclass(frozen=True, slots=True)
class HmdsSource:
    number: int
    url: str
    """The page's own address."""
    archive_url: str | None
    """Its Wayback capture. Never one of the release's `/save/` addresses, which would publish the page anew."""
    nugget: str | None
    match: str
    """The nugget as the page words it."""
    genre: str | None
    title: str | None
    licence: str | None
    html: Path | None
    texts: dict[str, Path]
    """The unsegmented texts that exist: `M` extracted by a person, `A` by a program, `V` all that is visible."""


@dataclass(frozen=True, slots=True)
class HmdsTopic:
    """A topic's folder. Its files are read on demand, so that one damaged topic does not hide the others."""

    id: str
    title: str
    language: str | None
    folder: Path

    def summary(self) -> str:
        for name in ("summary.raw.txt", "summary.txt"):
            if (path := self.folder / "reference" / name).is_file():
                return read_text(path).strip()
        raise AboutnessError(f"{self.folder}: there is no reference/summary.raw.txt or reference/summary.txt")

    def nuggets(self) -> dict[int, str]:
        """The nuggets by number. The readme calls their file nugget.txt, and the release nuggets.txt."""
        path = next(iter(sorted(self.folder.glob("metadata/nugget*.txt"))), None)
        if path is None:
            raise AboutnessError(f"{self.folder}: there is no metadata/nuggets.txt")
        return dict(_numbered(line.text, f"{path}, line {line.number}", "nugget") for line in read_lines(path))

    def sources(self) -> list[HmdsSource]:
        nuggets = self.nuggets()
        files = [path for path in self.folder.glob("metadata/*.txt") if path.stem.isdecimal()]
        return [_source(path, nuggets) for path in sorted(files, key=lambda path: int(path.stem))]


def hmds_topics(folder: Path) -> list[HmdsTopic]:
    """The topics of a release, of one of its languages, or of one topic's folder. Empty if it is not hMDS."""
    for depth in range(DEEPEST_TOPIC + 1):
        if any(folder.glob("*/" * depth + "reference/summary*.txt")):
            break
    else:
        return []
    # A topic that has lost its summary is still a topic, and says so when it is read.
    parts = (part for name in ("reference", "metadata") for part in folder.glob("*/" * depth + name))
    places = sorted({part.parent if depth > 1 else part.parent.resolve() for part in parts if part.is_dir()})
    topics = []
    for parent, group in groupby(places, key=lambda place: place.parent):
        titles = _titles(parent / "topics.txt")
        language = next((code for code, name in LANGUAGE_FOLDERS.items() if name == parent.name.lower()), None)
        topics += [HmdsTopic(place.name, titles.get(place.name) or place.name, language, place) for place in group]
    return topics


def _titles(path: Path) -> dict[str, str]:
    """Each line is a folder's name and then the title, with underscores for spaces and some stray spaces too."""
    lines = (line.text.replace("_", " ").split() for line in read_lines(path)) if path.is_file() else ()
    return {line[0]: " ".join(line[1:]) for line in lines if line}


def _source(path: Path, nuggets: dict[int, str]) -> HmdsSource:
    lines = [line.strip() for line in read_text(path).strip().split("\n")]
    address, match, genre, title, licence = [*lines, "", "", "", ""][:5]
    _, address = _numbered(address, f"{path}, line 1", "address")
    archived = _ARCHIVED.fullmatch(address)
    # The number on the first line is sometimes that of a nugget list which was later renumbered.
    number, inputs = int(path.stem), path.parent.parent / "input"
    html = inputs / f"{path.stem}.html"
    texts = {kind: inputs / f"{kind}{path.stem}.raw.txt" for kind in "MAV"}
    return HmdsSource(
        number=number,
        # The Wayback Machine folds the two slashes of some addresses into one.
        url=re.sub(r"^(https?:)/+", r"\1//", archived["url"]) if archived else address,
        archive_url=address if archived and not archived["save"] else None,
        nugget=nuggets.get(number),
        match=match,
        genre=_genre(genre, f"{path}, line 3") if genre else None,
        title=_known(title),
        licence=_known(licence),
        html=html if html.is_file() else None,
        texts={kind: text for kind, text in texts.items() if text.is_file()},
    )


def _genre(line: str, place: str) -> str:
    number, _ = _numbered(line, place, "genre")
    if not 1 <= number <= len(GENRES):
        raise AboutnessError(f"{place}: genres are numbered from 1 to {len(GENRES)}, not {number}")
    return list(GENRES)[number - 1]


def _numbered(line: str, place: str, what: str) -> tuple[int, str]:
    if not (found := _NUMBERED.match(line)):
        raise AboutnessError(f"{place}: expected a number, a colon and the {what}")
    return int(found[1]), found[2].strip()


def _known(value: str) -> str | None:
    return value if value and value.lower() != UNKNOWN else None
