"""Bytes to a Page: its title, text, headings and links, or the reason why it has none."""

from typing import TYPE_CHECKING

from aboutness.lazy import lazy_names
from aboutness.page.formats import format_name
from aboutness.page.known_layout import Rewrite, selected_texts
from aboutness.page.limits import MAX_PAGE_BYTES
from aboutness.page.markup import Link, Markup
from aboutness.page.pdf import is_pdf
from aboutness.page.reader import opens_as_page, read_page
from aboutness.page.records import Document, Heading, Obstacle, ObstacleKind, Page
from aboutness.page.secrets import cleaned

if TYPE_CHECKING:
    from aboutness.page.cleaning import clean_text
    from aboutness.page.dates import publication_date
else:
    __getattr__ = lazy_names(__name__, {"clean_text": "cleaning", "publication_date": "dates"})

__all__ = [
    "MAX_PAGE_BYTES",
    "Document",
    "Heading",
    "Link",
    "Markup",
    "Obstacle",
    "ObstacleKind",
    "Page",
    "Rewrite",
    "clean_text",
    "cleaned",
    "format_name",
    "is_pdf",
    "opens_as_page",
    "publication_date",
    "read_page",
    "selected_texts",
]
