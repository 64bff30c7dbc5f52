"""The work on one topic: find its nuggets, collect pages, pair the two, and make its entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aboutness.corpus.build.coverage import cover_genres, cover_nuggets
from aboutness.corpus.build.entries import Choice, finish, new_listing
from aboutness.corpus.build.hits import HitCollector
from aboutness.corpus.build.outages import Postponed, PostponedTopic
from aboutness.corpus.nuggets import Nugget, find_nuggets
from aboutness.corpus.records import CorpusSettings, Drop
from aboutness.corpus.search import Search, SearchUnavailable
from aboutness.corpus.selection.assignment import Option
from aboutness.corpus.selection.pairs import Pairing
from aboutness.corpus.selection.screen import PageScreen
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.store.progress import SavedProgress
from aboutness.corpus.support.entailment import EntailmentModel
from aboutness.corpus.topics import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel

if TYPE_CHECKING:
    from aboutness.corpus.search.downloads import Downloader


@dataclass(frozen=True, slots=True)
class TopicBuilder:
    """Builds each topic that it is called with.

    With local indexes only, it has no downloader and saves no hits, and so can be sent to workers.
    """

    searches: tuple[Search, ...]
    settings: CorpusSettings
    pipeline: str | None
    genres: GenreModel
    entailment: EntailmentModel | None
    downloader: "Downloader | None" = None
    progress: SavedProgress | None = None

    def __call__(self, topic: Topic) -> Finished | FailedTopic:
        try:
            return self._build(topic)
        except (SearchUnavailable, OSError):
            raise
        except Postponed as error:
            return PostponedTopic(topic.id, str(error))
        except AboutnessError as error:
            return FailedTopic(topic.id, str(error))
        except Exception as error:
            # A user's back end, or one odd page, may raise anything, and the other topics must not suffer for it.
            # The reason goes into the manifest, and HTTP libraries quote addresses whose query holds the key.
            return FailedTopic(topic.id, re.sub(r"\?\S+", "", f"{type(error).__name__}: {error}"))

    def _build(self, topic: Topic) -> Finished:
        limit = self.settings.sources
        found = find_nuggets(topic, method=self.settings.method, pipeline=self.pipeline)
        nuggets = _distinct(found.nuggets + found.reserves)

        screen = PageScreen(topic, self.genres, self.settings)
        collector = HitCollector(topic, screen, self.searches, self.genres, self.downloader, self.progress)
        pairing = Pairing(topic, nuggets, self.settings, screen.candidates)

        hits = cover_nuggets(topic, nuggets, self.settings, collector, pairing)
        cover_genres(topic, self.genres.genres, hits, self.settings, collector, pairing)

        if len(chosen := pairing.choose()) < limit:
            pairing.allow_variants()
            chosen = pairing.choose()
        collector.require_answers(len(chosen), min(limit, len(nuggets)))

        served = {option.nugget for option in chosen}
        listing = new_listing(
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
            self.entailment,
        )


def _distinct(nuggets: Sequence[Nugget]) -> list[Nugget]:
    first: dict[str, Nugget] = {}
    for nugget in nuggets:
        first.setdefault(nugget.text.casefold(), nugget)
    return list(first.values())


def _drops(screen: PageScreen, pairing: Pairing, chosen: Sequence[Option]) -> dict[str, str]:
    used, useful = {option.page for option in chosen}, {page for _, page in pairing.evidence}
    return {address: reason.value for address, reason in screen.dropped.items()} | {
        candidate.address: (Drop.NOT_NEEDED if page in useful else Drop.NO_NUGGET).value
        for page, candidate in enumerate(screen.candidates)
        if page not in used
    }
