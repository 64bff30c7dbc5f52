"""From what the user names to topics: a title and a summary each."""

from aboutness.corpus.topics.choice import ArticleChoice
from aboutness.corpus.topics.reader import Topics, TopicsLike, read_topics
from aboutness.corpus.topics.records import Article, Citation, EditorLink, FailedTopic, Topic

__all__ = [
    "Article",
    "ArticleChoice",
    "Citation",
    "EditorLink",
    "FailedTopic",
    "Topic",
    "Topics",
    "TopicsLike",
    "read_topics",
]
