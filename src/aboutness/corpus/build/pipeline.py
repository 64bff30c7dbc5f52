"""A whole build: open the searches, read the topics, build those that are not yet finished, and save them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from aboutness.corpus.build.output import BuildResult, save_topics
from aboutness.corpus.build.topic import TopicBuilder
from aboutness.corpus.nuggets.pipelines import prepared
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.search import Search
from aboutness.corpus.search.backends import SearchLike, open_searches
from aboutness.corpus.search.citations import Citations
from aboutness.corpus.store.files import file_digest
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.store.manifest import Recipe
from aboutness.corpus.store.progress import saved_progress
from aboutness.corpus.support.entailment import EntailmentLike, EntailmentModel, workers_for
from aboutness.corpus.topics import FailedTopic, Topic, Topics, TopicsLike, read_topics
from aboutness.corpus.turns import in_turns
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel
from aboutness.parallel import Workers
from aboutness.sources import Network, Progress
from aboutness.spool import Spool


def build_corpus(
    topics: TopicsLike,
    output: str | os.PathLike[str],
    *,
    search: SearchLike | Sequence[SearchLike] = "citations",
    settings: CorpusSettings | None = None,
    pipeline: str | None = None,
    genre_model: str | os.PathLike[str] | None = None,
    entailment: EntailmentLike = False,
    network: Network | None = None,
    allow_hosts: Sequence[str] = (),
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> BuildResult:
    """Finds sources for each topic and writes the corpus. Called again, it does only unfinished or new topics.

    Hits may lead to a private network only on `allow_hosts`, and on the host of the engine or wiki that gave them.
    """
    folder, settings, workers = Path(output), settings or CorpusSettings(), workers or Workers()
    with open_searches(search, network, allow_hosts) as (searches, client):
        if workers.scheduler and client:
            raise AboutnessError("a cluster builds from local indexes only")
        judge = EntailmentModel.open(entailment)
        builder = TopicBuilder(searches, settings, pipeline, GenreModel.load(genre_model), judge)
        model = file_digest(Path(genre_model)) if genre_model else None
        names = tuple(each.name for each in searches)
        recipe = Recipe(
            settings, names, pipeline and Path(pipeline).name, model, entailment=judge.label if judge else None
        )

        with saved_progress(folder, recipe) as saved, Spool[Topic]() as whole:
            found = read_topics(topics, network, workers=workers, unused=(unused := Counter[str]()))
            read, finished = _read(found, whole, searches, pipeline, progress), saved.topics()
            _check_same_topics(folder, finished, read)
            good = [topic for topic in read if isinstance(topic, Topic)]
            jobs = (topic for topic in whole if topic.id not in finished)

            built: Iterator[Finished | FailedTopic]
            if client:
                from aboutness.corpus.search.downloads import Downloader

                downloader = Downloader(client, [*allow_hosts, *_services(searches, topics, good)])
                # The network is the bottleneck here, and only a single process can keep to each host's rate limit.
                built = in_turns(replace(builder, downloader=downloader, progress=saved), jobs)
            else:
                built = workers_for(judge, workers).map(builder, jobs)

            order = list(dict.fromkeys(chain((topic.id for topic in read), finished)))
            result = save_topics(order, chain(_unreadable(read, finished), built), saved, progress)
            return replace(result, unused=dict(unused))


def _read(
    topics: Iterable[Topic | FailedTopic],
    whole: Spool[Topic],
    searches: Sequence[Search],
    pipeline: str | None,
    progress: Progress | None,
) -> list[Topic | FailedTopic]:
    """Returns the topics without their articles, which are large. The full topics go to `whole`, on disk."""
    read: list[Topic | FailedTopic] = []
    needs_citations = all(isinstance(each, Citations) for each in searches)
    for topic in topics:
        if needs_citations and isinstance(topic, Topic) and not topic.article:
            raise AboutnessError(
                f"the topic {topic.title!r} is not from Wikipedia, so it has no citations: "
                "add --search with the folder of an index, searxng or brave"
            )
        if isinstance(topic := prepared(topic, pipeline), FailedTopic):
            read.append(topic)
            continue
        whole.append(topic)
        read.append(topic.bare())
        # Fetching topics from Wikipedia is slow, so show the total as it grows.
        if progress and topic.article:
            progress(0, len(read))
    if not read:
        raise AboutnessError("there are no topics")
    return read


def _check_same_topics(folder: Path, finished: dict[str, Topic], read: Sequence[Topic | FailedTopic]) -> None:
    """Raises if the folder's finished topics are not among those that were read.

    A Wikipedia topic is exempt, since its lead may be edited or leave its category between runs.
    """
    good = {topic.id: topic for topic in read if isinstance(topic, Topic)}
    is_same_list = any(topic.id in finished for topic in read)
    for name, old in finished.items():
        new = good.get(name)
        if old.article and is_same_list and (not new or new.article):
            continue
        if not new or (new.title, new.summary, new.language) != (old.title, old.summary, old.language):
            raise AboutnessError(
                f"{folder} holds another corpus, whose topic {name!r} {'differs from' if new else 'is not among'} "
                "these: name another folder"
            )


def _services(searches: Sequence[Search], named: TopicsLike, topics: Sequence[Topic]) -> list[str]:
    """The addresses of the engines and wikis that this build asks."""
    engines = [getattr(each, "url", "") for each in searches]
    wikis = [topic.article.url for topic in topics if topic.article]
    return [*engines, *wikis, *([named.wiki] if isinstance(named, Topics) and named.wiki else [])]


def _unreadable(read: Sequence[Topic | FailedTopic], finished: dict[str, Topic]) -> list[FailedTopic]:
    """The topics that could not be read, except those that an earlier run built."""
    kept = finished.keys() - {topic.id for topic in read if isinstance(topic, Topic)}
    return [topic for topic in read if isinstance(topic, FailedTopic) and topic.id not in kept]
