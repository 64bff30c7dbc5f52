"""What can be set when a model is trained."""

from collections.abc import Mapping
from dataclasses import dataclass

from aboutness.genre.features.evidence import VIEWS


@dataclass(frozen=True, slots=True)
class ViewSettings:
    emphasis: Mapping[str, float]
    """The kinds of evidence to learn from, and how much each counts."""
    cost: float = 0.15
    """The SVM's C: the lower, the smaller the weights."""
    balance: float = 0.6
    """At 0 every page counts the same, and at 1 every genre does."""
    borrowed: float = 0.5
    """The weight of whole pages in training the view for search hits, and of hits in training the view for pages."""


DEFAULT_SETTINGS = {name: ViewSettings(emphasis) for name, emphasis in VIEWS.items()}
