"""One topic, from its summary to its sources."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from aboutness.corpus.collector import Collector
from aboutness.corpus.entries import Choice, finish
from aboutness.corpus.nuggets import Nugget, find_nuggets
from aboutness.corpus.records import MOST_SOURCES, CorpusSettings, Drop, Listing
from aboutness.corpus.search import Query, Search, SearchUnavailable
from aboutness.corpus.selection.assignment import Option
from aboutness.corpus.selection.pairing import Pairing
from aboutness.corpus.selection.screening import Screen
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.store.progress import SavedProgress
from aboutness.corpus.topics import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel

if TYPE_CHECKING:
    from aboutness.corpus.downloads import Downloader

# The hits for the topic alone serve every nugget, so that query asks for several nuggets' worth.
TOPIC_HITS = 5
DOWNLOADS_A_WAVE = 3


class Job(NamedTuple):
    topic: Topic
    rivals: tuple[Topic, ...]


@dataclass(frozen=True, slots=True)
class Gatherer:
    """With local indexes only, it has no downloader and saves no hits, and so can be sent to workers."""

    searches: tuple[Search, ...]
    settings: CorpusSettings
    pipeline: str | None
    genres: GenreModel
    downloader: "Downloader | None" = None
    progress: SavedProgress | None = None

    def __call__(self, job: Job) -> Finished | FailedTopic:
        try:
            return self._gather(job)
        except (SearchUnavailable, OSError):
            raise
        except AboutnessError as error:
            return FailedTopic(job.topic.id, str(error))
        except Exception as error:
            # A user's back end, or one odd page, may raise anything, and the other topics must not suffer for it.
            # The reason goes into the manifest, and HTTP libraries quote addresses whose query holds the key.
            return FailedTopic(job.topic.id, re.sub(r"\?\S+", "", f"{type(error).__name__}: {error}"))

    def _gather(self, job: Job) -> Finished:
        topic, limit = job.topic, self.settings.sources
        found = find_nuggets(topic, method=self.settings.method, pipeline=self.pipeline)
        nuggets = _distinct(found.nuggets + found.reserves)[:MOST_SOURCES]
        screen = Screen(topic, job.rivals, self.genres)
        collector = Collector(topic, screen, self.searches, self.genres, self.downloader, self.progress)
        pairing = Pairing(nuggets, topic.language, screen.candidates)

        tried = self._cover_nuggets(topic, nuggets, collector, pairing)
        collector.require_an_answer()
        chosen = pairing.choose(tried, limit, self.settings.assignment)
        if len(chosen) < min(limit, len(screen.candidates)):
            pairing.allow_variants(tried)
            chosen = max(chosen, pairing.choose(tried, limit, self.settings.assignment), key=len)

        served = {option.nugget for option in chosen}
        listing = _listing(
            topic,
            [nugget for number, nugget in enumerate(nuggets) if number < limit or number in served],
            [sentence.text for sentence in found.sentences],
            _drops(screen, pairing, chosen),
        )
        return finish(
            listing,
            [
                Choice(nuggets[nugget].text, screen.candidates[page], pairing.evidence[nugget, page])
                for nugget, page, _, _ in chosen
            ],
        )

    def _cover_nuggets(self, topic: Topic, nuggets: Sequence[Nugget], collector: Collector, pairing: Pairing) -> int:
        """Search and download until there are sources enough or no hits left. Gives the number of nuggets tried."""
        limit, hits = self.settings.sources, self.settings.hits
        general = collector.ask(Query(topic, TOPIC_HITS * hits))
        tried = min(limit, len(nuggets))
        waiting = {number: collector.ask(Query(topic, hits, nuggets[number].text)) for number in range(tried)}
        while len(chosen := pairing.choose(tried, limit)) < limit:
            lacking = sorted(set(range(tried)) - {option.nugget for option in chosen})
            for number in lacking:
                if number not in waiting:
                    waiting[number] = collector.ask(Query(topic, hits, nuggets[number].text))
            wanted = [(waiting[number], DOWNLOADS_A_WAVE) for number in lacking] + [(general, max(len(lacking), hits))]
            if not collector.download(wanted, [option.genre for option in chosen]):
                if tried == len(nuggets):
                    break
                # A reserve takes the place of each nugget that has no source.
                tried = min(len(nuggets), tried + limit - len(pairing.choose(tried, limit)))
        self._cover_genres(topic, [*general, *(hit for each in waiting.values() for hit in each)], collector, pairing)
        return tried

    def _cover_genres(self, topic: Topic, hits: list[str], collector: Collector, pairing: Pairing) -> None:
        """Go after each genre that the topic lacks: among the hits not yet read, and with a query of its own."""
        had, wanted = pairing.genres(), []
        for genre in self.genres.genres:
            if genre not in had:
                asked = collector.ask(Query(topic, self.settings.hits, genre=genre))
                likely = [hit for hit in collector.unread(asked + hits) if collector.likely_genre(hit) == genre]
                wanted.append((likely or asked, DOWNLOADS_A_WAVE))
        collector.download(wanted, had)


def _distinct(nuggets: Sequence[Nugget]) -> list[Nugget]:
    first: dict[str, Nugget] = {}
    for nugget in nuggets:
        first.setdefault(nugget.text.casefold(), nugget)
    return list(first.values())


def _drops(screen: Screen, pairing: Pairing, chosen: Sequence[Option]) -> dict[str, str]:
    used, useful = {option.page for option in chosen}, {page for _, page in pairing.evidence}
    return {address: reason.value for address, reason in screen.dropped.items()} | {
        candidate.address: (Drop.NOT_NEEDED if page in useful else Drop.NO_NUGGET).value
        for page, candidate in enumerate(screen.candidates)
        if page not in used
    }


def _listing(topic: Topic, nuggets: Sequence[Nugget], sentences: Sequence[str], drops: dict[str, str]) -> Listing:
    pages = defaultdict(list)
    # In the order of the alphabet, which tells nothing of a search engine's ranking.
    for address in sorted(drops):
        pages[drops[address]].append(address)
    bare = replace(topic, links=(), article=topic.article and replace(topic.article, external_links=()))
    counts = dict(sorted(Counter(drops.values()).items()))
    return Listing(bare, tuple(nuggets), tuple(sentences), (), counts, dict(sorted(pages.items())))
