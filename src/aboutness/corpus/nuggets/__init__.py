"""Finds the key facts of a summary. numpy and spaCy are imported only when a summary is parsed."""

from aboutness.corpus.nuggets.finder import extract_nuggets, find_nuggets
from aboutness.corpus.nuggets.pipelines import prepare_pipeline
from aboutness.corpus.nuggets.records import METHODS, Nugget, NuggetMethod, Sentence, TopicNuggets

__all__ = [
    "METHODS",
    "Nugget",
    "NuggetMethod",
    "Sentence",
    "TopicNuggets",
    "extract_nuggets",
    "find_nuggets",
    "prepare_pipeline",
]
