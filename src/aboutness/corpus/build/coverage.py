"""What to search for and download, so that each nugget has a source and each genre has a page."""

from collections.abc import Iterable, Sequence

from aboutness.corpus.build.hits import HitCollector
from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.search import Query
from aboutness.corpus.selection.pairs import Pairing
from aboutness.corpus.topics import Topic

# The query for the topic alone asks for this many times the usual hits, since they may serve any nugget.
TOPIC_HITS = 5
DOWNLOADS_A_WAVE = 3
# Only so many nuggets get a query of their own, since queries cost money. The others may use the same pages.
MOST_SOUGHT = 40


def cover_nuggets(
    topic: Topic, nuggets: Sequence[Nugget], settings: CorpusSettings, collector: HitCollector, pairing: Pairing
) -> list[str]:
    """Search and download until there are sources enough or no hits left. Gives all the hits, read or not."""
    limit, hits, sought = settings.sources, settings.hits, nuggets[:MOST_SOUGHT]

    def ask(nugget: Nugget) -> list[str]:
        return collector.ask(Query(topic, hits, nugget.text, clause=nugget.clause))

    general = collector.ask(Query(topic, TOPIC_HITS * hits))
    waiting, before_reserves = list(map(ask, sought[:limit])), -1
    while len(chosen := pairing.choose()) < limit:
        lacking = sorted(set(range(len(waiting))) - {option.nugget for option in chosen})
        wanted = [(waiting[number], DOWNLOADS_A_WAVE) for number in lacking] + [(general, max(len(lacking), hits))]
        if not collector.download(wanted, [option.genre for option in chosen]):
            # Out of hits: search for one more nugget for each missing source. Stop once a round of that adds none.
            reserves = sought[len(waiting) :][: limit - len(chosen)]
            if not reserves or len(chosen) == before_reserves:
                break
            before_reserves = len(chosen)
            waiting += map(ask, reserves)
    return [*general, *(hit for each in waiting for hit in each)]


def cover_genres(
    topic: Topic,
    genres: Iterable[str],
    hits: list[str],
    settings: CorpusSettings,
    collector: HitCollector,
    pairing: Pairing,
) -> None:
    """Download pages for each genre that the topic lacks, from a query for that genre and from the unread hits."""
    had, wanted = pairing.genres(), []
    for genre in genres:
        if genre not in had:
            asked = collector.ask(Query(topic, settings.hits, genre=genre))
            likely = [hit for hit in collector.unread(asked + hits) if collector.likely_genre(hit) == genre]
            wanted.append((likely or asked, DOWNLOADS_A_WAVE))
    collector.download(wanted, had)
