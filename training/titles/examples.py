"""A page as the scorer learns from it."""

from collections.abc import Sequence
from typing import NamedTuple

from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.evidence import Evidence
from aboutness.titles.scorer.features import features
from aboutness.titles.scorer.model import Features
from aboutness.titles.scorer.quick_features import quick_features
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.sites import SiteEntry, Sites


class Example(NamedTuple):
    features: Features
    fair: bool
    source: str
    """Where its label comes from. `build.SHARES` lists them."""
    kind: str
    site: str
    fold: int
    calibrates: bool = False
    """Its label is real, and no rule decides it, so its verdict hangs on the score."""


def all_features(context: PageContext, evidence: Evidence) -> Features:
    """Those of both stages."""
    return quick_features(context, evidence) | features(context, evidence)


def contexts(pages: Sequence[Digest]) -> list[PageContext]:
    """As an audit of these pages would see them."""
    sites = Sites((SiteEntry.of(page), None) for page in pages)
    return [sites.context(number, page) for number, page in enumerate(pages)]
