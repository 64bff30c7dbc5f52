"""Wrong titles, and fair rewordings, for real pages."""

import random
from collections import Counter
from itertools import islice

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from aboutness.language.concepts import Relation, supporters
from aboutness.page import Page
from aboutness.titles.reading.body import Body
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.mentions import TitleWord

# The title of a page this much alike is probably fair for both.
NEAR_COPY = 0.75
NEIGHBOURS = 15
COMMON_WORDS = 3000
CLOSE = 0.65
DETAIL_IMPORTANCE = 1.2


class Planter:
    """`digests` are of the same pages, whole, with their real titles."""

    def __init__(self, pages: list[Page], digests: list[Digest], rng: random.Random) -> None:
        self._digests, self._rng = digests, rng
        self._known_donors: dict[int, list[int]] = {}
        self._bodies = [Body(page, found.headings) for page, found in zip(pages, digests, strict=True)]
        counts = DictVectorizer().fit_transform([body.counts for body in self._bodies])
        vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
        self._likeness = (vectors @ vectors.T).toarray()
        self._uses = Counter(stem for page in digests for stem in {word.stem for word in page.evidence.words})
        self._own = [{word.stem for word in self._telling(page)} for page in digests]

    def unrelated(self, number: int) -> tuple[str, int] | None:
        """Another page's title, and that page."""
        donors = self._donors(number)
        return self._title_of(self._rng.choice(donors)) if donors else None

    def sibling(self, number: int) -> tuple[str, int] | None:
        donors = self._donors(number)
        return self._title_of(self._rng.choice(donors[:1] + donors[:3])) if donors else None

    def other_subject(self, number: int) -> tuple[str, None] | None:
        """The page's title, with a key word of a similar page in place of its own."""
        text = self._bodies[number].main + " ".join(self._own[number])
        offered = [
            self._digests[donor].title[word.start : word.end]
            for donor in self._donors(number)[:NEIGHBOURS]
            for word in self._key_words(donor)[:1]
            if word.stem[:5] not in text
        ]
        if not offered or not (keys := self._key_words(number)):
            return None
        old = self._rng.choice(keys[:1] * 4 + keys[:2])
        return _replaced(self._digests[number], {old.stem: self._rng.choice(offered[:4])}), None

    def other_detail(self, number: int) -> tuple[str, None] | None:
        """The page's title with one name or number of a similar page's title in place of one of its own."""
        page = self._digests[number]
        said = {word.stem for word in page.evidence.words}
        own = [word for word in self._telling(page) if word.supported and word.importance > DETAIL_IMPORTANCE]
        if not own:
            return None
        old = self._rng.choice(own)
        offered = [
            self._digests[donor].title[word.start : word.end]
            for donor in self._donors(number)[:NEIGHBOURS]
            for word in self._telling(self._digests[donor])
            if word.stem not in said and word.stem not in self._bodies[number].key_terms
            if word.importance > DETAIL_IMPORTANCE and word.stem.isalpha() == old.stem.isalpha()
        ]
        return (_replaced(page, {old.stem: self._rng.choice(offered)}), None) if offered else None

    def reworded(self, number: int) -> str | None:
        """The page's title with other words for some of its own."""
        page, changes = self._digests[number], {}
        for word in self._telling(page):
            found = supporters(page.title[word.start : word.end].casefold(), page.language)
            synonyms = [
                other
                for other, (relation, weight) in found.items()
                if relation is Relation.SYNONYM and weight > 0.4 and other not in self._bodies[number].main
            ]
            if synonyms and self._rng.random() < 0.6:
                changes[word.stem] = self._rng.choice(synonyms)
            elif word.stem not in self._bodies[number].key_terms and self._rng.random() < 0.3:
                changes[word.stem] = self._neighbour(word.stem, self._bodies[number])
        return _replaced(page, changes) if any(changes.values()) else None

    def _neighbour(self, stem: str, body: Body) -> str:
        """A common word that is close in meaning to a common word."""
        row = body.lexicon.rows.get(stem, COMMON_WORDS)
        if row >= min(COMMON_WORDS, len(body.lexicon.vectors)):
            return ""
        likeness = body.lexicon.meanings(np.arange(COMMON_WORDS)) @ body.lexicon.meanings(np.array([row]))[0]
        near = [other for other in np.argsort(-likeness)[1:5] if likeness[other] > CLOSE]
        return next(islice(body.lexicon.rows, self._rng.choice(near) - 1, None)) if near else ""

    def _telling(self, page: Digest) -> list[TitleWord]:
        common = max(0.25 * len(self._digests), 3)
        return [word for word in page.evidence.words if self._uses[word.stem] <= common and word.importance > 0.3]

    def _key_words(self, number: int) -> list[TitleWord]:
        counts = self._bodies[number].counts
        named = [word for word in self._telling(self._digests[number]) if counts[word.stem] and not word.stem.isdigit()]
        return sorted(
            named, key=lambda word: -np.log1p(counts[word.stem]) * word.importance / self._uses[word.stem] ** 0.3
        )

    def _donors(self, number: int) -> list[int]:
        """Nearest first. A title that the page's own title or first words contain may well be fair."""
        own, likeness = self._own[number], self._likeness[number]
        said = own | set(self._bodies[number].stems[:50])
        if number in self._known_donors:
            return self._known_donors[number]
        found = self._known_donors[number] = [
            other
            for other in np.argsort(-likeness).tolist()
            if likeness[other] < NEAR_COPY
            and self._digests[other].language == self._digests[number].language
            and not (self._own[other] <= said or own <= self._own[other])
        ]
        return found

    def _title_of(self, donor: int) -> tuple[str, int]:
        return self._digests[donor].title, donor


def _replaced(page: Digest, changes: dict[str, str]) -> str:
    title = page.title
    for word in reversed(page.evidence.words):
        if new := changes.get(word.stem):
            # The new word takes the old one's letter case, which would otherwise give it away.
            old = title[word.start : word.end]
            new = (
                new.upper() if old.isupper() and len(old) > 1 else new.capitalize() if old[0].isupper() else new.lower()
            )
            title = title[: word.start] + new + title[word.end :]
    return title
