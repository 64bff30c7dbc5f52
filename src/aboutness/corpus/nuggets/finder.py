"""From topics to their nuggets."""

from collections.abc import Iterator
from functools import partial

from aboutness.corpus.nuggets.pipelines import parse, prepared
from aboutness.corpus.nuggets.records import FEWEST, METHODS, NuggetMethod, TopicNuggets
from aboutness.corpus.topics import FailedTopic, Topic, TopicsLike, read_topics
from aboutness.errors import AboutnessError
from aboutness.parallel import Workers, batched

# Loading spaCy in another process takes as long as parsing this many summaries.
TOPICS_PER_SHARD = 64


def find_nuggets(
    topic: Topic, *, method: NuggetMethod = "ranked", threshold: int = FEWEST, pipeline: str | None = None
) -> TopicNuggets:
    """The key facts of one summary.

    `merged` falls back on part-of-speech runs when there are fewer entities than `threshold`.
    `pipeline` is the name or folder of a spaCy pipeline, which is used if it is for the topic's language.
    """
    from aboutness.corpus.nuggets.methods import apply_method

    if method not in METHODS:
        raise AboutnessError(f"there is no nugget method {method!r}; choose from {', '.join(METHODS)}")
    return apply_method(method, topic, parse(topic, pipeline), threshold)


def extract_nuggets(
    topics: TopicsLike,
    *,
    method: NuggetMethod = "ranked",
    threshold: int = FEWEST,
    pipeline: str | None = None,
    workers: Workers | None = None,
) -> Iterator[TopicNuggets | FailedTopic]:
    """`find_nuggets` for each topic, in order. One that cannot be read or parsed gives the reason instead."""
    ready = (prepared(topic, pipeline) for topic in read_topics(topics, workers=workers))
    shards = batched(ready, TOPICS_PER_SHARD)
    for results in (workers or Workers()).map(partial(_find_all, method, threshold, pipeline), shards):
        yield from results


def _find_all(
    method: NuggetMethod, threshold: int, pipeline: str | None, shard: list[Topic | FailedTopic]
) -> list[TopicNuggets | FailedTopic]:
    find = partial(find_nuggets, method=method, threshold=threshold, pipeline=pipeline)
    return [find(topic) if isinstance(topic, Topic) else topic for topic in shard]
