"""What to search for and download, so that each nugget has a source and each genre has a page."""

from collections.abc import Iterable, Sequence

from aboutness.corpus.build.hits import HitCollector
from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.search import Query
from aboutness.corpus.selection.pairs import Pairing
from aboutness.corpus.topics import Topic

# The hits for the topic alone serve every nugget, so that query asks for several nuggets' worth.
TOPIC_HITS = 5
DOWNLOADS_A_WAVE = 3


def cover_nuggets(
    topic: Topic, nuggets: Sequence[Nugget], settings: CorpusSettings, collector: HitCollector, pairing: Pairing
) -> tuple[int, list[str]]:
    """Search and download until there are sources enough or no hits left.

    Gives the number of nuggets tried, and all the hits, read or not.
    """
    limit, hits = settings.sources, settings.hits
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
    return tried, [*general, *(hit for each in waiting.values() for hit in each)]


def cover_genres(
    topic: Topic,
    genres: Iterable[str],
    hits: list[str],
    settings: CorpusSettings,
    collector: HitCollector,
    pairing: Pairing,
) -> None:
    """Go after each genre that the topic lacks: among the hits not yet read, and with a query of its own."""
    had, wanted = pairing.genres(), []
    for genre in genres:
        if genre not in had:
            asked = collector.ask(Query(topic, settings.hits, genre=genre))
            likely = [hit for hit in collector.unread(asked + hits) if collector.likely_genre(hit) == genre]
            wanted.append((likely or asked, DOWNLOADS_A_WAVE))
    collector.download(wanted, had)
