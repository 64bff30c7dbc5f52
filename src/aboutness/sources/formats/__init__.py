"""Formats that hold or list pages: JSON Lines, WARC, HTTP messages, sitemaps, lists and tables."""
