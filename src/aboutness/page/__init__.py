"""Bytes to a Page: its title, text, headings and links, or the reason why it has none."""

from aboutness.page.formats import format_name
from aboutness.page.markup import Link, Markup
from aboutness.page.paragraphs import Paragraph, opening_paragraphs
from aboutness.page.reader import MAX_PAGE_BYTES, opens_as_page, read_page
from aboutness.page.records import Document, Heading, Obstacle, ObstacleKind, Page

__all__ = [
    "MAX_PAGE_BYTES",
    "Document",
    "Heading",
    "Link",
    "Markup",
    "Obstacle",
    "ObstacleKind",
    "Page",
    "Paragraph",
    "format_name",
    "opening_paragraphs",
    "opens_as_page",
    "read_page",
]
