"""Audits anyone's summaries against their own documents, with the code that a build uses."""

from aboutness.corpus.check.checker import check_corpus
from aboutness.corpus.check.records import CheckedSource, CheckedSummary, SourcedSummary

__all__ = ["CheckedSource", "CheckedSummary", "SourcedSummary", "check_corpus"]
