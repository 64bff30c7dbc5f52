"""Builds multi-document summarization corpora."""
