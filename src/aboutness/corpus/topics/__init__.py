"""From what the user names to topics: a title and a summary each."""

from aboutness.corpus.topics.reader import Topics, TopicsLike, read_topics
from aboutness.corpus.topics.records import Article, EditorLink, FailedTopic, Topic

__all__ = ["Article", "EditorLink", "FailedTopic", "Topic", "Topics", "TopicsLike", "read_topics"]
