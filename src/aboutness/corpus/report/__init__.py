"""A corpus's figures and evidence, as one HTML page."""

from aboutness.corpus.report.overview import report_corpus

__all__ = ["report_corpus"]
