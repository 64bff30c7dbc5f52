"""Finds the key facts of a summary. numpy and spaCy are imported only when a summary is parsed."""

from aboutness.corpus.nuggets.finder import extract_nuggets, find_nuggets
from aboutness.corpus.nuggets.pipelines import prepare_pipeline
from aboutness.corpus.nuggets.records import METHODS, Method, Nugget, Sentence, TopicNuggets

__all__ = [
    "METHODS",
    "Method",
    "Nugget",
    "Sentence",
    "TopicNuggets",
    "extract_nuggets",
    "find_nuggets",
    "prepare_pipeline",
]
