"""Bytes to a Page: its title, text, headings and links, or the reason why it has none."""

from aboutness.page.reader import MAX_PAGE_BYTES, read_page
from aboutness.page.records import Document, Heading, Link, Obstacle, ObstacleKind, Page

__all__ = ["MAX_PAGE_BYTES", "Document", "Heading", "Link", "Obstacle", "ObstacleKind", "Page", "read_page"]
