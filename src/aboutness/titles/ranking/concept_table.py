"""The user's own knowledge of what belongs to what: Bill Gates and Redmond to Microsoft (section 8.2.2)."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Self
from urllib.parse import unquote

from aboutness.errors import AboutnessError
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.page import Page
from aboutness.sources.files.text import TextLine, lines_of, read_text
from aboutness.sources.formats.tables import TableReader, TextTable

# How much of a file is looked at to tell its form.
OPENING = 20_000
MOST_NAME_WORDS = 12
# A name that belongs to more things is ignored. Thousands of firms are based in London, so it suggests none of them.
MOST_OWNERS = 5
# The scorers read only the start of a long text, so it is cut here to leave room for the added names.
SEARCHED_CHARACTERS = 50_000

_MEMBER_COLUMNS = {"name", "member", "person", "term", "narrower", "place", "city"}
_OWNER_COLUMNS = {"belongs to", "concept", "organisation", "organization", "company", "group", "broader", "country"}

# Properties of the DBpedia ontology. In _HAS the object belongs to the subject, and in _BELONGS_TO the reverse.
_HAS = {"keyPerson", "foundedBy", "founder", "leader", "chairman", "bandMember", "formerBandMember", "headquarter"}
_HAS |= {"locationCity", "subsidiary", "manager"}
_BELONGS_TO = {"employer", "affiliation", "team", "party", "parentCompany", "country", "isPartOf"}
_NODE = r"(<[^>\s]*>|\w+:\S+)"
_TRIPLE = re.compile(rf'{_NODE}\s+(?:a|{_NODE})\s+(?:{_NODE}\s*|".*)\.')
_RDF = re.compile(r"^(?:<http|@prefix |PREFIX |dbr:\S+ )", re.MULTILINE)
_RDF_PREAMBLE = ("#", "@", "PREFIX ", "BASE ")
_RESOURCE = re.compile(r"^(?:<?https?://[^/]*dbpedia\.org/resource/|dbr:)")
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})")
_QUALIFIER = re.compile(r"_\(.*|,_.*")


class ConceptTable:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is a name and what it belongs to."""
        owners: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for member, owner in pairs:
            owners[tuple(words(member))][owner] = None
        self._owners = {name: tuple(found) for name, found in owners.items() if name and len(found) <= MOST_OWNERS}
        self._first_words = {name[0] for name in self._owners}

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """A table with a name and what it belongs to on each row, or DBpedia's triples, one to a line."""
        name, text = os.fspath(path), read_text(path)
        is_rdf = _RDF.search(text, 0, OPENING)
        pairs = list(_triples(lines_of(text, name), name) if is_rdf else _rows(text, name))
        if not pairs:
            wanted = "triples such as dbo:keyPerson or dbo:employer" if is_rdf else "rows such as Bill Gates,Microsoft"
            raise AboutnessError(f"{name}: found no concepts; it should hold {wanted}")
        return cls(pairs)

    def enrich(self, page: Page) -> Page:
        """The page, with "Microsoft" added to its text for each "Bill Gates" in it."""
        text = page.text[:SEARCHED_CHARACTERS]
        if not (implied := ", ".join(self._implied(words(text), stop_words(page.language)))):
            return page
        visible = page.visible_text[:SEARCHED_CHARACTERS]
        return replace(page, text=f"{text}\n{implied}", visible_text=f"{visible}\n{implied}")

    def _implied(self, found: Sequence[str], function_words: frozenset[str]) -> Iterator[str]:
        """What each name among these words belongs to. Of two names that start at one word, the longer counts."""
        name_end = 0
        for start, word in enumerate(found):
            if start < name_end or word not in self._first_words:
                continue
            for end in range(min(start + MOST_NAME_WORDS, len(found)), start, -1):
                if (name := tuple(found[start:end])) in self._owners and not function_words.issuperset(name):
                    yield from self._owners[name]
                    name_end = end
                    break


def _rows(text: str, source: str) -> Iterator[tuple[str, str]]:
    reader = TableReader(text, source, comments=("#",))
    table = reader.with_header(_MEMBER_COLUMNS, lambda found: bool(_columns(found))) or reader.without_header()
    columns = _columns(table)
    for number, cells in table.rows:
        pair = [cells[at] for at in columns if at < len(cells)] if columns else list(filter(None, cells))
        if len(pair) != 2 or not all(pair):
            raise AboutnessError(
                f"{source}, line {number}: expected a name and what it belongs to, as in Bill Gates,Microsoft; "
                "with more columns, head those two 'name' and 'belongs to'"
            )
        yield _label(pair[0]), _label(pair[1])


def _columns(table: TextTable) -> tuple[int, int] | None:
    """Where the header puts the name, and what it belongs to."""
    member, owner = (
        [n for n, name in enumerate(table.header) if name in kind] for kind in (_MEMBER_COLUMNS, _OWNER_COLUMNS)
    )
    return (member[0], owner[0]) if member and owner else None


def _triples(lines: Iterable[TextLine], source: str) -> Iterator[tuple[str, str]]:
    for number, text in lines:
        if text.startswith(_RDF_PREAMBLE):
            continue
        if not (found := _TRIPLE.fullmatch(text)):
            raise AboutnessError(f"{source}, line {number}: expected one whole triple; save the extract as N-Triples")
        subject, predicate, target = found.groups()
        relation = re.split("[/:]", (predicate or "").rstrip(">"))[-1]
        if target and relation in _HAS:
            yield _label(target), _label(subject)
        elif target and relation in _BELONGS_TO:
            yield _label(subject), _label(target)


def _label(name: str) -> str:
    """A DBpedia resource, such as dbr:Redmond,_Washington, as a page would name it. Any other text is kept."""
    if not _RESOURCE.match(name):
        return " ".join(name.split())
    name = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), unquote(_RESOURCE.sub("", name).rstrip(">")))
    return _QUALIFIER.sub("", name.replace("\\", "")).replace("_", " ")
