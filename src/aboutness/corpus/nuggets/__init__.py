"""Finds the key facts of a summary. spaCy is imported only when a summary is parsed."""

from aboutness.corpus.nuggets.finder import find_nuggets
from aboutness.corpus.nuggets.pipelines import prepare_pipeline
from aboutness.corpus.nuggets.records import METHODS, Method, Nugget, Sentence, TopicNuggets

__all__ = ["METHODS", "Method", "Nugget", "Sentence", "TopicNuggets", "find_nuggets", "prepare_pipeline"]
