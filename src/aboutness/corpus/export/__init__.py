"""A corpus in other layouts."""

from aboutness.corpus.export.folder import ExportResult, export_corpus

__all__ = ["ExportResult", "export_corpus"]
